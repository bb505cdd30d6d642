package telegram

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"gomokubot/internal/refdata"
)

// spec is the list of the API's methods and types. A nil one, for want of reference data, accepts anything.
type spec struct{ Methods, Types map[string]entry }

type entry struct {
	Fields   []field
	Subtypes []string
}

type field struct {
	Name     string
	Types    []string
	Required bool
}

// specs has each file that has been read, by its path. A spec never changes.
var specs sync.Map

func loadSpec(tb testing.TB) (s *spec) {
	tb.Helper()
	path, ok := refdata.Find(tb, "telegram/api.json")
	if !ok {
		return nil
	}
	if read, ok := specs.Load(path); ok {
		return read.(*spec)
	}
	data, err := os.ReadFile(path)
	if err = errors.Join(err, json.Unmarshal(data, &s)); err != nil {
		tb.Fatal(err)
	}
	s.addEphemerals()
	specs.Store(path, s)
	return s
}

// formValue is a field of a call, which is a string or JSON as its type demands.
type formValue string

func (s *spec) checkCall(c call) error {
	if s == nil {
		return nil
	}
	method, ok := s.Methods[c.method]
	if !ok {
		return errors.New("there is no such method")
	}
	given := object{}
	for name, value := range c.fields {
		given[name] = formValue(value)
	}
	for name, file := range c.uploads {
		if !strings.Contains(c.fields["media"], `"attach://`+name+`"`) {
			given[name] = file
		}
	}
	return s.checkFields(method.Fields, given)
}

// checkValue checks anything that can be written as JSON.
func (s *spec) checkValue(kind string, value any) error {
	if s == nil {
		return nil
	}
	data, err := json.Marshal(value)
	return errors.Join(err, s.check(kind, formValue(data)))
}

func (s *spec) checkFields(fields []field, given object) error {
	for name := range given {
		if !slices.ContainsFunc(fields, func(f field) bool { return f.Name == name }) {
			return fmt.Errorf("there is no field %s", name)
		}
	}
	for _, f := range fields {
		if value, ok := given[f.Name]; ok {
			if err := s.checkAny(f.Types, value); err != nil {
				return fmt.Errorf("%s: %w", f.Name, err)
			}
		} else if f.Required {
			return fmt.Errorf("%s is missing", f.Name)
		}
	}
	return nil
}

func (s *spec) checkAny(kinds []string, value any) (all error) {
	for _, kind := range kinds {
		err := s.check(kind, value)
		if err == nil {
			return nil
		}
		all = errors.Join(all, err)
	}
	return all
}

func (s *spec) check(kind string, value any) error {
	if text, ok := value.(formValue); ok {
		if value = string(text); kind != "String" && json.Unmarshal([]byte(text), &value) != nil {
			return fmt.Errorf("%q is no %s", text, kind)
		}
	}
	var fits bool
	switch value := value.(type) {
	case string:
		fits = kind == "String"
	case bool:
		fits = kind == "Boolean"
	case float64:
		fits = kind == "Float" || kind == "Integer" && value == float64(int64(value))
	case *File:
		fits = kind == "InputFile"
	case []any:
		var item string
		item, fits = strings.CutPrefix(kind, "Array of ")
		for i := 0; fits && i < len(value); i++ {
			if err := s.check(item, value[i]); err != nil {
				return err
			}
		}
	case object:
		if t, ok := s.Types[kind]; len(t.Subtypes) > 0 {
			return s.checkAny(t.Subtypes, value)
		} else if ok {
			return s.checkFields(t.Fields, value)
		}
	}
	if !fits {
		return fmt.Errorf("%v is no %s", value, kind)
	}
	return nil
}
