package service

import (
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// longestPatience is how long a player who is present has to answer before they are called.
	longestPatience = 45 * time.Second
	// longestPresence is how long after they last acted a player is taken to be present.
	longestPresence = 5 * time.Minute
	// scramble is so little time on a game's clock that a call would only move the board under its player's finger.
	scramble = 30 * time.Second
	// pagePace is the least time between two boards that follow a page: Telegram allows a group 20 messages a minute.
	pagePace = 3 * time.Second
)

// paceIn returns pagePace while a match is being played on its page, and otherwise zero.
func paceIn(s delivery.Situation) time.Duration {
	if s.Now.Sub(s.Display.PageActed) < longestPresence {
		return pagePace
	}
	return 0
}

// manner says how a match's board is shown, and whom it calls.
func manner(m match.Match, s delivery.Situation) delivery.Manner {
	lapsed := m.Latest.Verb == match.ExpireOffer || m.Outcome.Reason == match.Expired || m.Outcome.Reason == match.PutAway
	manner := delivery.Manner{
		AnswerInPlace:   true,
		AnnounceInPlace: m.Kind() == match.Exhibition || lapsed && s.Unseen == 1, // nobody need act
		AnnouncePing:    whomToPing(m, s),
		Muted:           m.Latest.Verb == match.Remind && (s.Callee.Reminders == view.Off || s.Display.AnswersOnly),
	}
	if m.Latest.Verb == match.Remind && s.Callee.Reminders == view.ByDM {
		manner.Direct = func(v view.View, display storage.Display) chat.Message { return v.Reminder(m, display) }
	}
	manner.Pace = paceIn(s)
	followsPage := manner.Pace > 0
	if followsPage && m.Kind() == match.AgainstAI {
		manner.AnnounceInPlace, manner.AnnouncePing = true, ""
	}
	if m.Kind() != match.BetweenPeople {
		return manner
	}
	if m.InEvent() && m.Phase == match.Playing && s.Display.Revision == 0 { // to join was to ask for this call, whatever one's pings
		manner.AnnouncePing, manner.AnnouncePingToo = m.ToMove().User, m.Player(m.Actor().Opponent()).User
		manner.AnswerPing = manner.AnnouncePing
		return manner
	}
	manner.AnnounceInPlace = manner.AnnounceInPlace || m.Outcome.Reason == match.Overruled
	manner.Patience = patience(m.AsShown(s.Now), s.Now)
	if s.Callee.Pings != view.Off {
		manner.CallPing = calleeOf(m)
	}
	if s.Unseen == 0 || m.Latest.Verb == match.Withdraw {
		return manner
	}
	manner.AnswerInPlace, manner.CallLater = quietly(m, s)
	if manner.CallLater {
		manner.AnnouncePing = ""
	}
	manner.AnswerPing = manner.AnnouncePing
	manner.AnnounceInPlace = manner.AnnounceInPlace || followsPage && manner.AnswerInPlace
	return manner
}

// quietly reports whether news in a game between people needs no new message, and whether its ping can wait.
func quietly(m match.Match, s delivery.Situation) (inPlace, callLater bool) {
	by := m.Latest.By
	if !s.CanCallLater || !m.Started() || by == game.None {
		return false, false
	}
	watched := s.Now.Sub(*lastActed(m, &s.Display, by.Opponent())) < presentFor(m)
	// A player who is still to move will soon have more news, and one ping does for both.
	goesOn := m.Phase == match.Playing && by == m.Actor()
	inPlace = watched && m.Latest.Verb != match.Accept || goesOn && (m.Latest.Verb == match.Move || m.Turn().Task == match.Offering)
	return inPlace, m.Phase == match.Playing && (watched || goesOn)
}

// calleeOf returns the person, if any, who is to act: on a challenge, on an offer, or else on the board.
func calleeOf(m match.Match) string {
	switch {
	case m.Phase == match.Challenged:
		return m.Guest().User
	case m.Offer.Verb != "" && m.Latest.Verb != match.Remind:
		return m.Player(m.Offer.By.Opponent()).User
	default:
		return m.ToMove().User
	}
}

// whomToPing returns the callee, unless they know already or want no ping.
func whomToPing(m match.Match, s delivery.Situation) string {
	callee := calleeOf(m)
	ownDeed := m.Latest.By != game.None && m.Player(m.Latest.By).User == callee && m.Latest.Verb != match.Accept
	switch {
	case m.Latest.Verb == match.Remind && s.Callee.Reminders != view.Off:
		return callee
	case s.Callee.Pings == view.Off, s.Unseen == 1 && (ownDeed || m.Latest.Verb == match.ExpireOffer):
		return ""
	default:
		return callee
	}
}

// patience leaves a player who is called at least half of the time that they have now.
func patience(m match.Match, now time.Time) time.Duration {
	wait := longestPatience
	if m.IsTimed() && m.Phase == match.Playing {
		left := m.TimeLeft(m.Actor(), now)
		if left < scramble {
			return wait // which the turn does not outlast
		}
		m.Deadline = now.Add(left) // the clock may be yet to start
	}
	for _, deadline := range []time.Time{m.Deadline, m.OfferDeadline} {
		if !deadline.IsZero() {
			wait = min(wait, deadline.Sub(now)/2)
		}
	}
	return wait
}

// presentFor is no longer than a move's time, or a third of a game's, since on a short clock a late call costs much.
func presentFor(m match.Match) time.Duration {
	if m.IsTimed() {
		return min(m.Timer.Control.Base/3, longestPresence)
	}
	if m.Clock == 0 {
		return longestPresence
	}
	return min(m.Clock, longestPresence)
}

// noteDeed records when the player behind a match's latest change was last seen.
func noteDeed(m match.Match, display *storage.Display) {
	switch {
	case m.Kind() != match.BetweenPeople:
	case m.Phase == match.Challenged:
		display.HostActed = m.Updated
	case m.Latest.By != game.None:
		*lastActed(m, display, m.Latest.By) = m.Updated
	}
}

// lastActed goes by host and guest, because an opening can swap the colors.
func lastActed(m match.Match, display *storage.Display, side game.Color) *time.Time {
	if side == m.Host {
		return &display.HostActed
	}
	return &display.GuestActed
}
