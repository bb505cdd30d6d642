package ai

import "slices"

// Ladder returns the names of those of the levels that are steps of the built-in ladder, the weakest first.
func Ladder(levels map[string]Level) []string {
	return slices.DeleteFunc([]string{"easy", "medium", "hard", "master"}, func(name string) bool {
		_, offered := levels[name]
		return !offered
	})
}
