package ai

import (
	"slices"
	"strings"
)

// Ladder returns the names of those of the levels that are steps of the built-in ladder, the weakest first.
// A level with a numbered step's name is that step only if it has InLadder.
func Ladder(levels map[string]Level) []string {
	steps := []string{"easy", "level2", "level3", "medium", "level5", "level6", "hard", "level8", "level9", "master"}
	return slices.DeleteFunc(steps, func(name string) bool {
		level, offered := levels[name]
		return !offered || strings.HasPrefix(name, "level") && !level.InLadder
	})
}
