package match

import (
	"fmt"
	"slices"
	"time"

	"gomokubot/game"
)

// TimeControl is a clock for the whole game: each player's time, and what a move adds to it. The zero value is none.
type TimeControl struct {
	Base      time.Duration `json:"base"`
	Increment time.Duration `json:"increment,omitzero"`
}

// TimeControls lists the usual ones, the quickest first.
func TimeControls() []TimeControl {
	return []TimeControl{
		{3 * time.Minute, 2 * time.Second}, {5 * time.Minute, 3 * time.Second}, {10 * time.Minute, 5 * time.Second},
		{15 * time.Minute, 3 * time.Second}, {30 * time.Minute, 5 * time.Second},
	}
}

// TimeControlNamed returns the one of TimeControls whose String is name.
func TimeControlNamed(name string) (_ TimeControl, found bool) {
	for _, control := range TimeControls() {
		if control.String() == name {
			return control, true
		}
	}
	return TimeControl{}, false
}

// String returns minutes and seconds, as in "10+5".
func (c TimeControl) String() string {
	return fmt.Sprintf("%g+%g", c.Base.Minutes(), c.Increment.Seconds())
}

// UnseenLimit is how long a timed game between people waits for its position to be shown to the player to move.
const UnseenLimit = time.Hour

// Unseen is a timed game, or a Held one, that has reached UnseenLimit. It has no result.
const Unseen Reason = "unseen"

// Timer is how a TimeControl stands in a match. Read it with Match.TimeLeft.
type Timer struct {
	Control TimeControl `json:"control"`
	// Host and Guest are the time that each had when the position arose. They are not by color, which an opening can swap.
	Host  time.Duration `json:"host"`
	Guest time.Duration `json:"guest"`
	// Running is set once the player to move could see the position. Their time then ends at Match.Deadline.
	Running bool `json:"running,omitzero"`
	// Settled is the moment before which no outage is owed to the players.
	Settled time.Time `json:"settled,omitzero"`
	// Furthest is the most moves and offered fifths that the match has had. Those made again after an undo earn nothing.
	Furthest int `json:"furthest,omitzero"`
}

// IsTimed reports whether the match has a clock for the whole game.
func (m Match) IsTimed() bool { return m.Timer.Control.Base > 0 }

func (m *Match) timeOf(side game.Color) *time.Duration {
	if side == m.Host {
		return &m.Timer.Host
	}
	return &m.Timer.Guest
}

// TimeLeft returns what is on a side's clock in a timed match.
func (m Match) TimeLeft(side game.Color, now time.Time) time.Duration {
	left := *m.timeOf(side)
	if m.Timer.Running && side == m.Actor() {
		return max(min(left, m.Deadline.Sub(now)), 0)
	}
	return left
}

// AwaitsSight reports whether a person is to move whose clock has yet to be started by Seen.
// The AI's clock never runs: it is charged Action.Took, so that waiting for a CPU costs it nothing.
func (m Match) AwaitsSight() bool {
	return (m.Held || m.IsTimed() && !m.Timer.Running) && m.ToMove().User != ""
}

// Seen starts the clock of the player to move, who can now see a position. It reports
// whether that changed anything. The Revision stays, since a clock that starts is no news.
func (m Match) Seen(position uint32, now time.Time) (Match, bool) {
	if !m.AwaitsSight() || position != m.Position {
		return m, false
	}
	if m.Held {
		return m.AsShown(now), true
	}
	m.Timer.Running, m.Timer.Settled, m.Deadline = true, now, now.Add(*m.timeOf(m.Actor()))
	return m, true
}

// holdTimer stops the clocks until the position is Seen.
func (m *Match) holdTimer(now time.Time) {
	m.Timer.Running, m.Deadline = false, now.Add(UnseenLimit)
	if m.HasAI() {
		m.Deadline = now.Add(IdleLimit)
	}
}

// keepTime brings the timer up to date with an action in a game, which was as before until then.
func (m *Match) keepTime(before Match, a Action, now time.Time) {
	if m.Phase == Playing && m.Position == before.Position {
		return
	}
	mover := before.Actor()
	if m.Host != before.Host {
		mover = mover.Opponent()
	}
	left := m.timeOf(mover)
	*left = max(before.TimeLeft(before.Actor(), now)-a.Took, 0)

	progress := m.Game.Len() + len(m.Fifths)
	if m.Floor > before.Floor { // no undo reaches back from here, so offers that were taken back no longer count
		m.Timer.Furthest = progress - 1
	}
	isNew := progress > m.Timer.Furthest || slices.Contains(choices, a.Verb) && a.Verb != OfferTen // which an undo takes back
	m.Timer.Furthest = max(m.Timer.Furthest, progress)
	switch handedOver := m.Actor() != mover; {
	case m.Phase == Over:
		m.Timer.Running = false
	case handedOver && isNew:
		*left += m.Timer.Control.Increment
		m.holdTimer(now)
	case handedOver || isNew || a.By != before.ToMove():
		m.holdTimer(now)
	default: // a player who takes back their own stones, or places them again, cannot stop their clock by it
	}
}

// flag ends a timed game whose Deadline has passed.
func (m *Match) flag() {
	switch {
	case m.Timer.Running:
		*m.timeOf(m.Actor()), m.Timer.Running = 0, false
		m.concede(m.Actor().Opponent(), TimedOut)
	case m.HasAI():
		m.end(game.None, PutAway)
	default:
		m.end(game.None, Unseen)
	}
}
