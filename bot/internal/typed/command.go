package typed

import (
	"regexp"
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
)

var chatPrefix = regexp.MustCompile(`^\s*/?(?i:gomoku(-admin)?\s+)?`)

// Bare returns a line without the slash and the group that a command has in a chat.
func Bare(line string) string { return chatPrefix.ReplaceAllString(line, "") }

// Path returns a command as it is written in full: "/gomoku start".
func Path(command chat.Command) string {
	return "/" + strings.TrimSpace(command.Group.Name+" "+command.Name)
}

// Command finds the command that starts a line, with or without its slash and group.
// The rest of the line is for Reader.Options.
func Command(commands []chat.Command, line string) (_ chat.Command, rest string, ok bool) {
	line = Bare(line)
	name := word.FindString(line)
	phrase := strings.Join(strings.Fields(line), "-")
	for _, reading := range []struct{ name, rest string }{{name, line[len(name):]}, {phrase, ""}} { // "offer draw"
		if i := slices.IndexFunc(commands, func(c chat.Command) bool { return strings.EqualFold(c.Name, reading.name) }); i >= 0 {
			return commands[i], reading.rest, true
		}
	}
	return chat.Command{}, "", false
}
