package text

import (
	"regexp"
	"slices"
	"strings"
)

// noCommands stands where a platform's name does, over the messages that are reworded for readers without commands.
const noCommands = "no-commands"

// sentence matches one, and the space after it.
var sentence = regexp.MustCompile(`(?s).*?(?:[.!?] |[。！？]|\n|$)`)

// WithoutCommands returns a printer that sends nobody to a command. It prefers the
// messages under [on.no-commands], and leaves out of any other each sentence that names one.
func (p Printer) WithoutCommands() Printer {
	p.noCommands = true
	return p
}

// words is lookUp for the printer's readers.
func (p Printer) words(key string, slots map[string]string, count any) (string, bool) {
	if p.noCommands && p.Has("on."+noCommands+"."+key) {
		p.platform = noCommands
	}
	message, ok := p.lookUp(key, slots, count)
	if !p.noCommands || !namesCommand(message) {
		return message, ok
	}
	return strings.TrimSpace(strings.Join(slices.DeleteFunc(sentence.FindAllString(message, -1), namesCommand), "")), ok
}

func namesCommand(words string) bool { return strings.Contains(words, "[/") }
