package view

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

var (
	pointName = regexp.MustCompile(`\pL ?\d+`)
	pointList = regexp.MustCompile(`^[^\pL\d]*(\pL ?\d+[^\pL\d]*){2,}$`)
)

// TypedPoints splits a line that names several points, such as "f6 f7" or "f6f7". It returns any other line whole.
func TypedPoints(line string) []string {
	if plain := norm.NFKC.String(line); pointList.MatchString(plain) {
		return pointName.FindAllString(plain, -1)
	}
	return []string{line}
}

// plainWord writes some words as a verb is written.
func plainWord(typed string) string {
	return strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(typed))), "-")
}

// TypedChoice returns the choice of an opening that a line names, if any: by its verb,
// by its button's label or by the color that it takes. A number is a declaration.
func (v View) TypedChoice(line string) (_ match.Verb, count int) {
	word := plainWord(line)
	if count, err := strconv.Atoi(word); err == nil {
		return match.Declare, count
	}
	if strings.ContainsAny(word, "0123456789") { // as nearly every move does
		return "", 0
	}
	for _, verb := range match.Choices() {
		if verb == match.Declare {
			continue
		}
		names := []string{string(verb), plainWord(v.String("button."+string(verb), nil))}
		if color := verb.Takes(); color != game.None {
			names = append(names, color.String(), plainWord(v.String("color."+color.String(), nil)))
		}
		if slices.Contains(names, word) {
			return verb, 0
		}
	}
	return "", 0
}

// IsTypedChoice reports whether a line is a choice in any language, or a number that could be declared.
func IsTypedChoice(line string) bool {
	return slices.ContainsFunc(text.Languages(), func(language string) bool {
		verb, count := New("", language).TypedChoice(line)
		return verb != "" && (verb != match.Declare || 1 <= count && count <= match.MaxDeclared)
	})
}
