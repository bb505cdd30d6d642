package config

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"gomokubot/internal/plaintext"
)

// reader takes a file's keys from go-toml's parser, since decoding would keep no lines and ignore case.
type reader struct {
	unstable.Parser
	config    *Config
	levels    map[string]*namedLevel // those that the file names
	own       int                    // how many of them are the host's own
	lines     map[string]int         // by the full name of a key
	line      int                    // the one to blame for an error
	file      string
	variables map[string]string // the one that has set a key, by the key's full name
}

func newReader(c *Config, file string) *reader {
	return &reader{config: c, file: file, levels: map[string]*namedLevel{}, lines: map[string]int{}, variables: map[string]string{}}
}

// applyFile stops at the first mistake.
func (r *reader) applyFile(data []byte) error {
	// Bytes of a legacy encoding become U+FFFD, which is harmless in a comment.
	text := strings.ToValidUTF8(strings.TrimLeft(plaintext.Decode(data), "\uFEFF"), "\uFFFD")
	if err := r.read(text); err != nil {
		return fmt.Errorf("line %d: %w%s", r.line, err, hint(strings.Split(text, "\n")[r.line-1]))
	}
	return nil
}

func (r *reader) read(text string) error {
	err := toml.Unmarshal([]byte(text), new(map[string]any))
	if err == nil {
		if _, err := r.applyAll(text); err != nil {
			return err
		}
		return r.finish()
	}
	line := 1
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = syntax.Position()
	}
	lines := strings.Split(text, "\n")
	table, earlier := r.applyAll(strings.Join(lines[:line-1], "\n"))
	if earlier != nil {
		return earlier
	}
	r.line = line
	return r.explain(err, table, lines[line-1])
}

// applyAll returns the table in which the text ends.
func (r *reader) applyAll(text string) (table key, err error) {
	table = rootTable(r.config)
	for r.Reset([]byte(text)); err == nil && r.NextExpression(); {
		if node := r.Expression(); node.Kind == unstable.KeyValue {
			_, err = r.apply(table, node)
		} else {
			table, err = r.apply(rootTable(r.config), node)
		}
	}
	return table, err
}

// apply takes a header such as [discord], or a key with its value, and returns the key that it names.
func (r *reader) apply(k key, node *unstable.Node) (_ key, err error) {
	for parts := node.Key(); parts.Next(); {
		r.line = r.Shape(parts.Node().Raw).Start.Line
		if k, err = r.child(k, string(parts.Node().Data)); err != nil {
			return k, err
		}
	}
	r.lines[k.name] = r.line
	switch {
	case node.Kind == unstable.Table && k.set == nil:
	case node.Kind != unstable.KeyValue:
		err = k.refuse()
	case node.Value().Kind == unstable.InlineTable && k.set == nil:
		for children := node.Value().Children(); err == nil && children.Next(); {
			_, err = r.apply(k, children.Node())
		}
	case k.set != nil && !k.quoted && node.Value().Kind == unstable.String:
		err = fmt.Errorf("%w (a value in quotes counts as text)", k.refuse())
	case k.quoted && node.Value().Kind != unstable.String:
		err = fmt.Errorf("%w (the value goes in quotes)", k.refuse())
	case k.set == nil || !r.set(k, node.Value()):
		err = k.refuse()
	}
	return k, err
}

func (r *reader) set(k key, value *unstable.Node) bool {
	s := string(value.Data)
	if value.Kind == unstable.String {
		return !strings.Contains(s, "\uFFFD") && !loneBackslash.Match(r.Raw(value.Raw)) && k.set(s)
	}
	if n, err := strconv.ParseInt(s, 0, 64); err == nil {
		s = strconv.FormatInt(n, 10) // TOML also has 1_000 and 0x10.
	}
	return k.set(s)
}

// finish checks what depends on several keys.
func (r *reader) finish() error {
	if err := r.storeLevels(); err != nil {
		return err
	}
	r.line = r.lines["backup.every"]
	if err := r.config.Backup.checkPace("backup.every"); err != nil {
		return err
	}
	r.line = r.lines["ai.default_level"]
	return r.config.AI.checkDefaultLevel("ai.default_level")
}
