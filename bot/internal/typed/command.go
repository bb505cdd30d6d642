package typed

import (
	"regexp"
	"strings"

	"golang.org/x/text/width"

	"gomokubot/bot/internal/chat"
)

var (
	chatPrefix       = regexp.MustCompile(`^\s*/?(?i:gomoku(-admin|-club)?\s+)?`)
	tournamentPrefix = regexp.MustCompile(`^(?i:(gomoku-)?tournament[\s_]+)`)
)

// Bare returns a line without the slash and the group that a command has in a chat, and in letters of the usual width.
func Bare(line string) string {
	return tournamentPrefix.ReplaceAllString(chatPrefix.ReplaceAllString(width.Fold.String(line), ""), "tournament-")
}

// Path returns a command as it is written in full: "/gomoku start".
func Path(command chat.Command) string {
	return "/" + strings.TrimSpace(command.Group.Name+" "+command.Word())
}

// Command finds the command that starts a line, with or without its slash and group.
// The rest of the line is for Reader.Options.
func Command(commands []chat.Command, line string) (_ chat.Command, rest string, ok bool) {
	line = Bare(line)
	name := word.FindString(line)
	phrase := strings.Join(strings.Fields(line), "-") // "offer draw"
	for _, command := range commands {
		if strings.EqualFold(command.Name, name) {
			return command, line[len(name):], true
		}
		if strings.EqualFold(command.Name, phrase) {
			return command, "", true
		}
	}
	return chat.Command{}, "", false
}

// Read finds a line's command and reads its options. The command has no name if there is none.
func (r Reader) Read(commands []chat.Command, line string) (_ chat.Command, options map[string]string, complaint chat.Text) {
	command, rest, ok := Command(commands, line)
	if !ok {
		return command, nil, r.Printer.Text("refusal.unknown-command", nil)
	}
	options, complaint = r.Options(command, rest)
	return command, options, complaint
}
