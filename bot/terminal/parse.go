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
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
)

// "1: undo" names a user, but "1:h" is a way to write h1.
var userPrefix = regexp.MustCompile(`^\s*([12]):\s*(/?\pL\pL.*|(?:\pL\s*\d+[\s,]*)+|\d+\s*\pL|\d)$`)

// split returns the user that a line names, if any, and its words, without the
// slash and group that they would have in a chat.
func split(line string) (user string, words []string) {
	line = strings.TrimSpace(line)
	if m := userPrefix.FindStringSubmatch(line); m != nil {
		user, line = m[1], m[2]
	}
	words = strings.Fields(typed.Bare(line))
	if len(words) > 0 {
		words[0] = strings.ToLower(words[0])
	}
	return user, words
}

// parse reads words as a button, a command or a point, in that order.
func (t *Terminal) parse(user string, words []string) (_ chat.Request, complaint chat.Text) {
	shown, line := t.current(), strings.Join(words, " ")
	if line == "draw" {
		line = "offer-draw"
	}
	turn := cmp.Or(shown.board.Turn, first)
	if (line == "undo" || words[0] == "if") && mentions(shown.board, first) && mentions(shown.board, second) { // it is for the one who has just moved
		turn = map[string]string{first: second, second: first}[turn]
	}
	if button, ok := findButton(slices.Concat(shown.whisper.Buttons, shown.board.Buttons, shown.closing), line); ok {
		return chat.Request{User: cmp.Or(user, button.For, turn), Control: button.Data}, nil
	}
	user = cmp.Or(user, turn)
	command, options, complaint := typed.Reader{Printer: t.printer, Users: userWords}.Read(t.core.Commands(Name, ""), line)
	switch {
	case command.Name != "":
		return chat.Request{User: user, Command: command.Name, Options: options}, complaint
	case !strings.ContainsFunc(line, unicode.IsDigit) && !view.IsTypedMove(line):
		return chat.Request{}, t.printer.Text("terminal.unknown-word", text.Args{"Word": words[0]})
	case shown.puzzle != nil:
		return chat.Request{User: user, Control: shown.puzzle.Control, Choice: line}, nil
	}
	return chat.Request{User: user, Command: "move", Options: map[string]string{"point": line}}, nil
}

func mentions(message chat.Message, user string) bool {
	return slices.Contains(message.Text, chat.Span{Format: chat.Mention, Value: user})
}

// findButton returns the first button that a line names. Yes and no are a question's first two.
func findButton(buttons []chat.Button, line string) (chat.Button, bool) {
	if i := slices.Index([]string{"yes", "no", "y", "n"}, line); i >= 0 && isQuestion(buttons) {
		return buttons[i%2], true
	}
	if i := slices.IndexFunc(buttons, func(b chat.Button) bool { return word(b.Label) == word(line) }); i >= 0 {
		return buttons[i], true
	}
	return chat.Button{}, false
}

func isQuestion(buttons []chat.Button) bool {
	if len(buttons) < 2 || buttons[0].For == "" || buttons[0].For != buttons[1].For {
		return false
	}
	// No step of an opening with swaps is a matter of yes or no.
	first, _ := view.DecodeControl(buttons[0].Data)
	return !slices.Contains([]view.Intent{view.Intent(match.SwapColors), view.Intent(match.Declare), view.TapPoint}, first.Intent)
}

// word returns how a button's label is typed.
func word(label string) string { return strings.ReplaceAll(strings.ToLower(label), " ", "-") }
