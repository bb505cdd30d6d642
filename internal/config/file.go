package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// entry is a place where the file names a key or a table.
type entry struct {
	path []string
	line int
	// header is true for a line such as [discord].
	header bool
	// written is a string value as the file spells it, quotes included.
	written string
}

// applyFile is strict: it stops at the first key or value that the schema does not allow.
func (s *schema) applyFile(text string) error {
	entries := listEntries(text)
	var document map[string]any
	if err := toml.Unmarshal([]byte(text), &document); err != nil {
		return s.explainSyntax(err, text, entries)
	}
	lines := map[string]int{}
	for _, e := range entries {
		if err := s.apply(e, valueAt(document, e.path)); err != nil {
			return atLine(e.line, err)
		}
		lines[dotted(e.path)] = e.line
	}
	return s.finish(func(path ...string) int { return lines[dotted(path)] })
}

func (s *schema) apply(e entry, value any) error {
	k, err := s.find(e.path)
	if err != nil {
		return err
	}
	_, gotTable := value.(map[string]any)
	switch {
	case k.isTable() && gotTable:
		return nil
	case k.isTable():
		return k.refuse(e.path)
	case hasLoneBackslash(e.written):
		return errBackslash
	case strings.ContainsRune(e.written, utf8.RuneError):
		return errors.New("the value has characters in an unknown encoding: save the file as UTF-8")
	case !k.set(value):
		return fmt.Errorf("%w%s", k.refuse(e.path), quotingHint(value))
	}
	return nil
}

// listEntries finds the line of each key, which decoding does not keep. It
// stops quietly at a syntax error, which decoding does report.
func listEntries(text string) []entry {
	var (
		parser  unstable.Parser
		entries []entry
		visit   func(table []string, node *unstable.Node) []string
	)
	visit = func(table []string, node *unstable.Node) []string {
		e := entry{path: slices.Clone(table), header: node.Kind != unstable.KeyValue}
		for parts := node.Key(); parts.Next(); {
			e.path = append(e.path, string(parts.Node().Data))
			e.line = parser.Shape(parts.Node().Raw).Start.Line
		}
		if !e.header && node.Value().Kind == unstable.String {
			e.written = string(parser.Raw(node.Value().Raw))
		}
		entries = append(entries, e)
		if !e.header && node.Value().Kind == unstable.InlineTable {
			for children := node.Value().Children(); children.Next(); {
				visit(e.path, children.Node())
			}
		}
		return e.path
	}

	var table []string
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			visit(table, node)
		} else {
			table = visit(nil, node)
		}
	}
	return entries
}

func valueAt(document map[string]any, path []string) any {
	var value any = document
	for _, name := range path {
		table, _ := value.(map[string]any)
		value = table[name]
	}
	return value
}

func atLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }
