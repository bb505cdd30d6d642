package command

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
)

// Option is a command's argument. The catalogue describes it under option.NAME, or option.About.
type Option struct {
	Name, About string
	Kind        chat.OptionKind
	// Required, Min, Max and Completes are as in chat.Option.
	Required, Completes bool
	Min, Max            int
	// Values, if there are any, are the only ones allowed.
	Values []string
	// Label names a value.
	Label func(v view.View, value string) string
}

// The options that several features have.
var (
	PlayerOption = Option{Name: "player", Kind: chat.UserOption}
	GameOption   = Option{Name: "game", Completes: true}
	MovesOption  = Option{Name: "moves", Kind: chat.PassageOption}
)

// Choice returns an option whose values the catalogue names under choice.LABELS.
// A value that it lacks, such as a host's own level, goes by itself.
func Choice[V any](name, labels string, values ...V) Option {
	o := Option{Name: name, Label: func(v view.View, value string) string {
		if key := "choice." + labels + "." + value; v.Has(key) {
			return v.String(key, nil)
		}
		return value
	}}
	for _, value := range values {
		o.Values = append(o.Values, fmt.Sprint(value))
	}
	return o
}

// Switch returns an option that is on or off.
func Switch(name string) Option { return Choice(name, "switch", view.On, view.Off) }

// Language returns an option that names each language in its own words, so that whoever needs it can read it.
func Language(about string) Option {
	o := Option{Name: "language", About: about, Values: []string{view.Auto}, Label: func(v view.View, value string) string {
		if value == view.Auto {
			return v.String("choice.language.auto", nil)
		}
		return text.For(value).String("language.name", nil)
	}}
	for _, tag := range text.Languages() {
		o.Values = append(o.Values, strings.ToLower(tag))
	}
	return o
}

func (o Option) describe(v view.View) chat.Option {
	described := chat.Option{
		Name: o.Name, Description: v.String("option."+cmp.Or(o.About, o.Name), text.Args{"Min": o.Min, "Max": o.Max}),
		Kind: o.Kind, Required: o.Required, Completes: o.Completes, Min: o.Min, Max: o.Max,
	}
	for _, value := range o.Values {
		described.Choices = append(described.Choices, chat.Choice{Label: o.Label(v, value), Value: value})
	}
	return described
}

func (o Option) check(c *Call) error {
	value, given := c.Options[o.Name]
	allowed := strings.Join(o.Values, ", ")
	switch {
	case !given && o.Required:
		return Refuse("refusal.missing-option", text.Args{"Option": o.Name})
	case !given:
		return nil
	case o.Kind == chat.IntegerOption:
		if n, err := strconv.Atoi(value); err == nil && o.Min <= n && n <= o.Max {
			return nil
		}
		allowed = c.View.String("refusal.range", text.Args{"Min": o.Min, "Max": o.Max})
	case o.Kind == chat.BooleanOption:
		if value == "true" || value == "false" {
			return nil
		}
		allowed = "true, false"
	case len(o.Values) == 0 || slices.Contains(o.Values, value):
		return nil
	}
	return Refuse("refusal.bad-option", text.Args{"Option": o.Name, "Typed": text.Excerpt(value), "Allowed": allowed})
}
