package typed

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"gomokubot/bot/internal/chat"
)

// Suggestion is a way to go on with a line.
type Suggestion struct {
	Label  string `json:"label"`
	Detail string `json:"detail"`
	// Line is the whole line once the suggestion is taken.
	Line string `json:"line"`
}

// lastWord is "rule:ren" or "ren" at the end of a line.
var lastWord = regexp.MustCompile(`(?:([a-zA-Z-]{2,})[:=]\s*)?(\S*)$`)

// Suggest completes the last word of a line: a command, an option's name or its value.
// It calls complete for the values of an option that Completes.
func (r Reader) Suggest(commands []chat.Command, line string, complete func(command chat.Command, option, begun string) []chat.Choice) []Suggestion {
	line = width.Fold.String(line)
	command, rest, ok := Command(commands, line)
	if !ok || rest == "" {
		return suggestCommands(commands, line)
	}
	last := lastWord.FindStringSubmatch(rest)
	head, name, begun := strings.TrimSuffix(line, last[0]), last[1], last[2]
	given, complaint := r.Options(command, strings.TrimSuffix(rest, last[0]))
	if complaint != nil {
		return nil
	}
	var names, values []Suggestion
	for _, option := range command.Options {
		if _, done := given[option.Name]; done || option.Kind == chat.FileOption {
			continue
		}
		if name == "" && !option.Required && hasPrefix(option.Name, begun) {
			names = append(names, Suggestion{option.Name + ":", option.Description, head + option.Name + ":"})
		}
		// A choice is found by its first letters too, without its option's name.
		named := strings.EqualFold(name, option.Name)
		if named || name == "" && (option.Required || begun != "" && option.Kind != chat.BooleanOption) {
			choices := r.choices(option, begun)
			if option.Completes && (named || option.Required) {
				choices = complete(command, option.Name, begun)
			}
			for _, choice := range choices {
				values = append(values, suggestValue(head, option, choice))
			}
		}
	}
	return append(names, values...)
}

// suggestCommands keeps to the group that the line begins with, unless nothing in that group fits.
func suggestCommands(commands []chat.Command, line string) []Suggestion {
	var inGroup, all []Suggestion
	for _, command := range commands {
		path := Path(command)
		suggestion := Suggestion{path, command.Description, path + " "}
		if hasPrefix(path, line) {
			inGroup = append(inGroup, suggestion)
		}
		if hasPrefix(path, line) || hasPrefix(command.Name, Bare(line)) {
			all = append(all, suggestion)
		}
	}
	if len(inGroup) > 0 && strings.Contains(line, " ") {
		return inGroup
	}
	return all
}

func suggestValue(head string, option chat.Option, choice chat.Choice) Suggestion {
	s := Suggestion{Label: choice.Value}
	if !option.Required {
		s.Label = option.Name + ":" + choice.Value
	}
	if choice.Label != choice.Value {
		s.Detail = choice.Label
	}
	s.Line = head + s.Label + " "
	return s
}

// choices lists the values that begin as typed, of an option that has few.
func (r Reader) choices(option chat.Option, begun string) []chat.Choice {
	choices, words := slices.Clone(option.Choices), slices.Sorted(maps.Keys(r.ids(option)))
	if option.Kind == chat.IntegerOption && option.Max-option.Min < chat.MaxChoices {
		for n := option.Min; n <= option.Max; n++ {
			words = append(words, strconv.Itoa(n))
		}
	}
	if option.Kind == chat.BooleanOption {
		words = r.words(option)
	}
	for _, word := range words {
		choices = append(choices, chat.Choice{Label: word, Value: word})
	}
	return slices.DeleteFunc(choices, func(c chat.Choice) bool { return !hasPrefix(c.Value, r.normalize(option, begun)) })
}

func hasPrefix(s, typed string) bool { return strings.HasPrefix(s, strings.ToLower(typed)) }
