package record

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"gomokubot/game"
)

var sgfColors = map[game.Color]string{game.Black: "B", game.White: "W"}

func readSGF(text string, d Defaults) iter.Seq2[Record, *Error] {
	return func(yield func(Record, *Error) bool) {
		for tree, err := range sgfTrees(text, d.Variations) {
			var r Record
			if err == nil {
				r, err = sgfGame(tree, d)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// sgfTags are the properties that a game has once.
type sgfTags map[string]property

func sgfGame(tree sgfTree, d Defaults) (Record, *Error) {
	var steps []property
	tags := sgfTags{}
	for _, p := range tree.line {
		switch p.name {
		case "B", "W", "AB", "AW", "AE", "PL":
			steps = append(steps, p)
		case "QPR", "QSLW": // Gomoku Quest's first stones, whose order is not documented
			return Record{}, refuse(Setup, 0, p.String())
		case "GM", "SZ", "RU", "RE", "KM", "HA":
			if earlier, ok := tags[p.name]; ok && earlier.plain() != p.plain() {
				return Record{}, refuse(Malformed, 0, p.String())
			}
			tags[p.name] = p
		}
	}
	t := transcript{ruleSource: omitted, size: d.Size}
	err := t.readTags(tags)
	t.skip(tree.around)
	if tree.branches && !d.Variations {
		t.note(variations, "")
	}
	foreign, isForeign := tags.foreign()
	if isForeign {
		t.note(foreignTag, foreign.String())
	}
	if err == nil {
		err = t.readSteps(steps, slices.Contains(tree.line, property{"AP", ownProgram}))
	}
	var r Record
	if err == nil {
		r, err = t.replay(d)
	}
	if isForeign && t.ruleSource != stated && tags.isOtherGame(r, err == nil) {
		return Record{}, refuse(OtherGame, 0, foreign.String())
	}
	if err == nil && d.Variations {
		r.sgf, r.setupMoves = tree.whole, r.Game.Len()-len(t.moves)
		if r.Foul != nil { // which Game stops before
			r.setupMoves++
		}
	}
	return r, err
}

func (p property) plain() string { return plain(p.value) }

func (t *transcript) readTags(tags sgfTags) *Error {
	if rule := tags["RU"]; rule.plain() != "" {
		t.nameRule(rule.value, stated)
	}
	result, _, _ := strings.Cut(tags["RE"].plain(), "+")
	t.noteResult(result)
	if value := tags["SZ"].plain(); value != "" {
		width, height, both := strings.Cut(value, ":")
		size, err := strconv.Atoi(width)
		if err != nil || both && width != height {
			return refuse(BoardSize, 0, strings.Replace(value, ":", "x", 1))
		}
		t.size = size
	}
	return nil
}

// readSteps reads the setup and then the moves.
func (t *transcript) readSteps(steps []property, keepPasses bool) *Error {
	var setup, moves []property
	for _, p := range steps {
		switch {
		case p.name == "B" || p.name == "W":
			moves = append(moves, p)
		case p.plain() == "":
		case moves == nil:
			setup = append(setup, p)
		case p.name != "PL":
			return refuse(Setup, 0, p.String())
		}
	}
	for !keepPasses && len(moves) > 0 && t.isPass(moves[len(moves)-1]) {
		moves = moves[:len(moves)-1]
		t.note(lastPasses, "")
	}
	if err := t.readSetup(setup, moves); err != nil {
		return err
	}
	return t.readMoves(moves)
}

func (t *transcript) readMoves(moves []property) *Error {
	turn := game.Black
	if t.setup != nil {
		turn = t.setup.turn
	}
	for i, p := range moves {
		switch xy := p.plain(); {
		case p.name != sgfColors[turn]:
			return refuse(OutOfTurn, i+1, p.String())
		case t.isPass(p):
			t.moves = append(t.moves, move{game.Pass, p.String()})
		case len(xy) != 2:
			return refuse(BadPoint, i+1, p.String())
		default:
			t.moves = append(t.moves, move{t.sgfPoint(xy), p.String()})
		}
		turn = turn.Opponent()
	}
	return nil
}

// isPass knows the old spelling "tt", which is a point on a board of 20 lines.
func (t *transcript) isPass(p property) bool {
	return p.plain() == "" || p.plain() == "tt" && t.size < 20
}

// sgfPoint reads two letters. Others give a point off the board.
func (t *transcript) sgfPoint(xy string) game.Point {
	return fromTop(int(xy[0])-'a', int(xy[1])-'a', t.size)
}
