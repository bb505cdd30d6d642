package discord

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var optionLabel = regexp.MustCompile(` ([-_\pL\pN]+):`)

// parseCommand does what Discord's client does with a typed command.
func (s *Server) parseCommand(i *Interaction, line string) (interactionData, error) {
	head, arguments := line, ""
	if at := optionLabel.FindStringIndex(line); at != nil {
		head, arguments = line[:at[0]], line[at[0]:]
	}
	path := strings.Split(strings.TrimPrefix(head, "/"), " ")
	at := slices.IndexFunc(s.commands, func(c command) bool { return c.Name == path[0] && c.Type == slashCommand })
	if at < 0 {
		return interactionData{}, errors.New("no such command is registered")
	}
	c := s.commands[at]
	if err := c.checkOffered(i.user, i.channel); err != nil {
		return interactionData{}, err
	}

	data := interactionData{ID: c.ID, Name: c.Name, Type: slashCommand}
	defined, given := c.Options, &data.Options
	for _, name := range path[1:] {
		o := findOption(defined, name)
		if o == nil || !nested(defined) {
			return data, fmt.Errorf("there is no subcommand %q", name)
		}
		*given = []givenOption{{Name: name, Type: o.Type}}
		defined, given = o.Options, &(*given)[0].Options
	}
	if nested(defined) {
		return data, errors.New("a subcommand is missing")
	}
	var err error
	*given, err = s.parseOptions(i, defined, arguments, &data.Resolved)
	return data, err
}

func findOption(options []commandOption, name string) *commandOption {
	if i := slices.IndexFunc(options, func(o commandOption) bool { return o.Name == name }); i >= 0 {
		return &options[i]
	}
	return nil
}

func (s *Server) parseOptions(i *Interaction, defined []commandOption, arguments string, resolved *resolved) ([]givenOption, error) {
	var given []givenOption
	texts := optionLabel.Split(arguments, -1)
	labels := optionLabel.FindAllStringSubmatch(arguments, -1)
	for n, label := range labels {
		o, text := findOption(defined, label[1]), texts[n+1]
		if o == nil {
			return nil, fmt.Errorf("there is no option %q", label[1])
		}
		if i.kind == autocompleteInteraction && n == len(labels)-1 && o.Autocomplete {
			i.focused = o.Type
			// What is being typed is a string, whatever the option's type.
			return append(given, givenOption{Name: o.Name, Type: o.Type, Value: quote(text), Focused: true}), nil
		}
		value, err := s.parseValue(i.channel, o, text, resolved)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", o.Name, err)
		}
		given = append(given, givenOption{Name: o.Name, Type: o.Type, Value: value})
	}
	if i.kind == autocompleteInteraction {
		return nil, errors.New("the last option has no autocomplete")
	}
	for _, o := range defined {
		if o.Required && !slices.ContainsFunc(given, func(g givenOption) bool { return g.Name == o.Name }) {
			return nil, fmt.Errorf("%s is required", o.Name)
		}
	}
	return given, nil
}

func (s *Server) parseValue(in *Channel, o *commandOption, text string, resolved *resolved) (json.RawMessage, error) {
	if len(o.Choices) > 0 && !slices.ContainsFunc(o.Choices, func(c commandChoice) bool { return c.text() == text }) {
		return nil, errors.New("not one of the choices")
	}
	switch o.Type {
	case integerOption:
		n, err := strconv.Atoi(text)
		if err != nil || o.MinValue != nil && float64(n) < *o.MinValue || o.MaxValue != nil && float64(n) > *o.MaxValue {
			return nil, errors.New("not an integer within the bounds")
		}
		return json.Marshal(n)
	case booleanOption:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return nil, err
		}
		return json.Marshal(b)
	case fileOption:
		return s.resolveFile(text, resolved)
	case userOption:
		u := s.users[strings.Trim(text, "<@>")]
		if u == nil {
			return nil, errors.New("not a user")
		}
		resolved.addUser(u, in)
		return quote(u.ID), nil
	case channelOption:
		c := s.channels[strings.Trim(text, "<#>")]
		if c == nil || c.deleted || c.guildID == "" || c.guildID != in.guildID ||
			len(o.ChannelTypes) > 0 && !slices.Contains(o.ChannelTypes, c.kind) {
			return nil, errors.New("not a channel of this guild and of a type that is offered")
		}
		if resolved.Channels == nil {
			resolved.Channels = map[string]wireChannel{}
		}
		resolved.Channels[c.ID] = c.wire()
		return quote(c.ID), nil
	}
	if n := utf8.RuneCountInString(text); n == 0 || n > 6000 || o.MaxLength != nil && n > *o.MaxLength {
		return nil, errors.New("empty or too long")
	}
	return quote(text), nil
}

func (r *resolved) addUser(u *User, in *Channel) {
	if r.Users == nil {
		r.Users, r.Members = map[string]wireUser{}, map[string]wireNick{}
	}
	r.Users[u.ID] = u.wire()
	if in.guildID != "" {
		r.Members[u.ID] = u.nick()
	}
}

func quote(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return quoted
}
