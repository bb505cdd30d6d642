package record

import (
	"maps"
	"slices"
	"strings"

	"gomokubot/game"
)

// Note is something that reading a game had to assume or leave out.
type Note struct {
	Kind NoteKind
	// Text is what the file says, where that matters: short, printable, on one line.
	Text string
	// Rule is the one under which the game was read.
	Rule game.Rule
}

// NoteKind names a Note in a catalogue of translations.
type NoteKind string

const (
	ruleAssumed   NoteKind = "rule-assumed"
	ruleUnknown   NoteKind = "rule-unknown"
	ruleOverruled NoteKind = "rule-overruled"
	ruleKept      NoteKind = "rule-kept"
	foreignTag    NoteKind = "foreign-tag"
	setupOrdered  NoteKind = "setup"
	variations    NoteKind = "variations"
	lastPasses    NoteKind = "last-passes"
	wordsSkipped  NoteKind = "words"
	linesJoined   NoteKind = "joined"
	linesParted   NoteKind = "parted"
	openingSteps  NoteKind = "opening"
	forfeited     NoteKind = "forfeit"
	headerSkipped NoteKind = "header"
	fromPos       NoteKind = "pos"
	sizeAssumed   NoteKind = "size-assumed"
)

var noteWords = map[NoteKind]string{
	ruleAssumed:   "the record names no rule, so it was read as RULE: give the rule if it was another",
	ruleUnknown:   `"TEXT" names no known rule, so the game was read as RULE: give the rule if it was another`,
	ruleOverruled: `the record says "TEXT", but it was read as RULE, as you asked`,
	ruleKept:      `the record says "TEXT", so it was read as RULE and not under the rule that you gave`,
	foreignTag:    `"TEXT" belongs to another game, but the moves play as five in a row, so it was ignored`,
	setupOrdered:  "the setup stones have no order, so one was made up, with passes where a side has too few",
	variations:    "only the main line was read, without its variations",
	lastPasses:    "the passes at the end were left out",
	wordsSkipped:  `the text outside the game was skipped, from "TEXT"`,
	linesJoined:   "the lines were joined into one game: if each is a position of its own, end each with *",
	linesParted:   "each line was read as a game of its own: if they are one game, put it on one line",
	openingSteps:  "the opening's swaps and offers were left out, and only its stones kept",
	forfeited:     "the last move, TEXT, is on a taken point, so its player lost; the game stops before it",
	headerSkipped: "the C5 header, with the names and the result, was skipped",
	fromPos:       "the file was read as .pos: a count, then a byte for each move on a 15x15 board",
	sizeAssumed:   "the link names no size, so the board is TEXT: give the size if it was another",
}

// NoteKinds lists every NoteKind, so that a translation can be checked against it.
func NoteKinds() []NoteKind { return slices.Sorted(maps.Keys(noteWords)) }

// String returns the note in English.
func (n Note) String() string {
	return strings.NewReplacer("RULE", n.Rule.String(), "TEXT", n.Text).Replace(noteWords[n.Kind])
}
