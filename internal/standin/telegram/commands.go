package telegram

import (
	"regexp"
	"unicode/utf8"
)

// Command is an entry of the bot's menu.
type Command struct {
	Command, Description string
	Ephemeral            bool `json:"is_ephemeral"`
}

type menuKey struct{ scope, language string }

// Commands returns the menu for a type of scope, such as "default", and a language's code or none.
func (s *Server) Commands(scope, language string) []Command {
	return read(s, func() []Command { return s.menus[menuKey{scope, language}] })
}

var (
	commandName  = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)
	languageCode = regexp.MustCompile(`^([a-z]{2})?$`)
)

func (s *Server) setMyCommands(c call) (any, *refusal) {
	var commands []Command
	scope := struct{ Type string }{"default"}
	if c.decode("commands", &commands) != nil || c.decode("scope", &scope) != nil || len(commands) > 100 {
		return nil, violation("the commands or their scope are malformed, or too many")
	}
	if !languageCode.MatchString(c.fields["language_code"]) {
		return nil, violation("invalid language code specified")
	}
	for i, command := range commands {
		if n := utf8.RuneCountInString(command.Description); !commandName.MatchString(command.Command) || n < 1 || n > 256 {
			return nil, violation("BOT_COMMAND_INVALID: %v", command)
		}
		if command.Ephemeral && s.ephemerals == Refused {
			return nil, badRequest("BOT_COMMAND_INVALID")
		}
		commands[i].Ephemeral = command.Ephemeral && s.ephemerals == Delivered
	}
	s.menus[menuKey{scope.Type, c.fields["language_code"]}] = commands
	return true, nil
}
