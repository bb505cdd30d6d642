package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gomokubot/ai"
)

// maxOwnLevels is how many levels a host may add.
const maxOwnLevels = 19

// A level's name is typed as one word in the terminal, which ignores case.
// The pattern takes a megabyte of memory, so it is compiled only when needed.
var levelName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{Lm}\pM0-9_-]{0,19}$`)
})

// namedLevel is a level with the full name of the table that sets it.
type namedLevel struct {
	ai.Level
	table string
}

// child is key.child, but starts a level when the file first names it.
func (r *reader) child(parent key, name string) (key, error) {
	var start func(name string) (ai.Level, error)
	switch parent.name {
	case "ai.levels":
		start = r.startLevel
	case "ai.ladder":
		start = startStep
	default:
		return parent.child(name)
	}
	table := parent.name + "." + name
	if r.levels[name] == nil {
		level, err := start(name)
		if err != nil {
			return key{}, err
		}
		r.levels[name] = &namedLevel{level, table}
	}
	level := r.levels[name]
	if level.table != table {
		return key{}, fmt.Errorf("[%s] and [%s] name the same level: remove one, or give [ai.levels.%s] another name", level.table, table, name)
	}
	return levelTable(table, &level.Level), nil
}

// startLevel returns what a table under ai.levels starts from. A name such as level2 starts a new level here,
// since files from before the ladder use such names for their own. The built-in one is under ai.ladder.
func (r *reader) startLevel(name string) (ai.Level, error) {
	builtIn := ai.Levels()
	if level, ok := builtIn[name]; ok && !level.InLadder {
		return level, nil
	}
	if !levelName().MatchString(name) {
		return ai.Level{}, errors.New("a level's name is up to 20 lower-case letters, digits, - and _, and starts with a letter")
	}
	if r.own++; r.own > maxOwnLevels {
		return ai.Level{}, fmt.Errorf("too many levels: a file may add %d to the built-in ones", maxOwnLevels)
	}
	return builtIn[ai.DefaultLevel], nil
}

// startStep returns what a table under ai.ladder starts from.
func startStep(name string) (ai.Level, error) {
	builtIn := ai.Levels()
	if steps := ai.Ladder(builtIn); !slices.Contains(steps, name) {
		return ai.Level{}, fmt.Errorf("[ai.ladder.NAME] changes one of %s: for any other level, write [ai.levels.NAME]", strings.Join(steps, ", "))
	}
	return builtIn[name], nil
}

func (r *reader) storeLevels() error {
	for _, name := range slices.Sorted(maps.Keys(r.levels)) {
		level := r.levels[name]
		if err := checkSlips(level.table, level.Level); err != nil {
			r.line = max(r.lines[level.table+".slip_chance"], r.lines[level.table+".slip_width"])
			return err
		}
		r.config.AI.Levels[name] = level.Level
	}
	return nil
}

// defaultLevel takes any name, since the level's table may come later in the file.
func defaultLevel(a *AI) key {
	return text("default_level", &a.DefaultLevel, `the name of a level, such as "medium"`, func(s string) (string, bool) {
		a.LevelIsSet = true
		return strings.ToLower(s), true
	})
}

// checkDefaultLevel refuses a level that does not exist. Source is the key or variable that its error names.
func (a AI) checkDefaultLevel(source string) error {
	if _, ok := a.Levels[a.DefaultLevel]; !ok {
		return fmt.Errorf("%s must be one of %s", source, strings.Join(slices.Sorted(maps.Keys(a.Levels)), ", "))
	}
	return nil
}
