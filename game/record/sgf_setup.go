package record

import (
	"errors"
	"slices"
	"strings"

	"gomokubot/game"
)

// position is stones without an order, and the side to move.
type position struct {
	stones map[game.Color][]game.Point
	turn   game.Color
	text   string // its first tag
}

var (
	setupColors = map[string]game.Color{"AB": game.Black, "AW": game.White, "AE": game.None}
	sgfSides    = map[string]game.Color{"b": game.Black, "1": game.Black, "w": game.White, "2": game.White}
)

// readSetup reads AB, AW, AE and PL. The side to move is that of the first move, or else PL's, or else the one with fewer stones.
func (t *transcript) readSetup(setup, moves []property) *Error {
	if setup == nil || t.size < game.MinSize || t.size > game.MaxSize { // such a size is refused later
		return nil
	}
	pos := position{stones: map[game.Color][]game.Point{}, text: setup[0].String()}
	var board [game.MaxSize][game.MaxSize]game.Color
	for _, p := range setup {
		if p.name == "PL" {
			pos.turn = sgfSides[p.plain()]
			continue
		}
		from, to, ok := t.rectangle(p.plain())
		if !ok {
			return refuse(Setup, 0, p.String())
		}
		color := setupColors[p.name]
		for col := from.Col; col <= to.Col; col++ {
			for row := to.Row; row <= from.Row; row++ {
				board[col][row] = color
			}
		}
	}
	for col := range t.size {
		for row, color := range board[col] {
			if color != game.None {
				pos.stones[color] = append(pos.stones[color], game.Point{Col: col, Row: row})
			}
		}
	}
	switch {
	case len(pos.stones) == 0 && pos.turn != game.White:
		return nil
	case len(moves) > 0:
		pos.turn = sgfSides[strings.ToLower(moves[0].name)]
	case pos.turn != game.None:
	case len(pos.stones[game.Black]) > len(pos.stones[game.White]):
		pos.turn = game.White
	default:
		pos.turn = game.Black
	}
	t.setup = &pos
	t.note(setupOrdered, "")
	return nil
}

// rectangle reads a point, or the top left and bottom right of several, as in "aa:cc".
func (t *transcript) rectangle(value string) (from, to game.Point, ok bool) {
	first, last, both := strings.Cut(value, ":")
	if !both {
		last = first
	}
	if len(first) != 2 || len(last) != 2 {
		return from, to, false
	}
	from, to = t.sgfPoint(first), t.sgfPoint(last)
	return from, to, 0 <= from.Col && from.Col <= to.Col && to.Col < t.size && 0 <= to.Row && to.Row <= from.Row && from.Row < t.size
}

// asMoves returns legal moves that lead to the position, which may be nil.
func (pos *position) asMoves(rule game.Rule, size int) ([]game.Point, *Error) {
	if pos == nil {
		return nil, nil
	}
	// Each try mends one stone, and a real position needs few.
	const tries = 16
	for range tries {
		moves := pos.alternate()
		_, err := game.New(rule, size, moves...)
		bad, ok := errors.AsType[game.MoveError](err)
		if !ok {
			return moves, nil
		}
		if !pos.reorder(moves, bad) {
			break
		}
	}
	return nil, refuse(Setup, 0, pos.text)
}

// reorder puts a forbidden stone first, before the lines that it joins, and one that ends the game last.
func (pos *position) reorder(moves []game.Point, bad game.MoveError) bool {
	i, ended := bad.Number-1, errors.Is(bad.Err, game.ErrOver)
	if ended {
		i--
	}
	stones := pos.stones[game.Black+game.Color(i%2)]
	at := slices.Index(stones, moves[i])
	switch {
	case at < 0, ended && at == len(stones)-1:
		return false
	case ended:
		copy(stones[at:], stones[at+1:])
		stones[len(stones)-1] = moves[i]
	default:
		copy(stones[1:], stones[:at])
		stones[0] = moves[i]
	}
	return true
}

// alternate has the side with too few stones pass first, so that a five can be the last move.
func (pos *position) alternate() []game.Point {
	black, white := pos.stones[game.Black], pos.stones[game.White]
	count := 2 * max(len(black), len(white))
	if pos.turn == game.White {
		count = 2*max(len(black)-1, len(white)) + 1
	}
	moves := slices.Repeat([]game.Point{game.Pass}, count)
	for i, p := range black {
		moves[2*((count+1)/2-len(black)+i)] = p
	}
	for i, p := range white {
		moves[2*(count/2-len(white)+i)+1] = p
	}
	return moves
}
