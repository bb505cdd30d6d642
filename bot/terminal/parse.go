package terminal

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/typed"
)

// "1: undo" names a user, but "1:h" is a way to write h1.
var userPrefix = regexp.MustCompile(`^\s*([12]):\s*(/?\pL\pL.*|\pL\s*\d+|\d+\s*\pL)$`)

// split returns the user that a line names, if any, and its words, without the
// slash and group that they would have in a chat.
func split(line string) (user string, words []string) {
	line = strings.TrimSpace(line)
	if m := userPrefix.FindStringSubmatch(line); m != nil {
		user, line = m[1], m[2]
	}
	if words = strings.Fields(typed.Bare(line)); len(words) > 0 {
		words[0] = strings.ToLower(words[0])
	}
	return user, words
}

// parse reads words as a button, a command or a point, in that order.
func (t *Terminal) parse(user string, words []string) (_ chat.Request, complaint chat.Text) {
	turn, phrase := cmp.Or(t.board().Turn, first), strings.ToLower(strings.Join(words, "-"))
	if phrase == "draw" {
		phrase, words = "offer-draw", []string{"offer-draw"}
	}
	if phrase == "undo" && t.twoPeople() { // it is the one who has just moved who regrets it
		turn = map[string]string{first: second, second: first}[turn]
	}
	if button, ok := t.button(phrase); ok {
		return chat.Request{User: cmp.Or(user, button.For, turn), Control: button.Data}, nil
	}
	user = cmp.Or(user, turn)
	if command, rest, ok := typed.Command(t.core.Commands(Name, ""), strings.Join(words, " ")); ok {
		options, complaint := typed.Reader{Printer: t.printer, Users: userWords}.Options(command, rest)
		return chat.Request{User: user, Command: command.Name, Options: options}, complaint
	}
	point := strings.Join(words, " ")
	switch puzzle := t.puzzle(); {
	case !strings.ContainsFunc(point, unicode.IsDigit):
		return chat.Request{}, t.printer.Text("terminal.unknown-word", text.Args{"Word": words[0]})
	case puzzle != nil:
		return chat.Request{User: user, Control: puzzle.Control, Choice: point}, nil
	}
	return chat.Request{User: user, Command: "move", Options: map[string]string{"point": point}}, nil
}
