package tournament

import (
	"slices"
	"time"

	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/tourney"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// forfeits has a game's result by who is absent, the opener first.
var forfeits = map[[2]bool]tourney.Result{{true, false}: tourney.OpenerAbsent, {false, true}: tourney.OtherAbsent, {true, true}: tourney.BothAbsent}

// ended enters a game's result in the transaction that ends it, so that a crash cannot lose it.
func ended(tx storage.Tx, m match.Match) (match.Match, error) {
	var err error
	switch {
	case m.Outcome.Reason == match.Overruled: // the caller of overrule has loaded the tournament, and saves it
	case m.InEvent():
		err = enterResult(tx, m)
	case !m.Place.IsPrivate():
		err = noteFreeSeats(tx, m)
	}
	if activity.IsLost(err) { // a game must end even if its tournament is lost
		err = nil
	}
	return m, err
}

func enterResult(tx storage.Tx, m match.Match) error {
	t, err := load(tx, m.Event.ID)
	s := &t.State
	i := slices.IndexFunc(s.Tables, func(at table) bool { return at.Match == m.ID })
	if err != nil || i < 0 {
		return err
	}
	if at := &s.Tables[i]; m.Outcome.Reason == match.Unseen {
		at.Match, at.Unseen = 0, at.Unseen+1
	} else if err := s.Event.Record(at.Game, resultOf(m)); err != nil {
		return err
	}
	due := m.Updated
	if len(s.Tables) == 1 && m.Outcome.Reason != match.Unseen { // the podium, or a replay, goes under the board that brought it about
		due = due.Add(service.HeadStart + time.Second)
	}
	return t.save(tx, m.Updated, due)
}

// resultOf goes by the host, who is the opener whatever color an opening has given them.
func resultOf(m match.Match) tourney.Result {
	switch winner := m.Outcome.Winner; {
	case m.Outcome.Reason == match.Aborted:
		return tourney.Aborted
	case winner == game.None:
		return tourney.Draw
	case m.IsNoShow() && winner == m.Host:
		return tourney.OtherAbsent
	case m.IsNoShow():
		return tourney.OpenerAbsent
	case winner == m.Host:
		return tourney.OpenerWon
	default:
		return tourney.OtherWon
	}
}

// noteFreeSeats wakes the channel's tournament if it waits for a player, who may be one of this game's.
func noteFreeSeats(tx storage.Tx, m match.Match) error {
	t, err := latest(tx, m.Place)
	if err != nil || !slices.ContainsFunc(t.State.Tables, func(at table) bool { return at.Match == 0 }) {
		return err
	}
	return t.Schedule(tx, direct, m.Updated)
}
