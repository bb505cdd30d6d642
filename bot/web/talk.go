package web

import (
	"regexp"
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/typed"
)

// pointLike is "h8", "H 8", "8,h", and "8,8", which the bot can explain.
// It is not "5m", "10:30", "1-0" or "I <3", which people say to each other.
var pointLike = regexp.MustCompile(`^\pL[\pZ,，、.-]{0,3}\p{Nd}{1,2}$|^\p{Nd}{1,2}\pZ?[,，、]\pZ?(\pL|\p{Nd}{1,2})$|^\p{Nd}{1,2}\pZ\p{Nd}{1,2}$`)

var number = regexp.MustCompile(`^#?\d+$`)

// isCommand reports whether a line is meant as one. Without a slash, every word of it must
// mean something to the command: "move h8" does, and "move please" is talk.
func (c *Chat) isCommand(v visitor, typedLine string) bool {
	if strings.HasPrefix(typedLine, "/") {
		return true
	}
	command, rest, ok := typed.Command(c.core.Commands(Name, v.printer.Language()), typedLine)
	if !ok {
		return false
	}
	options, complaint := v.reader().Options(command, rest)
	return complaint == nil && !slices.ContainsFunc(command.Options, func(o chat.Option) bool {
		takesAnyWords := o.Completes || o.Kind == chat.PassageOption
		return takesAnyWords && !onlyPointsAndNumbers(options[o.Name])
	})
}

func onlyPointsAndNumbers(value string) bool {
	if pointLike.MatchString(value) {
		return true
	}
	return !slices.ContainsFunc(strings.Fields(value), func(word string) bool {
		return !pointLike.MatchString(word) && !number.MatchString(word)
	})
}
