// Package typed reads and completes a command in a line of text, for platforms that leave that to the bot.
package typed

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// Reader reads options for one requester.
type Reader struct {
	Printer text.Printer
	// Users and Channels hold ids by the words, in lower case, that name them.
	Users, Channels map[string]string
}

var (
	// labelled is "size:9", "size = 9" or "size 9", up to the value.
	labelled = regexp.MustCompile(`^([a-zA-Z-]{2,})(?:\s*[:=]\s*|\s+)`)
	// passage is the start of a move list or a record.
	passage = regexp.MustCompile("^(?i:\\pL\\d|1[.)]|[(`]|piskvorky|https?://)")
	word    = regexp.MustCompile(`^\S*`)
	// square is a board's size as "9x9". The second x is Cyrillic.
	square = regexp.MustCompile(`^(\d+)[xх×*](\d+)$`)
)

// otherNames holds what the bot's own messages call an option.
var otherNames = map[string]string{"difficulty": "level"}

// booleans holds a BooleanOption's values by the words for them.
var booleans = map[string]string{"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}

// Options takes name:value, or a value alone if it fits an option, in any order, case and width.
// A name or a value may be the command table's word or the platform's own, and a value one of nativeWords.
// A BooleanOption's name alone means true.
// If the line cannot be read, the complaint lists what the command takes.
func (r Reader) Options(command chat.Command, line string) (_ map[string]string, complaint chat.Text) {
	options := map[string]string{}
	for rest := strings.TrimSpace(width.Fold.String(line)); rest != ""; rest = strings.TrimSpace(rest) {
		candidates := slices.DeleteFunc(slices.Clone(command.Options), func(o chat.Option) bool { _, given := options[o.Name]; return given })
		if name, after, ok := flag(candidates, rest); ok {
			options[name], rest = "true", after
			continue
		}
		if next := word.FindString(rest); saysCasual(candidates, next) {
			options["rated"], rest = "false", rest[len(next):]
			continue
		}
		named, after, isNamed := r.label(command, rest)
		if isNamed {
			candidates, rest = []chat.Option{named}, after
		}
		// A passage that is a command's only option needs no name, however it begins.
		isNamed = isNamed || len(command.Options) == 1 && command.Options[0].Kind == chat.PassageOption
		next := word.FindString(rest)
		i := slices.IndexFunc(candidates, func(o chat.Option) bool {
			return r.fits(o, next, isNamed) || o.Name == timeOption && next != "" && !r.endsTime(command, rest)
		})
		if i < 0 {
			name, value, read := nativeChoice(candidates, rest)
			if read == "" && isNamed && named.Completes && next != "" { // the core knows more spellings than it lists
				name, value, read = named.Name, strings.ToLower(next), next
			}
			if read == "" {
				return nil, r.explain(command, next)
			}
			options[name], rest = value, rest[len(read):]
			continue
		}
		option, value := candidates[i], r.normalize(candidates[i], next)
		switch ids := r.ids(option); {
		case option.Name == timeOption:
			next = rest[:r.timeEnd(command, rest)]
			value = strings.TrimSpace(next)
		case option.Kind == chat.PassageOption || option.Required && option.Completes:
			next = rest[:r.passageEnd(command, rest)]
			value = strings.TrimSpace(next)
		case ids != nil:
			value = ids[value]
		}
		options[option.Name], rest = value, rest[len(next):]
	}
	return options, nil
}

// flag returns the BooleanOption whose name starts the text with no value after it, and what follows the name.
func flag(options []chat.Option, rest string) (name, after string, ok bool) {
	name = strings.ToLower(word.FindString(rest))
	after = strings.TrimSpace(rest[len(word.FindString(rest)):])
	hasValue := strings.IndexAny(after, ":=") == 0 || booleans[strings.ToLower(word.FindString(after))] != ""
	return name, after, !hasValue && slices.ContainsFunc(options, func(o chat.Option) bool { return o.Kind == chat.BooleanOption && o.Name == name })
}

// saysCasual reports whether a word stands for rated:false. A host's level of that name comes first.
func saysCasual(options []chat.Option, word string) bool {
	word = strings.ToLower(word)
	return (word == "casual" || word == "unrated") && slices.ContainsFunc(options, func(o chat.Option) bool { return o.Name == "rated" }) &&
		!slices.ContainsFunc(options, func(o chat.Option) bool {
			return slices.ContainsFunc(o.Choices, func(c chat.Choice) bool { return c.Value == word })
		})
}

// label returns the option whose name starts the text, and what follows the name.
func (r Reader) label(command chat.Command, rest string) (_ chat.Option, after string, ok bool) {
	m := labelled.FindStringSubmatch(rest)
	for _, option := range command.Options {
		names := []string{option.Name, r.Printer.Word(option.Name), otherNames[option.Name]}
		if m != nil && slices.Contains(names, strings.ToLower(m[1])) {
			return option, rest[len(m[0]):], true
		}
	}
	return chat.Option{}, rest, false
}

var laterLabel = regexp.MustCompile(`\s([a-zA-Z-]{2,})[:=]`)

// passageEnd returns where text with spaces in it gives way to another option.
func (r Reader) passageEnd(command chat.Command, rest string) int {
	for _, at := range laterLabel.FindAllStringSubmatchIndex(rest, -1) {
		if _, _, ok := r.label(command, rest[at[2]:]); ok {
			return at[0]
		}
	}
	return len(rest)
}

func (r Reader) fits(option chat.Option, value string, named bool) bool {
	n, err := strconv.Atoi(strings.TrimPrefix(r.normalize(option, value), "#"))
	switch {
	case value == "" || option.Kind == chat.FileOption:
		return false
	case option.Kind == chat.IntegerOption:
		return err == nil && option.Min <= n && n <= option.Max
	case option.Name == timeOption:
		return named
	case option.Kind == chat.PassageOption:
		return named || passage.MatchString(value)
	case option.Kind == chat.BooleanOption:
		return named && booleans[strings.ToLower(value)] != ""
	case option.Completes && len(option.Choices) == 0:
		return named || option.Required || err == nil
	default:
		return slices.Contains(r.words(option), r.normalize(option, value))
	}
}

// normalize spells a value as the option's words do: in lower case, and with an @ only if they have it.
func (r Reader) normalize(option chat.Option, value string) string {
	value = strings.ToLower(value)
	if sides := square.FindStringSubmatch(value); option.Name == "size" && sides != nil && sides[1] == sides[2] {
		return sides[1]
	}
	if meant, ok := booleans[value]; ok && option.Kind == chat.BooleanOption {
		return meant
	}
	if _, listed := r.Users[value]; option.Kind == chat.UserOption && !listed {
		return strings.TrimPrefix(value, "@")
	}
	for _, choice := range option.Choices {
		if r.Printer.Word(choice.Value) == value {
			return choice.Value
		}
	}
	return value
}

func (r Reader) ids(option chat.Option) map[string]string {
	return map[chat.OptionKind]map[string]string{chat.UserOption: r.Users, chat.ChannelOption: r.Channels}[option.Kind]
}

func (r Reader) words(option chat.Option) []string {
	if option.Kind == chat.BooleanOption {
		return []string{"true", "false"}
	}
	words := slices.Sorted(maps.Keys(r.ids(option)))
	for _, choice := range option.Choices {
		words = append(words, choice.Value)
	}
	return words
}

func (r Reader) explain(command chat.Command, unread string) chat.Text {
	args := text.Args{"Word": text.Excerpt(unread), "Command": chat.Text{{Format: chat.CommandName, Value: command.Name}}}
	if len(command.Options) == 0 {
		return r.Printer.Text("typed.no-options", args)
	}
	var list strings.Builder
	for _, o := range command.Options {
		name, words := r.Printer.Word(o.Name), r.words(o)
		if name == "" {
			continue
		}
		for i, word := range words {
			words[i] = r.Printer.Word(word)
		}
		values := strings.Join(words, ", ")
		if o.Kind == chat.IntegerOption {
			values = r.Printer.String("refusal.range", text.Args{"Min": o.Min, "Max": o.Max})
		} else if values == "" || o.Kind == chat.UserOption { // a list of users would ping them
			values = o.Description
		}
		fmt.Fprintf(&list, "\n  %s: %s", name, values)
	}
	args["Options"] = list.String()
	return r.Printer.Text("typed.unknown-value", args)
}
