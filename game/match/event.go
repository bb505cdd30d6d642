package match

import (
	"time"

	"gomokubot/game"
)

// Event is the tournament to which a game belongs. Such a game needs no challenge, and has a result however early it ends.
type Event struct {
	ID uint64 `json:"id"`
	// Name is empty unless the organiser gave one.
	Name  string `json:"name,omitempty"`
	Round int    `json:"round"`
	// Replay counts the drawn games before this one between the same two in a knockout.
	Replay int `json:"replay,omitzero"`
}

// Overruled is a tournament's game that its organiser has ended. It has no result of its own.
const Overruled Reason = "overruled"

// NoRematch refuses to repeat a tournament's game, since the players' seats are needed for the next round.
const NoRematch Refusal = "no-rematch"

// shortestFirstTurn is the least that a clock for each move gives a player to come to a tournament's game.
const shortestFirstTurn = 5 * time.Minute

// InEvent reports whether the match is a tournament's.
func (m Match) InEvent() bool { return m.Event.ID != 0 }

// IsNoShow reports whether a tournament's game was lost on time by a player who had not finished their first turn.
func (m Match) IsNoShow() bool { return m.Outcome.Reason == TimedOut && m.isWalkover() }

// isWalkover is a result that counts in the tournament, but is too early for the players' records.
func (m Match) isWalkover() bool { return m.InEvent() && m.WouldBeVoid() }

// Overrule returns a tournament's game ended.
func (m Match) Overrule(now time.Time) Match {
	if m.Timer.Running {
		*m.timeOf(m.Actor()) = m.TimeLeft(m.Actor(), now)
		m.Timer.Running = false
	}
	m.Latest = Deed{Verb: Abort}
	m.end(game.None, Overruled)
	return m.revised(now)
}

// holdMove keeps a move's clock from running until the position is Seen, since many boards share one channel's rate limit.
func (m *Match) holdMove(now time.Time) {
	m.Held, m.Reminded, m.Deadline = true, false, now.Add(max(m.Clock, UnseenLimit))
}

// AsShown returns the match with the deadline that a Held move has if its board is shown now.
func (m Match) AsShown(now time.Time) Match {
	if !m.Held {
		return m
	}
	m.Held, m.Deadline = false, now.Add(m.Clock)
	if m.WouldBeVoid() {
		m.Deadline = now.Add(max(m.Clock, shortestFirstTurn))
	}
	return m
}
