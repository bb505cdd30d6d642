package discord

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

type optionType int

const (
	subcommandOption optionType = 1
	groupOption      optionType = 2
	stringOption     optionType = 3
	integerOption    optionType = 4
	booleanOption    optionType = 5
	userOption       optionType = 6
	channelOption    optionType = 7
	fileOption       optionType = 11

	slashCommand      = 1
	userCommand       = 2
	entryPointCommand = 4
)

// naming is what commands and options have in common.
type naming struct {
	Name         string            `json:"name"`
	Names        map[string]string `json:"name_localizations,omitempty"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
}

type command struct {
	ID   string `json:"id"`
	Type int    `json:"type"`
	// Discord sets ApplicationID and Version, and ignores them in a request.
	ApplicationID string `json:"application_id"`
	Version       string `json:"version"`
	naming
	Options          []commandOption `json:"options,omitempty"`
	Permissions      *string         `json:"default_member_permissions"`
	Contexts         []int           `json:"contexts"`
	IntegrationTypes []int           `json:"integration_types,omitempty"`
	// Handler says who answers an Entry Point command.
	Handler int `json:"handler,omitempty"`
}

type commandOption struct {
	Type optionType `json:"type"`
	naming
	Options      []commandOption `json:"options,omitempty"`
	Required     bool            `json:"required,omitempty"`
	Choices      []commandChoice `json:"choices,omitempty"`
	Autocomplete bool            `json:"autocomplete,omitempty"`
	MinValue     *float64        `json:"min_value,omitempty"`
	MaxValue     *float64        `json:"max_value,omitempty"`
	MaxLength    *int            `json:"max_length,omitempty"`
	ChannelTypes []channelType   `json:"channel_types,omitempty"`
}

type commandChoice struct {
	Name  string            `json:"name"`
	Names map[string]string `json:"name_localizations,omitempty"`
	Value json.RawMessage   `json:"value"`
}

// text returns the value, string or number, as a user would type it.
func (c commandChoice) text() string {
	var s string
	if json.Unmarshal(c.Value, &s) != nil {
		return string(c.Value)
	}
	return s
}

// Commands lists what users can run, such as "/gomoku start", in the order of registration.
func (s *Server) Commands() []string {
	return read(s, func() (names []string) {
		for _, c := range s.commands {
			if c.Type == slashCommand {
				names = append(names, leaves("/"+c.Name, c.Options)...)
			}
		}
		return names
	})
}

// AdminCommands lists those of Commands that by default are offered only to members with Manage Server.
func (s *Server) AdminCommands() []string {
	return read(s, func() (names []string) {
		for _, c := range s.commands {
			if c.Permissions != nil && *c.Permissions == strconv.Itoa(int(manageServer)) {
				names = append(names, leaves("/"+c.Name, c.Options)...)
			}
		}
		return names
	})
}

func leaves(path string, options []commandOption) (names []string) {
	if !nested(options) {
		return []string{path}
	}
	for _, o := range options {
		names = append(names, leaves(path+" "+o.Name, o.Options)...)
	}
	return names
}

func nested(options []commandOption) bool { return len(options) > 0 && options[0].Type <= groupOption }

func (c command) check() *refusal {
	switch {
	case c.Type > userCommand && c.Type != entryPointCommand:
		return invalid("the stand-in has no commands of type %d", c.Type)
	case (c.Handler != 0) != (c.Type == entryPointCommand):
		return invalid("%s of type %d has handler %d", c.Name, c.Type, c.Handler)
	case slices.ContainsFunc(c.Contexts, func(n int) bool { return n < 0 || n > 2 }):
		return invalid("%s has contexts %v", c.Name, c.Contexts)
	case slices.ContainsFunc(c.IntegrationTypes, func(n int) bool { return n < 0 || n > 1 }):
		return invalid("%s has integration types %v", c.Name, c.IntegrationTypes)
	case c.Type == userCommand:
		return c.checkContextMenu()
	}
	return cmp.Or(c.naming.check(), checkOptions(c.Options, 0), count("characters in "+c.Name, c.size(c.Options, utf8.RuneCountInString), 0, 8000))
}

var (
	commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]+$`)
	locales     = strings.Fields("id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg ru uk hi th zh-CN ja zh-TW ko")
)

func (n naming) check() *refusal {
	return cmp.Or(
		localized(n.Name, n.Names, func(name string) *refusal {
			if !commandName.MatchString(name) || utf8.RuneCountInString(name) > 32 || name != strings.ToLower(name) {
				return invalid("%q is not a valid name", name)
			}
			return nil
		}),
		localized(n.Description, n.Descriptions, func(text string) *refusal {
			return length("the description of "+n.Name, text, 1, 100)
		}),
	)
}

// localized checks a text and its translations.
func localized(text string, translations map[string]string, check func(string) *refusal) *refusal {
	for locale, translation := range translations {
		if !slices.Contains(locales, locale) {
			return invalid("%q is not a locale", locale)
		}
		if refused := check(translation); refused != nil {
			return refused
		}
	}
	return check(text)
}

// size measures what goes toward a command's limit: of each text, its longest translation.
func (n naming) size(options []commandOption, measure func(string) int) int {
	longest := func(text string, translations map[string]string) int {
		most := measure(text)
		for _, translation := range translations {
			most = max(most, measure(translation))
		}
		return most
	}
	total := longest(n.Name, n.Names) + longest(n.Description, n.Descriptions)
	for _, o := range options {
		total += o.size(o.Options, measure)
		for _, c := range o.Choices {
			total += longest(c.Name, c.Names) + measure(c.text())
		}
	}
	return total
}

// checkOptions checks the options under a parent of a type, which is 0 for a command.
func checkOptions(options []commandOption, parent optionType) *refusal {
	var names []string
	for i, o := range options {
		nests := o.Type <= groupOption
		switch {
		case o.Type < subcommandOption || o.Type > channelOption && o.Type != fileOption:
			return invalid("the stand-in has no options of type %d", o.Type)
		case nests != nested(options):
			return invalid("%s mixes subcommands with options", o.Name)
		case parent == groupOption && o.Type != subcommandOption, parent == subcommandOption && nests, parent > groupOption:
			return invalid("%s cannot be nested there", o.Name)
		case o.Required && (nests || i > 0 && !options[i-1].Required):
			return invalid("%s cannot be required there: required options come first", o.Name)
		case o.Autocomplete && len(o.Choices) > 0:
			return invalid("%s has both choices and autocomplete", o.Name)
		case (o.Autocomplete || len(o.Choices) > 0) && o.Type != stringOption && o.Type != integerOption:
			return invalid("%s is of a type that has no choices", o.Name)
		case (o.MinValue != nil || o.MaxValue != nil) && o.Type != integerOption:
			return invalid("%s is of a type that has no bounds", o.Name)
		case len(o.ChannelTypes) > 0 && o.Type != channelOption:
			return invalid("%s is of a type that has no channel types", o.Name)
		}
		if refused := cmp.Or(o.check(), checkChoices(o.Choices, o.Type), checkOptions(o.Options, o.Type)); refused != nil {
			return refused
		}
		names = append(names, o.Name)
	}
	return cmp.Or(count("options", len(names), 0, 25), distinct("option", names))
}

func checkChoices(choices []commandChoice, kind optionType) *refusal {
	for _, c := range choices {
		_, err := strconv.Atoi(string(c.Value))
		if number := err == nil; number != (kind == integerOption) {
			return invalid("choice %s does not suit an option of type %d", c.Value, kind)
		}
		if refused := cmp.Or(
			localized(c.Name, c.Names, func(name string) *refusal { return length("a choice's name", name, 1, 100) }),
			length("a choice's value", c.text(), 1, 100),
		); refused != nil {
			return refused
		}
	}
	return count("choices", len(choices), 0, 25)
}
