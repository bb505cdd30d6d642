package text

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var markup = regexp.MustCompile("\\*\\*|`|\\[/[a-z-]+\\]|\x00\\w+\x00")

// form is a message with a slot for each argument, and where its slots and its markup are.
type form struct {
	message string
	marks   [][]int
}

type formKey struct {
	Printer
	key, argNames string
}

// forms holds a form for each formKey in use, since a board takes a dozen.
// Plurals are left out: there is no end to their counts.
var forms sync.Map

func (p Printer) form(key string, args Args) (form, bool) {
	id := formKey{p, key, strings.Join(slices.Sorted(maps.Keys(args)), " ")}
	if known, ok := forms.Load(id); ok {
		return known.(form), true
	}
	slots := make(map[string]string, len(args))
	for name := range args {
		slots[name] = "\x00" + name + "\x00"
	}
	count, plural := args["Count"]
	message, ok := p.words(key, slots, count)
	f := form{message, markup.FindAllStringIndex(message, -1)}
	if ok && !plural {
		forms.Store(id, f)
	}
	return f, ok
}
