package match

import (
	"time"

	"gomokubot/game"
)

// MayUndoLoss reports whether the match is a loss to the AI's five in a row, with a move of the player's to take back.
func (m Match) MayUndoLoss() bool {
	loser := m.Outcome.Winner.Opponent()
	return m.Outcome.Reason == Five && m.Player(m.Outcome.Winner).IsAI() && m.Player(loser).User != "" && m.UndoLength(loser) > 0
}

// UndoLoss returns the match in play again, and assisted, before the player's last move. It is the one way
// out of Over, and stands apart from Apply because whoever keeps records must also take the loss out of them.
func (m Match) UndoLoss(a Action, now time.Time) (Match, error) {
	side := m.Side(a.By)
	switch {
	case side == game.None:
		return m, Onlooker
	case m.Phase != Over || a.Position != 0 && a.Position != m.Position:
		return m, Stale
	case !m.MayUndoLoss() || a.By.IsAI():
		return m, Finished
	}
	m.Phase, m.Outcome, m.Eased = Playing, Outcome{}, nil
	m.Assisted, m.Latest = true, Deed{Undo, side}
	m.setGame(m.Game.Undo(m.UndoLength(side)))
	m.restartClock(now)
	return m.revised(now), nil
}
