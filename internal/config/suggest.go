package config

import (
	"fmt"
	"slices"
	"strings"

	"gomokubot/ai"
)

// longestQuoted is longer than any key and shorter than the first part of a token.
const longestQuoted = 20

// unknownKey refuses a name that the table at path does not have.
func (s *schema) unknownKey(parent key, path []string, name string) error {
	what := "unknown key"
	if len(name) <= longestQuoted {
		what += fmt.Sprintf(" %q", name)
	}
	names := make([]string, len(parent.keys))
	for i, k := range parent.keys {
		names[i] = k.name
	}
	allowed := "the tables are " + strings.Join(names, ", ")
	if len(path) > 0 {
		allowed = fmt.Sprintf("[%s] takes %s", dotted(path), strings.Join(names, ", "))
	}
	if suggestion := s.suggest(name, names); suggestion != "" {
		return fmt.Errorf("%s (did you mean %s?): %s", what, suggestion, allowed)
	}
	return fmt.Errorf("%s: %s", what, allowed)
}

// suggest looks for a misspelled neighbor, and then for a key that is in the wrong table.
func (s *schema) suggest(name string, neighbors []string) string {
	name = strings.ToLower(name)
	nearest := slices.MinFunc(neighbors, func(a, b string) int { return distance(name, a) - distance(name, b) })
	if distance(name, nearest) <= max(1, len(nearest)/3) {
		return nearest
	}
	for _, t := range append(slices.Clone(s.root.keys), levelTable("ai.levels.NAME", &ai.Level{})) {
		for _, k := range t.keys {
			if name != k.name && (k.variable == "" || name != strings.ToLower(k.variable)) {
				continue
			}
			if k.isTable() {
				return t.name + "." + k.name
			}
			return fmt.Sprintf("%s under [%s]", k.name, t.name)
		}
	}
	for _, neighbor := range neighbors {
		if len(name) >= 3 && len(neighbor) >= 3 && (strings.Contains(neighbor, name) || strings.Contains(name, neighbor)) {
			return neighbor
		}
	}
	return ""
}

// distance counts the bytes to add, drop, change or swap with the next to turn a into b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
