package match

import (
	"slices"

	"gomokubot/game"
)

const (
	// MaxDeclared is the most fifths that white can ask for.
	MaxDeclared = 8
	// TenFifths is how many OfferTen promises.
	TenFifths = 10
)

func (m *Match) declare(count int) error {
	switch {
	case m.Turn().Task != Declaring:
		return NoDeclaring
	case count < 1 || count > MaxDeclared:
		return BadCount
	}
	m.Declared = count
	m.nextStep()
	return nil
}

func (m *Match) offerTen() error {
	_, ahead := m.splitOpening()
	switch {
	case len(ahead) == 0 || !slices.Contains(ahead[0].Instead, OfferTen):
		return NoTenNow
	case m.JustSwapped():
		return TenAfterSwap
	}
	m.Declared = TenFifths
	m.Step = ahead[slices.IndexFunc(ahead, func(t Turn) bool { return t.Task == Offering })].Step
	return nil
}

// offerFifth adds a point that the turn allows.
func (m *Match) offerFifth(p game.Point) {
	m.Fifths = append(slices.Clip(m.Fifths), p)
	if len(m.Fifths) == m.Declared {
		m.nextStep()
	}
	m.setGame(m.Game)
}

// MayUndoOffer reports whether black, while offering, can take back its last fifth, or else its OfferTen.
func (m Match) MayUndoOffer() bool {
	return len(m.Fifths) < m.Declared && (len(m.Fifths) > 0 || m.Declared == TenFifths)
}

func (m *Match) undoOffer() {
	if len(m.Fifths) > 0 {
		m.Fifths = m.Fifths[:len(m.Fifths)-1]
		return
	}
	turns := openings[m.Opening].turns
	m.Step, m.Declared = turns[slices.IndexFunc(turns, func(t Turn) bool { return slices.Contains(t.Instead, OfferTen) })].Step, 0
}

// OpenFifths returns the fifths that are on offer, until white has kept one.
func (m Match) OpenFifths() []game.Point {
	if m.Step == "" {
		return nil
	}
	return m.Fifths
}

// mirrors are the reflections and the half turn, as matrices. No quarter turn maps a pair of stones onto itself.
var mirrors = [...][2][2]int{
	{{-1, 0}, {0, 1}}, {{1, 0}, {0, -1}}, {{0, 1}, {1, 0}}, {{0, -1}, {-1, 0}}, {{-1, 0}, {0, -1}},
}

// Twin returns the first of some offered fifths that makes the same shape as p with a game's four stones.
// The mirrors go through the stones' center, not the board's, and the order of the moves does not matter.
func Twin(g game.Game, offered []game.Point, p game.Point) (game.Point, bool) {
	stones := g.Moves()
	var sum game.Point
	for _, stone := range stones {
		sum.Col, sum.Row = sum.Col+stone.Col, sum.Row+stone.Row
	}
	// Scaled by the number of stones, an offset from their center is whole.
	offset := func(p game.Point) [2]int { return [2]int{len(stones)*p.Col - sum.Col, len(stones)*p.Row - sum.Row} }
	maps := func(mirror [2][2]int, from, to game.Point) bool {
		o := offset(from)
		return offset(to) == [2]int{mirror[0][0]*o[0] + mirror[0][1]*o[1], mirror[1][0]*o[0] + mirror[1][1]*o[1]}
	}
	keepsStones := func(mirror [2][2]int) bool {
		return !slices.ContainsFunc(stones, func(from game.Point) bool {
			return !slices.ContainsFunc(stones, func(to game.Point) bool { return maps(mirror, from, to) && g.At(from) == g.At(to) })
		})
	}
	for _, other := range offered {
		for _, mirror := range mirrors {
			if maps(mirror, p, other) && keepsStones(mirror) {
				return other, true
			}
		}
	}
	return game.Point{}, false
}
