package command

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/ai"
	"gomokubot/bot/internal/view"
)

// Levels are the difficulties on offer.
type Levels struct {
	ByName map[string]ai.Level
	// Default names one of them. IsSet means that the host has chosen it.
	Default string
	IsSet   bool
}

// Has reports whether a level is on offer.
func (l Levels) Has(name string) bool {
	_, ok := l.ByName[name]
	return ok
}

// Get returns a level, or the default one, so that a game goes on after its level has been taken out of the config.
func (l Levels) Get(name string) ai.Level {
	if level, ok := l.ByName[name]; ok {
		return level
	}
	return l.ByName[l.Default]
}

// Names lists the ladder from its weakest level, then the other levels from the quickest to the slowest, and then those that adapt.
func (l Levels) Names() []string {
	rank := func(name string) time.Duration {
		if level := l.ByName[name]; !level.Adaptive {
			return level.Time
		}
		return math.MaxInt64
	}
	ladder := ai.Ladder(l.ByName)
	all := slices.SortedFunc(maps.Keys(l.ByName), func(x, y string) int { return cmp.Or(cmp.Compare(rank(x), rank(y)), cmp.Compare(x, y)) })
	return slices.Concat(ladder, slices.DeleteFunc(all, func(name string) bool { return slices.Contains(ladder, name) }))
}

// Label returns a level's one-line description, or else its name: a host's own level2 is not the ladder's.
func (l Levels) Label(v view.View, name string) string {
	key := "choice.level." + name
	if !v.Has(key) || strings.HasPrefix(name, stepPrefix) && !slices.Contains(ai.Ladder(l.ByName), name) {
		return name
	}
	return v.String(key, nil)
}

// Option returns an option that takes one of the named levels. They are suggested, since they are too many to register.
func (l Levels) Option(name string, levels []string) Option {
	return Option{Name: name, Completes: true, Values: levels, Label: l.Label, Meaning: l.step}
}

const stepPrefix = "level"

// namedSteps are the steps of the ladder that do not go by their numbers.
var namedSteps = map[int]string{1: "easy", 4: "medium", 7: "hard", 10: "master"}

// step reads "4" or "level4" as the level of that name, or else as that step of the ladder.
func (l Levels) step(word string) string {
	n, err := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(word, stepPrefix)))
	if err != nil {
		return word
	}
	if name := stepPrefix + strconv.Itoa(n); l.Has(name) {
		return name
	}
	return cmp.Or(namedSteps[n], word)
}
