package match

import (
	"slices"

	"gomokubot/game"
)

// HasSwaps reports whether the players hold colors from the start, and may exchange them in the opening.
func (o Opening) HasSwaps() bool {
	return slices.ContainsFunc(openings[o].turns, func(t Turn) bool { return slices.Contains(t.Instead, SwapColors) })
}

// JustSwapped reports whether the colors were exchanged after the last stone.
func (m Match) JustSwapped() bool { return slices.Contains(m.Swaps, m.Game.Len()) }

func (m *Match) swapColors() error {
	turn := m.Turn()
	switch {
	case m.JustSwapped():
		return SwapBack
	case !slices.Contains(turn.Instead, SwapColors):
		return NoSwapNow
	case turn.settles:
		m.Step = ""
	}
	m.swapSeats()
	m.Swapped, m.Latest.By = !m.Swapped, m.Latest.By.Opponent()
	m.Swaps = append(slices.Clip(m.Swaps), m.Game.Len())
	return nil
}

// hasActed reports whether a side's player has placed a stone or swapped, in an opening that HasSwaps.
func (m Match) hasActed(side game.Color) bool {
	if began := (side == game.Black) != m.Swapped; began {
		return m.Game.Len() > 0
	}
	turns := openings[m.Opening].turns
	firstReply := turns[slices.IndexFunc(turns, func(t Turn) bool { return t.by == game.White })]
	return len(m.Swaps) > 0 || m.Game.Len() >= firstReply.Until
}
