package typed

import (
	"regexp"
	"slices"

	"gomokubot/bot/internal/chat"
)

// timeOption names a passage that has too many forms to be told by its start. It takes the words that nothing else does.
const timeOption = "time"

var gap = regexp.MustCompile(`\s+`)

// timeEnd returns where the time that starts a text gives way to another option.
func (r Reader) timeEnd(command chat.Command, rest string) int {
	for _, at := range gap.FindAllStringIndex(rest, -1) {
		if r.endsTime(command, rest[at[1]:]) {
			return at[0]
		}
	}
	return len(rest)
}

// endsTime reports whether a text starts with an option's name, a listed value, or moves.
func (r Reader) endsTime(command chat.Command, rest string) bool {
	next := word.FindString(rest)
	_, _, named := r.label(command, rest)
	_, _, native := nativeChoice(command.Options, rest)
	isMoves := passage.MatchString(next) && !dottedTime.MatchString(next)
	return named || native != "" || isMoves || slices.ContainsFunc(command.Options, func(o chat.Option) bool {
		return slices.Contains(r.words(o), r.normalize(o, next))
	})
}

// dottedTime begins as a numbered move list does.
var dottedTime = regexp.MustCompile(`^1\.\d\d`)
