package config

import (
	"strconv"
	"strings"

	"gomokubot/ai"
)

// Override returns the level with changes from a command line, such as
// "threads=2". They have the keys and the checks of a level's table, but need
// no quotes, and "time" is short for "time_limit".
func Override(level ai.Level, changes ...string) (ai.Level, error) {
	keys := levelTable("", &level)
	for _, change := range changes {
		name, value, _ := strings.Cut(change, "=")
		if name = strings.TrimSpace(name); name == "time" {
			name = "time_limit"
		}
		k, known := keys.child(name)
		if !known {
			return ai.Level{}, new(schema).unknownKey(keys, []string{"ai", "levels", "NAME"}, name)
		}
		if !k.set(unquotedValue(strings.TrimSpace(value))) {
			return ai.Level{}, k.refuse([]string{name})
		}
	}
	return level, checkSlips("the level", level)
}

// unquotedValue gives text the type that it would have in a file, or leaves it text.
func unquotedValue(text string) any {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return x
	}
	if b, err := strconv.ParseBool(text); err == nil {
		return b
	}
	return text
}
