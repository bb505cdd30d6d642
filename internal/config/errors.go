package config

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"

	"gomokubot/ai"
)

var (
	assignment = regexp.MustCompile(`^\s*([\w.-]+)\s*=`)
	// No setting needs an escape other than \\, and "C:\temp\new.db" would hold a tab and a newline.
	loneBackslash = regexp.MustCompile(`^[^"'#]*"([^\\]|\\\\)*\\[^\\]`)
)

// hints are the slips that pasting and editors bring, by how they look on a line.
var hints = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile("^```"), "a line that starts with ``` is Markdown, copied along with the settings: delete it"},
	{regexp.MustCompile(`^(GOMOKU|DISCORD|TELEGRAM)_\w+=`), "this looks like a file of environment variables, which Compose or systemd reads: --config takes TOML"},
	{regexp.MustCompile(`^[^#]*([“”„‘‚«»＂]|’\s*(#|$))`), `remove the curly quotes, or retype them as straight quotes (") in a plain text editor`},
	{regexp.MustCompile(`^[^#]*\x{FFFD}`), "it has characters in an unknown encoding: save the file as UTF-8"},
	{regexp.MustCompile(`^[^#]*[^\t \pL\pM\pN\pP\pS]`), "the line has an unusual space or an invisible character, as pasting can bring: retype it"},
	{loneBackslash, `in double quotes a backslash starts an escape such as \t: write a Windows path in single quotes, 'C:\bots\gomoku.db', or with forward slashes`},
}

func hint(line string) string {
	for _, h := range hints {
		if h.pattern.MatchString(line) {
			return " (" + h.advice + ")"
		}
	}
	return ""
}

func (k key) refuse() error { return fmt.Errorf("%s must be %s", k.name, k.allowed) }

// explain words a syntax error anew, since go-toml's words can quote the file.
func (r *reader) explain(syntax error, k key, line string) (err error) {
	if strings.Contains(syntax.Error(), " already ") {
		return errors.New("this key or table already appears above: keep only one")
	}
	parts := assignment.FindStringSubmatch(line)
	if parts == nil {
		return errors.New(`this is not TOML: a line is [table], key = "text", key = 3, or a # comment`)
	}
	for name := range strings.SplitSeq(parts[1], ".") {
		if k, err = r.child(k, name); err != nil {
			return err
		}
	}
	if hint(line) != "" { // which follows, and says more
		return fmt.Errorf("the value of %s cannot be read", k.name)
	}
	return fmt.Errorf("%w; text goes between a pair of straight quotes, and only a # comment may follow a value", k.refuse())
}

// child returns one of a table's keys under its full name, or says which keys there are.
func (k key) child(name string) (key, error) {
	if k.set != nil {
		return key{}, k.refuse()
	}
	var names []string
	for _, child := range k.keys {
		if child.name == name {
			child.name = strings.TrimPrefix(k.name+"."+name, ".")
			return child, nil
		}
		names = append(names, child.name)
	}
	what, allowed := "unknown key", "the tables are"
	if len(name) <= 20 { // longer than any key, and shorter than the first part of a token
		what += fmt.Sprintf(" %q%s", name, suggest(strings.ToLower(name), names))
	}
	if k.name != "" {
		allowed = "[" + k.name + "] takes"
	}
	return key{}, fmt.Errorf("%s: %s %s", what, allowed, strings.Join(names, ", "))
}

// suggest looks for a misspelled neighbor, and then for a key that is in the wrong table.
func suggest(name string, neighbors []string) string {
	for _, n := range neighbors {
		if levenshtein.ComputeDistance(name, n) <= (len(n)+1)/3 || len(name) > 3 && strings.Contains(n, name) {
			return " (did you mean " + n + "?)"
		}
	}
	if name == "levels" {
		return " (did you mean ai.levels?)"
	}
	for _, t := range append(rootTable(&Config{}).keys, levelTable("ai.levels.NAME", &ai.Level{})) {
		for _, k := range t.keys {
			if name == k.name || name != "" && (strings.EqualFold(name, k.variable) || strings.EqualFold(name, variableOf(t.name+"."+k.name))) {
				return fmt.Sprintf(" (did you mean %s under [%s]?)", k.name, t.name)
			}
		}
	}
	return ""
}
