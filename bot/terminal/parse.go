package terminal

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/typed"
)

var (
	// "1: undo" names a user, but "1:h" is a way to write h1.
	userPrefix = regexp.MustCompile(`^\s*([12]):\s*(/?\pL\pL.*|\pL\s*\d+|\d+\s*\pL)$`)
	chatPrefix = regexp.MustCompile(`^/?(?i:gomoku(-admin)?\s+)?`)
)

// split returns the user that a line names, if any, and its words, without the
// slash and group that they would have in a chat.
func split(line string) (user string, words []string) {
	line = strings.TrimSpace(line)
	if m := userPrefix.FindStringSubmatch(line); m != nil {
		user, line = m[1], m[2]
	}
	if words = strings.Fields(chatPrefix.ReplaceAllString(line, "")); len(words) > 0 {
		words[0] = strings.ToLower(words[0])
	}
	return user, words
}

// parse reads words as a button, a command or a point, in that order.
func (t *Terminal) parse(user string, words []string) (_ chat.Request, complaint chat.Text) {
	turn, phrase := cmp.Or(t.board().Turn, first), strings.ToLower(strings.Join(words, "-"))
	if phrase == "draw" {
		phrase = "offer-draw"
	}
	if phrase == "undo" && t.twoPeople() { // it is the one who has just moved who regrets it
		turn = map[string]string{first: second, second: first}[turn]
	}
	if button, ok := t.button(phrase); ok {
		return chat.Request{User: cmp.Or(user, button.For, turn), Control: button.Data}, nil
	}
	user = cmp.Or(user, turn)
	commands := t.core.Commands(Name, "")
	if slices.ContainsFunc(commands, func(c chat.Command) bool { return c.Name == phrase }) {
		words = []string{phrase} // "offer draw"
	}
	if i := slices.IndexFunc(commands, func(c chat.Command) bool { return c.Name == words[0] }); i >= 0 {
		options, complaint := typed.Reader{Printer: t.printer, Users: userWords}.Options(commands[i], strings.Join(words[1:], " "))
		return chat.Request{User: user, Command: words[0], Options: options}, complaint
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
