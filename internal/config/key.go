package config

import (
	"fmt"
	"slices"
	"strings"
)

// key is a setting, or a table of keys.
type key struct {
	name string

	// A setting has these. set stores a value, or reports that it is not allowed.
	set      func(value any) bool
	allowed  string
	variable string

	// A table has fixed keys, or opens a table for whatever name the file gives.
	keys []key
	open func(name string) (key, error)
}

func table(name string, keys ...key) key { return key{name: name, keys: keys} }

// orVariable lets an environment variable override a setting whose value is text.
func (k key) orVariable(name string) key {
	k.variable = name
	return k
}

func (k key) isTable() bool { return k.set == nil }

func (k key) child(name string) (key, bool) {
	i := slices.IndexFunc(k.keys, func(child key) bool { return child.name == name })
	if i < 0 {
		return key{}, false
	}
	return k.keys[i], true
}

// find returns the key at a path from the root.
func (s *schema) find(path []string) (key, error) {
	k := s.root
	for i, name := range path {
		child, known := k.child(name)
		switch {
		case known:
			k = child
		case k.open != nil:
			var err error
			if k, err = k.open(name); err != nil {
				return key{}, err
			}
		case k.isTable():
			return key{}, s.unknownKey(k, path[:i], name)
		default:
			return key{}, k.refuse(path[:i])
		}
	}
	return k, nil
}

// refuse says what belongs at this key's path.
func (k key) refuse(path []string) error {
	switch name := dotted(path); {
	case k.open != nil:
		return fmt.Errorf("%[1]s holds only tables: write [%[1]s.NAME] on a line, and its keys below", name)
	case k.isTable():
		return fmt.Errorf("%[1]s is a table: write [%[1]s] on a line, and its keys below", name)
	default:
		return fmt.Errorf("%s must be %s", name, k.allowed)
	}
}

func (k key) applyEnvironment(getenv func(string) string) error {
	for _, child := range k.keys {
		if err := child.applyEnvironment(getenv); err != nil {
			return err
		}
	}
	if k.variable == "" {
		return nil
	}
	if value := unquote(strings.TrimSpace(getenv(k.variable))); value != "" && !k.set(value) {
		return fmt.Errorf("%s must be %s", k.variable, k.allowed)
	}
	return nil
}

// unquote drops the quotes that cmd.exe and Docker's env files leave on a value.
func unquote(value string) string {
	if n := len(value); n >= 2 && value[0] == value[n-1] && (value[0] == '"' || value[0] == '\'') {
		return value[1 : n-1]
	}
	return value
}

func dotted(path []string) string { return strings.Join(path, ".") }
