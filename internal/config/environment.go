package config

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"gomokubot/ai"
)

var underscores = strings.NewReplacer(".", "_", "-", "_")

// variableOf returns the variable that every key has, such as GOMOKU_BACKUP_KEEP for backup.keep.
func variableOf(name string) string {
	return "GOMOKU_" + strings.ToUpper(underscores.Replace(name))
}

// quotedVariable matches the quotes that cmd.exe and Docker's env files leave on a value.
var quotedVariable = regexp.MustCompile(`(?s)^"(.*)"$|^'(.*)'$`)

// valuesOf leaves out the variables that are empty, and the nameless ones that Windows has.
func valuesOf(environ []string) map[string]string {
	values := map[string]string{}
	for _, variable := range environ {
		name, value, _ := strings.Cut(variable, "=")
		if runtime.GOOS == "windows" {
			name = strings.ToUpper(name)
		}
		if value = quotedVariable.ReplaceAllString(strings.TrimSpace(value), "$1$2"); name != "" && value != "" {
			values[name] = value
		}
	}
	return values
}

// settings lists the keys that take a value, apart from the levels', under their full names.
func settings(c *Config) (keys []key) {
	for _, table := range rootTable(c).keys {
		for _, k := range table.keys {
			if k.name = table.name + "." + k.name; k.set != nil {
				keys = append(keys, k)
			}
		}
	}
	return keys
}

func (r *reader) applyEnvironment(environ []string) error {
	values, keys := valuesOf(environ), settings(r.config)
	for _, k := range keys {
		long := variableOf(k.name)
		if short := values[k.variable]; short != "" && values[long] != "" && short != values[long] {
			r.noteOverridden(long, k.variable)
		}
		if err := cmp.Or(r.take(k, long, values), r.take(k, k.variable, values)); err != nil {
			return err
		}
	}
	for _, variable := range slices.Sorted(maps.Keys(values)) {
		k, err := r.levelKey(variable)
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", variable, err)
		case k.set == nil:
			r.noteUnknown(variable, keys)
		default:
			if err := r.take(k, variable, values); err != nil {
				return err
			}
		}
	}
	if err := r.storeLevels(); err != nil {
		return fmt.Errorf("with the %s variables, %w", variableOf("ai."), err)
	}
	return cmp.Or(r.config.Backup.checkPace(variableOf("backup.every")), r.config.AI.checkDefaultLevel(variableOf("ai.default_level")))
}

// take sets a key from a variable, if that is among the values, and removes it from them.
func (r *reader) take(k key, variable string, values map[string]string) error {
	value, ok := values[variable]
	if !ok {
		return nil
	}
	delete(values, variable)
	r.variables[k.name] = variable
	if !k.set(value) {
		return fmt.Errorf("%s must be %s", variable, k.allowed)
	}
	return nil
}

// levelKey returns the key of a variable such as GOMOKU_AI_LEVELS_HARD_TIME_LIMIT, or else the zero key.
func (r *reader) levelKey(variable string) (key, error) {
	for _, parent := range []string{"ai.levels", "ai.ladder"} {
		rest, isUnder := strings.CutPrefix(variable, variableOf(parent+"."))
		if !isUnder {
			continue
		}
		for _, k := range levelTable("", &ai.Level{}).keys {
			name, isKey := strings.CutSuffix(strings.ToLower(rest), "_"+k.name)
			if !isKey {
				continue
			}
			for known := range r.levels { // a variable cannot spell the hyphen of a level in the file
				if variableOf(known) == variableOf(name) {
					name = known
				}
			}
			level, err := r.child(key{name: parent}, name)
			if err != nil {
				return key{}, err
			}
			return level.child(k.name)
		}
	}
	return key{}, nil
}

func (r *reader) noteOverridden(variable, by string) {
	r.config.Ignored = append(r.config.Ignored, fmt.Sprintf("%s has no effect, since %s is set too: keep one", variable, by))
}

// noteUnknown does not refuse, since other programs set such names too: Kubernetes does for a service called gomoku-web.
func (r *reader) noteUnknown(variable string, keys []key) {
	const mostTypos = 2
	advice := ""
	for _, k := range keys {
		table, name, _ := strings.Cut(k.name, ".")
		if variable == variableOf(name) {
			advice = " is no setting, since it lacks the table: write a name such as " + variableOf(k.name)
		}
		for _, known := range []string{variableOf(k.name), k.variable} {
			if known != "" && levenshtein.ComputeDistance(strings.ToUpper(variable), known) <= mostTypos {
				r.config.Ignored = append(r.config.Ignored, fmt.Sprintf("%s is no setting: did you mean %s?", variable, known))
				return
			}
		}
		if advice == "" && strings.HasPrefix(variable, variableOf(table+".")) {
			advice = " is no setting: see docs/hosts/settings.md"
		}
	}
	if advice != "" {
		r.config.Ignored = append(r.config.Ignored, variable+advice)
	}
}
