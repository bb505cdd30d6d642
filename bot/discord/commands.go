package discord

import (
	"encoding/json"
	"slices"
	"strconv"

	"gomokubot/bot/internal/chat"
)

// optionType is Discord's number for a kind of option.
type optionType int

const (
	subcommandOption optionType = 1
	stringOption     optionType = 3
	integerOption    optionType = 4
	booleanOption    optionType = 5
	userOption       optionType = 6
	channelOption    optionType = 7
	fileOption       optionType = 11
)

type command struct {
	Type             int          `json:"type"`
	Name             string       `json:"name"`
	Names            translations `json:"name_localizations,omitempty"`
	Description      string       `json:"description,omitempty"`
	Descriptions     translations `json:"description_localizations,omitempty"`
	Options          []option     `json:"options,omitempty"`
	Contexts         []int        `json:"contexts"`
	IntegrationTypes []int        `json:"integration_types"`
	// Permissions is what a member needs by default. A server can override it.
	Permissions string `json:"default_member_permissions,omitempty"`
}

// option is an argument or a subcommand.
type option struct {
	Type         optionType    `json:"type"`
	Name         string        `json:"name"`
	Description  string        `json:"description"`
	Descriptions translations  `json:"description_localizations,omitempty"`
	Options      []option      `json:"options,omitempty"`
	Required     bool          `json:"required,omitempty"`
	Choices      []choice      `json:"choices,omitempty"`
	Autocomplete bool          `json:"autocomplete,omitempty"`
	MinValue     *int          `json:"min_value,omitempty"`
	MaxValue     *int          `json:"max_value,omitempty"`
	ChannelTypes []channelType `json:"channel_types,omitempty"`
}

type choice struct {
	Name  string       `json:"name"`
	Names translations `json:"name_localizations,omitempty"`
	// Value is a string or a number, as the option's type demands.
	Value json.RawMessage `json:"value"`
}

var optionTypes = map[chat.OptionKind]optionType{
	chat.TextOption:    stringOption,
	chat.IntegerOption: integerOption,
	chat.UserOption:    userOption,
	chat.ChannelOption: channelOption,
	chat.PassageOption: stringOption,
	chat.FileOption:    fileOption,
	chat.BooleanOption: booleanOption,
}

// playableChannels are the types of channel that a game can be in, or in a thread of.
var playableChannels = []channelType{textChannel, newsChannel, forumChannel, voiceChannel, stageChannel}

func newCommands(from []chat.Command) []command {
	commands := []command{}
	for _, c := range from {
		options := newOptions(c.Options)
		if c.Group.Name == "" {
			commands = append(commands, newCommand(c.Name, c.Description, c.Group, options))
			continue
		}
		sub := option{Type: subcommandOption, Name: c.Word(), Description: c.Description, Descriptions: translations{}, Options: options}
		if i := slices.IndexFunc(commands, func(group command) bool { return group.Name == c.Group.Name }); i >= 0 {
			commands[i].Options = append(commands[i].Options, sub)
		} else {
			commands = append(commands, newCommand(c.Group.Name, c.Group.Description, c.Group, []option{sub}))
		}
	}
	return commands
}

func newCommand(name, description string, group chat.Group, options []option) command {
	c := command{
		Type: slashCommand, Name: name, Description: description, Descriptions: translations{}, Options: options,
		Contexts: []int{contextGuild, contextBotDM}, IntegrationTypes: []int{guildInstall},
	}
	if group.InServers || group.Admin {
		c.Contexts = []int{contextGuild}
	}
	if group.Admin {
		c.Permissions = strconv.Itoa(mayManageServer)
	}
	return c
}

func newOptions(from []chat.Option) []option {
	var options []option
	for _, o := range from {
		next := option{
			Type: optionTypes[o.Kind], Name: o.Name, Description: o.Description, Descriptions: translations{}, Required: o.Required,
			Autocomplete: o.Completes,
		}
		if !o.Completes { // Discord takes choices or suggestions, never both.
			next.Choices = newChoices(o.Choices, next.Type)
		}
		if o.Kind == chat.IntegerOption && (o.Min != 0 || o.Max != 0) {
			next.MinValue, next.MaxValue = &o.Min, &o.Max
		}
		if o.Kind == chat.ChannelOption {
			next.ChannelTypes = playableChannels
		}
		options = append(options, next)
	}
	return options
}

// newChoices never returns nil, because an autocompletion must have a list.
func newChoices(from []chat.Choice, kind optionType) []choice {
	choices := []choice{}
	for _, c := range from {
		value, _ := json.Marshal(c.Value) // A string always encodes.
		if n, err := strconv.Atoi(c.Value); err == nil && kind == integerOption {
			value = []byte(strconv.Itoa(n))
		}
		choices = append(choices, choice{Name: c.Label, Names: translations{}, Value: value})
	}
	return choices
}
