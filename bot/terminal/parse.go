package terminal

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

var (
	// "1: undo" names a user, but "1:h" is a way to write h1.
	userPrefix  = regexp.MustCompile(`^\s*([12]):\s*(/?\pL\pL.*|\pL\s*\d+\s*)$`)
	spacedValue = regexp.MustCompile(`(\pL\pL)\s*[:=]\s*`)
)

// split returns the user that a line names, if any, and its words, without the
// slash and group that they would have in a chat.
func split(line string) (user string, words []string) {
	line = strings.ToLower(strings.TrimSpace(line))
	if m := userPrefix.FindStringSubmatch(line); m != nil {
		user, line = m[1], m[2]
	}
	words = strings.Fields(spacedValue.ReplaceAllString(strings.TrimPrefix(line, "/"), "$1:"))
	if len(words) > 1 && words[0] == "gomoku" {
		words = words[1:]
	}
	return user, words
}

// parse reads words as a button, a command or a point, in that order.
func (t *Terminal) parse(user string, words []string) (_ chat.Request, complaint chat.Text) {
	turn, phrase := cmp.Or(t.board().Turn, first), strings.Join(words, "-")
	if phrase == "undo" && t.twoPeople() { // it is the one who has just moved who regrets it
		turn = map[string]string{first: second, second: first}[turn]
	}
	if button, ok := t.button(phrase); ok {
		return chat.Request{User: cmp.Or(user, button.For, turn), Control: button.Data}, nil
	}
	commands := t.core.Commands()
	if i := slices.IndexFunc(commands, func(c chat.Command) bool { return c.Name == words[0] }); i >= 0 {
		options, complaint := t.parseOptions(commands[i], words[1:])
		return chat.Request{User: cmp.Or(user, turn), Command: words[0], Options: options}, complaint
	}
	typed := strings.Join(words, " ")
	if !strings.ContainsFunc(typed, unicode.IsDigit) {
		return chat.Request{}, t.printer.Text("terminal.unknown-word", text.Args{"Word": words[0]})
	}
	return chat.Request{User: cmp.Or(user, turn), Command: "move", Options: map[string]string{"point": typed}}, nil
}

// parseOptions takes name:value, or a value alone if it fits an option.
func (t *Terminal) parseOptions(command chat.Command, words []string) (_ map[string]string, complaint chat.Text) {
	options := map[string]string{}
	if len(words) > 0 && len(command.Options) == 1 && command.Options[0].Kind == chat.TextOption {
		name := command.Options[0].Name
		options[name] = strings.TrimPrefix(strings.Join(words, " "), name+":")
		return options, nil
	}
	for _, word := range words {
		name, value, named := strings.Cut(word, ":")
		if !named {
			value = word
		}
		i := slices.IndexFunc(command.Options, func(o chat.Option) bool {
			if o.Kind == chat.UserOption && !slices.Contains([]string{Friend, first, second}, value) {
				return false
			}
			return named && o.Name == name || !named && fits(o, value)
		})
		if i < 0 {
			return nil, t.printer.Text("terminal.unknown-value", text.Args{"Word": word, "Command": command.Name})
		}
		options[command.Options[i].Name] = value
	}
	return options, nil
}

func fits(option chat.Option, value string) bool {
	switch option.Kind {
	case chat.UserOption:
		return true
	case chat.IntegerOption:
		_, err := strconv.Atoi(value)
		return err == nil
	default:
		return slices.ContainsFunc(option.Choices, func(c chat.Choice) bool { return c.Value == value })
	}
}
