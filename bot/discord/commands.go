package discord

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"gomokubot/bot/internal/chat"
)

const (
	contextGuild, contextBotDM = 0, 1
	guildInstall               = 0
)

type command struct {
	Name             string       `json:"name"`
	Description      string       `json:"description"`
	Descriptions     translations `json:"description_localizations,omitempty"`
	Options          []option     `json:"options,omitempty"`
	Contexts         []int        `json:"contexts"`
	IntegrationTypes []int        `json:"integration_types"`
	// Permissions is what a member needs by default. A server can override it.
	Permissions string `json:"default_member_permissions,omitempty"`
}

// option is an argument or a subcommand.
type option struct {
	Type         discordgo.ApplicationCommandOptionType `json:"type"`
	Name         string                                 `json:"name"`
	Description  string                                 `json:"description"`
	Descriptions translations                           `json:"description_localizations,omitempty"`
	Options      []option                               `json:"options,omitempty"`
	Required     bool                                   `json:"required,omitempty"`
	Choices      []choice                               `json:"choices,omitempty"`
	Autocomplete bool                                   `json:"autocomplete,omitempty"`
	MinValue     *int                                   `json:"min_value,omitempty"`
	MaxValue     *int                                   `json:"max_value,omitempty"`
	ChannelTypes []discordgo.ChannelType                `json:"channel_types,omitempty"`
}

type choice struct {
	Name  string       `json:"name"`
	Names translations `json:"name_localizations,omitempty"`
	// Value is a string or a number, as the option's type demands.
	Value json.RawMessage `json:"value"`
}

var optionTypes = map[chat.OptionKind]discordgo.ApplicationCommandOptionType{
	chat.TextOption:    discordgo.ApplicationCommandOptionString,
	chat.IntegerOption: discordgo.ApplicationCommandOptionInteger,
	chat.UserOption:    discordgo.ApplicationCommandOptionUser,
	chat.ChannelOption: discordgo.ApplicationCommandOptionChannel,
	chat.PassageOption: discordgo.ApplicationCommandOptionString,
	chat.FileOption:    discordgo.ApplicationCommandOptionAttachment,
}

// playableChannels are the types of channel that a game can be in, or in a thread of.
var playableChannels = []discordgo.ChannelType{
	discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews, discordgo.ChannelTypeGuildForum,
	discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildStageVoice,
}

func newCommands(from []chat.Command) []command {
	commands := []command{}
	for _, c := range from {
		options := newOptions(c.Options)
		if c.Group.Name == "" {
			commands = append(commands, newCommand(c.Name, c.Description, c.Group.Admin, options))
			continue
		}
		sub := option{Type: discordgo.ApplicationCommandOptionSubCommand, Name: c.Name, Description: c.Description, Options: options}
		if i := slices.IndexFunc(commands, func(group command) bool { return group.Name == c.Group.Name }); i >= 0 {
			commands[i].Options = append(commands[i].Options, sub)
		} else {
			commands = append(commands, newCommand(c.Group.Name, c.Group.Description, c.Group.Admin, []option{sub}))
		}
	}
	return commands
}

func newCommand(name, description string, admin bool, options []option) command {
	c := command{
		Name: name, Description: description, Options: options,
		// A user install would leave no bot in the channel to post later.
		Contexts: []int{contextGuild, contextBotDM}, IntegrationTypes: []int{guildInstall},
	}
	if admin {
		c.Contexts, c.Permissions = []int{contextGuild}, strconv.Itoa(discordgo.PermissionManageServer)
	}
	return c
}

func newOptions(from []chat.Option) []option {
	var options []option
	for _, o := range from {
		next := option{
			Type: optionTypes[o.Kind], Name: o.Name, Description: o.Description, Required: o.Required,
			Choices: newChoices(o.Choices, optionTypes[o.Kind]), Autocomplete: o.Completes,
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
func newChoices(from []chat.Choice, kind discordgo.ApplicationCommandOptionType) []choice {
	choices := []choice{}
	for _, c := range from {
		value, _ := json.Marshal(c.Value) // A string always encodes.
		if n, err := strconv.Atoi(c.Value); err == nil && kind == discordgo.ApplicationCommandOptionInteger {
			value = []byte(strconv.Itoa(n))
		}
		choices = append(choices, choice{Name: c.Label, Value: value})
	}
	return choices
}
