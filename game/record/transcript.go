package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gomokubot/game"
)

// transcript is what a file says of one game, before the rules have judged it.
type transcript struct {
	rule       game.Rule
	ruleSource ruleSource
	ruleText   string // as the file has it
	size       int
	// setup comes before the moves.
	setup *position
	moves []move
	// hasResult says that the file gives a result: winner, or None for a draw.
	hasResult bool
	winner    game.Color
	// mayForfeit says that a last move onto a stone loses the game, as in a match between programs.
	mayForfeit bool
	notes      []Note
}

type move struct {
	point game.Point
	text  string // as the file has it
}

// fromTop returns the point that most formats count from 0 at the top left.
func fromTop(x, y, size int) game.Point { return game.Point{Col: x, Row: size - 1 - y} }

func (t *transcript) note(kind NoteKind, text string) {
	if !slices.ContainsFunc(t.notes, func(n Note) bool { return n.Kind == kind }) {
		t.notes = append(t.notes, Note{Kind: kind, Text: excerpt(text)})
	}
}

// skip notes the text around a game, if it has any words.
func (t *transcript) skip(text string) {
	if strings.ContainsFunc(text, unicode.IsLetter) {
		t.note(wordsSkipped, text)
	}
}

// replay plays the game under the first of its possible rules that allows it.
func (t transcript) replay(d Defaults) (r Record, err *Error) {
	for _, rule := range t.rules(d) {
		if r, err = t.replayUnder(rule); err == nil {
			break
		}
	}
	if err != nil {
		return Record{}, err
	}
	if kind, ok := t.ruleNote(r, d); ok {
		t.note(kind, t.ruleText)
	}
	if r.Forfeit != nil {
		t.note(forfeited, r.Forfeit.String())
	}
	for _, n := range t.notes {
		r.Notes = append(r.Notes, Note{n.Kind, n.Text, r.Game.Rule()})
	}
	// An unfinished board contradicts nothing: players resign and agree to draws.
	switch {
	case !t.hasResult:
	case r.Foul != nil:
		r.Contradicted = t.winner != r.Game.Turn().Opponent()
	case r.Game.Over():
		r.Contradicted = t.winner != r.Game.Winner()
	case r.Forfeit == nil:
		r.Stated = &t.winner
	}
	return r, nil
}

func (t transcript) replayUnder(rule game.Rule) (Record, *Error) {
	if t.size < game.MinSize || t.size > game.MaxSize {
		return Record{}, refuse(BoardSize, 0, fmt.Sprintf("%dx%[1]d", t.size))
	}
	points, unplayable := t.setup.asMoves(rule, t.size)
	if unplayable != nil {
		return Record{}, unplayable
	}
	before := len(points)
	for _, m := range t.moves {
		points = append(points, m.point)
	}
	g, err := game.New(rule, t.size, points...)
	if err == nil {
		return Record{Game: g}, nil
	}
	bad, ok := errors.AsType[game.MoveError](err)
	if !ok { // the Defaults have no real rule
		return Record{}, refuse(OtherGame, 0, rule.String())
	}
	g, _ = game.New(rule, t.size, points[:bad.Number-1]...) // These have just been played.
	n := bad.Number - before
	text, last, foul := t.moves[n-1].text, n == len(t.moves), errors.As(err, new(game.FoulError))
	switch {
	case foul && last:
		return Record{Game: g, Foul: &bad.Point}, nil
	case foul:
		return Record{}, refuse(AfterEnd, n+1, t.moves[n].text)
	case errors.Is(err, game.ErrOver):
		return Record{}, refuse(AfterEnd, n, text)
	case errors.Is(err, game.ErrOffBoard):
		return Record{}, refuse(BadPoint, n, text)
	case errors.Is(err, game.ErrOccupied) && last && t.mayForfeit:
		return Record{Game: g, Forfeit: &bad.Point}, nil
	case errors.Is(err, game.ErrOccupied):
		return Record{}, refuse(Taken, n, text)
	default: // more passes than points
		return Record{}, refuse(Malformed, 0, text)
	}
}

// noteResult takes a result as a list, PlayOK or SGF spells it. Others, such as "*" and "Void", say nothing.
func (t *transcript) noteResult(result string) {
	switch result {
	case "b", "black", "1-0", "1:0":
		t.hasResult, t.winner = true, game.Black
	case "w", "white", "0-1", "0:1":
		t.hasResult, t.winner = true, game.White
	case "0", "draw", "1/2-1/2", "1⁄2-1⁄2":
		t.hasResult, t.winner = true, game.None
	}
}
