package match

import (
	"slices"
	"time"

	"gomokubot/game"
)

const (
	day = 24 * time.Hour
	// IdleLimit is how long a game against the AI waits for its player.
	IdleLimit = 30 * day
	// longClock is the shortest clock that gets a reminder.
	longClock = time.Hour
)

// What the clock does.
const (
	Remind      Verb = "remind"
	ExpireOffer Verb = "expire-offer"
	Expire      Verb = "expire"
)

func (m *Match) restartClock(now time.Time) {
	if m.IsTimed() && m.Phase == Playing {
		m.holdTimer(now)
		return
	}
	if m.InEvent() && m.Phase == Playing {
		m.holdMove(now)
		return
	}
	allowed := m.allowance()
	switch {
	case m.HasAI():
		allowed = IdleLimit
	case m.Phase == Challenged && (!m.IsOpen() || m.ByLink()): // its target may be asleep, however quick the game
		allowed = max(allowed, day)
	}
	m.Deadline, m.Reminded = time.Time{}, false
	if allowed > 0 && m.Phase != Over {
		m.Deadline = now.Add(allowed)
	}
}

// allowance is the time that a player starts with: for a move, or for the whole game.
func (m Match) allowance() time.Duration { return max(m.Clock, m.Timer.Control.Base) }

func (m Match) offerLife() time.Duration {
	if m.allowance() == 0 {
		return day
	}
	return min(m.allowance()/2, day)
}

// Due returns when Tick next has something to do, or the zero time.
func (m Match) Due() time.Time {
	due := m.Deadline
	if m.awaitsReminder() {
		due = m.Deadline.Add(-m.Clock / 5)
	}
	if offer := m.OfferDeadline; !offer.IsZero() && (due.IsZero() || offer.Before(due)) {
		return offer
	}
	return due
}

func (m Match) awaitsReminder() bool {
	return m.Phase == Playing && m.Clock >= longClock && !m.Reminded
}

func passed(deadline, now time.Time) bool { return !deadline.IsZero() && !now.Before(deadline) }

// Tick returns the match after one thing that time has brought about, and
// reports whether there was one.
func (m Match) Tick(now time.Time) (Match, bool) {
	switch {
	case passed(m.Deadline, now):
		m.Latest = Deed{Verb: Expire}
		m.runOut()
	case passed(m.OfferDeadline, now):
		m.Latest = Deed{Verb: ExpireOffer}
		m.dropOffer()
	case passed(m.Due(), now):
		m.Latest, m.Reminded = Deed{Verb: Remind}, true
	default:
		return m, false
	}
	return m.revised(now), true
}

func (m *Match) runOut() {
	switch {
	case m.Phase == Challenged:
		m.end(game.None, Expired)
	case m.IsTimed():
		m.flag()
	case m.Held:
		m.end(game.None, Unseen)
	case m.HasAI():
		m.end(game.None, PutAway)
	default:
		m.concede(m.Actor().Opponent(), TimedOut)
	}
}

// WouldBeVoid reports whether a game is too young for a result: the second
// of two people has had no turn, or the AI's opponent has placed no stone.
func (m Match) WouldBeVoid() bool {
	if m.Kind() == AgainstAI {
		return !m.hasPlaced(m.Host)
	}
	if m.Opening.HasSwaps() {
		return !m.hasActed(game.Black) || !m.hasActed(game.White)
	}
	done, _ := m.splitOpening()
	awaitsWhite := m.Step != "" && !slices.ContainsFunc(done, func(t Turn) bool { return t.by == game.White })
	return m.Kind() == BetweenPeople && (m.Game.Len() < 2 || awaitsWhite)
}

// concede ends a game that the board has not decided.
func (m *Match) concede(winner game.Color, reason Reason) {
	if m.WouldBeVoid() && !m.InEvent() {
		winner, reason = game.None, Void
	}
	m.end(winner, reason)
}

// Credit gives back the time between two moments, in which nobody could play.
// The part of it that came before the match's last change is not the players' loss.
func (m Match) Credit(from, to time.Time) Match {
	if from.Before(m.Updated) {
		from = m.Updated
	}
	if from.Before(m.Timer.Settled) {
		from = m.Timer.Settled
	}
	if m.IsTimed() && to.After(from) {
		m.Timer.Settled = to
	}
	for _, deadline := range []*time.Time{&m.Deadline, &m.OfferDeadline} {
		if !deadline.IsZero() {
			*deadline = deadline.Add(max(to.Sub(from), 0))
		}
	}
	return m
}
