package command

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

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
	// Values, if there are any, are the only ones allowed. With Completes, they are what is suggested.
	Values []string
	// Label names a value.
	Label func(v view.View, value string) string
	// Meaning, if set, returns the value for which a word in lower case stands, or else the word.
	Meaning func(word string) string
}

// The options that several features have.
var (
	PlayerOption = Option{Name: "player", Kind: chat.UserOption}
	GameOption   = Option{Name: "game", Completes: true}
	MovesOption  = Option{Name: "moves", Kind: chat.PassageOption}
)

// Choice returns an option whose values the catalogue names under choice.LABELS.
// A value that it lacks goes by itself.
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
	return chat.Option{
		Name: o.Name, Description: v.String("option."+cmp.Or(o.About, o.Name), text.Args{"Min": o.Min, "Max": o.Max}),
		Kind: o.Kind, Required: o.Required, Completes: o.Completes, Min: o.Min, Max: o.Max, Choices: o.Choices(v),
	}
}

// Choices returns the Values, each with its label.
func (o Option) Choices(v view.View) (choices []chat.Choice) {
	for _, value := range o.Values {
		choices = append(choices, chat.Choice{Label: o.Label(v, value), Value: value})
	}
	return choices
}

// suggests reports whether the Values are suggestions, so that any text can arrive in their place.
func (o Option) suggests() bool { return o.Completes && len(o.Values) > 0 }

// suggest returns the choices whose values are meant by what is typed. If there are none, it looks in their labels.
func (o Option) suggest(v view.View, typed string) []chat.Choice {
	named, part := o.resolve(typed), fold(typed)
	var byValue, byLabel []chat.Choice
	for _, choice := range o.Choices(v) {
		switch {
		case choice.Value == named || strings.Contains(choice.Value, part):
			byValue = append(byValue, choice)
		case strings.Contains(fold(choice.Label), part):
			byLabel = append(byLabel, choice)
		}
	}
	if len(byValue) > 0 {
		return byValue
	}
	return byLabel
}

// resolve returns the value that some text names, or else the text.
// Discord's apps may send a suggestion's label in place of its value, and in any language.
func (o Option) resolve(typed string) string {
	word := fold(typed)
	if o.Meaning != nil && !slices.Contains(o.Values, word) {
		word = o.Meaning(word)
	}
	if slices.Contains(o.Values, word) {
		return word
	}
	for _, language := range text.Languages() {
		for _, choice := range o.Choices(view.New("", language)) {
			if fold(choice.Label) == word {
				return choice.Value
			}
		}
	}
	return typed
}

// fold evens out case, and the full-width letters and digits of East Asian keyboards.
func fold(s string) string { return strings.ToLower(strings.TrimSpace(width.Fold.String(s))) }

// check refuses a value that the option does not take, and spells a suggested one as Values does.
func (o Option) check(c *Call) error {
	value, given := c.Options[o.Name]
	if given && o.suggests() && !slices.Contains(o.Values, value) {
		value = o.resolve(value)
		c.Options = maps.Clone(c.Options) // the request's map is the platform's
		c.Options[o.Name] = value
	}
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
