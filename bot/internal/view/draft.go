package view

import (
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gomokubot/game"
	"gomokubot/game/match"
)

// Draft is what a set-up card has so far. It lives only in the card's controls, so there is nothing to store.
type Draft struct {
	Level string
	Rule  game.Rule
	Size  int
	// Color is one of Colors, or empty while the player has left it to the opponent's default.
	Color string
	// Opponent is TheAI, Anyone, or a user's id.
	Opponent string
	// Time is one of match.TimeControls. With none, the AI gets no clock, and a person the server's.
	Time match.TimeControl
	// Opening gives way to a free one if the rule or the size does not allow it.
	Opening match.Opening
}

// The opponents that are not one person.
const (
	TheAI  = "-"
	Anyone = "*"
)

// Colors are those that a player can ask for.
var Colors = []string{"black", "white", "random"}

// Field is the part of a Draft that a menu sets.
type Field string

// The fields that have menus.
const (
	NoField       Field = ""
	LevelField    Field = "l"
	RuleField     Field = "r"
	SizeField     Field = "s"
	OpponentField Field = "o"
	OpeningField  Field = "p"
)

// ChosenColor returns one of Colors: by default black against the AI, and otherwise random.
func (d Draft) ChosenColor() string {
	switch {
	case d.Color != "":
		return d.Color
	case d.Opponent == TheAI:
		return "black"
	default:
		return "random"
	}
}

// With returns the draft after a pick from a field's menu, and whether the menu has that choice.
func (d Draft) With(field Field, choice string, levels []string) (_ Draft, ok bool) {
	switch field {
	case LevelField:
		i := slices.IndexFunc(levels, func(name string) bool { return levelCode(name) == choice })
		if ok = i >= 0; ok {
			d.Level, d.Opponent = levels[i], TheAI
		}
	case RuleField:
		ok = d.Rule.UnmarshalText([]byte(choice)) == nil
	case SizeField:
		d.Size, _ = strconv.Atoi(choice)
		ok = game.MinSize <= d.Size && d.Size <= game.MaxSize
	case OpponentField:
		d.Opponent, ok = choice, choice != ""
	case OpeningField:
		d.Opening = match.Opening(choice)
		if ok = slices.Contains(match.Openings(), d.Opening); ok && !d.Opening.Allows(d.Rule) {
			d.Rule = game.Renju
		}
		d.Size = max(d.Size, d.Opening.MinSize())
	case NoField:
		ok = true
	}
	return d, ok
}

var shortName = regexp.MustCompile(`^\w{1,8}$`)

// levelCode stands for a level in a control, which has no room for a long name.
// Unlike a place in the list, it keeps its meaning when the host adds a level.
func levelCode(name string) string {
	if shortName.MatchString(name) {
		return name
	}
	return "~" + strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(name))), 36)
}

func clockCode(control match.TimeControl) string {
	if control.Base == 0 {
		return ""
	}
	return strconv.Itoa(int(control.Base.Minutes()))
}

// openingCode is a letter, or nothing for a free opening.
func openingCode(opening match.Opening) string {
	if i := slices.Index(match.Openings(), opening); i > 0 {
		return string(rune('a' + i))
	}
	return ""
}

// arg returns the Arg of a control that is about a field of the draft.
// The opening's letter follows the rule's number, and the clock's minutes the color's letter, since a control has few bytes.
func (d Draft) arg(field Field) string {
	return strings.Join([]string{
		string(field), levelCode(d.Level), strconv.Itoa(int(d.Rule)) + openingCode(d.Opening), strconv.Itoa(d.Size),
		d.Color[:min(len(d.Color), 1)] + clockCode(d.Time), d.Opponent,
	}, ".")
}

// DraftOf reads a control of a set-up card. It fails if the card's level is no longer on offer.
func DraftOf(pressed Control, levels []string) (d Draft, field Field, ok bool) {
	parts := strings.SplitN(pressed.Arg, ".", 6)
	if len(parts) < 6 {
		return d, field, false
	}
	number := strings.TrimRightFunc(parts[2], unicode.IsLetter)
	rule, _ := strconv.Atoi(number)
	for _, opening := range match.Openings()[1:] {
		if number+openingCode(opening) == parts[2] {
			d.Opening = opening
		}
	}
	d, hasLevel := d.With(LevelField, parts[1], levels)
	d, hasRule := d.With(RuleField, game.Rule(rule).String(), nil)
	d, hasSize := d.With(SizeField, parts[3], nil)
	d, hasOpponent := d.With(OpponentField, parts[5], nil)
	letter := strings.TrimRight(parts[4], "0123456789")
	if i := slices.IndexFunc(Colors, func(color string) bool { return color[:1] == letter }); i >= 0 {
		d.Color = Colors[i]
	}
	for _, control := range match.TimeControls() {
		if letter+clockCode(control) == parts[4] {
			d.Time = control
		}
	}
	field = Field(parts[0])
	return d, field, hasLevel && hasRule && hasSize && hasOpponent && d.arg(field) == pressed.Arg
}
