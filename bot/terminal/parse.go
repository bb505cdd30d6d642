package terminal

import (
	"cmp"
	"fmt"
	"maps"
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
	userPrefix  = regexp.MustCompile(`^\s*([12]):\s*(/?\pL\pL.*|\pL\s*\d+|\d+\s*\pL)$`)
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
	if phrase == "draw" {
		phrase = "offer-draw"
	}
	if phrase == "undo" && t.twoPeople() { // it is the one who has just moved who regrets it
		turn = map[string]string{first: second, second: first}[turn]
	}
	if button, ok := t.button(phrase); ok {
		return chat.Request{User: cmp.Or(user, button.For, turn), Control: button.Data}, nil
	}
	commands := t.core.Commands()
	if slices.ContainsFunc(commands, func(c chat.Command) bool { return c.Name == phrase }) {
		words = []string{phrase} // "offer draw"
	}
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
	for at := 0; at < len(words); at++ {
		word := words[at]
		name, value, named := strings.Cut(word, ":")
		if !named {
			value = word
		}
		if at+1 < len(words) && slices.ContainsFunc(command.Options, func(o chat.Option) bool { return o.Name == word }) {
			at++
			word, value, named = words[at], words[at], true // "size 9"
		}
		i := slices.IndexFunc(command.Options, func(o chat.Option) bool { return (!named || o.Name == name) && fits(o, value) })
		if i < 0 {
			return nil, t.explainOptions(command, word)
		}
		options[command.Options[i].Name] = value
	}
	return options, nil
}

func fits(option chat.Option, value string) bool {
	if n, err := strconv.Atoi(value); err == nil && option.Kind == chat.IntegerOption {
		return option.Min <= n && n <= option.Max
	}
	return option.Completes || slices.Contains(wordsFor(option), value)
}

func wordsFor(option chat.Option) (words []string) {
	if option.Kind == chat.UserOption {
		return slices.Sorted(maps.Keys(userWords))
	}
	for _, choice := range option.Choices {
		words = append(words, choice.Value)
	}
	return words
}

func (t *Terminal) explainOptions(command chat.Command, word string) chat.Text {
	if len(command.Options) == 0 {
		return t.printer.Text("terminal.no-options", text.Args{"Command": command.Name})
	}
	var list strings.Builder
	for _, o := range command.Options {
		values := strings.Join(wordsFor(o), ", ")
		if o.Kind == chat.IntegerOption {
			values = t.printer.String("refusal.range", text.Args{"Min": o.Min, "Max": o.Max})
		}
		fmt.Fprintf(&list, "\n  %s: %s", o.Name, values)
	}
	return t.printer.Text("terminal.unknown-value", text.Args{"Word": word, "Command": command.Name, "Options": list.String()})
}
