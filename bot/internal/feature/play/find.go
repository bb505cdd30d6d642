package play

import (
	"context"
	"math"
	"slices"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/rating"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// find looks and posts in one transaction, so two callers at once meet each other.
func find(ctx context.Context, c *command.Call) error {
	return c.Change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		wanted, err := newgame.Terms(c, tx)
		if err != nil {
			return match.Match{}, err
		}
		open, found, err := nearestChallenge(c, tx, wanted, now)
		switch {
		case err != nil:
			return open, err
		case found:
			return accept(c, tx, open, 0, now)
		}
		wanted.Guest = match.Player{}
		return newgame.Propose(c, tx, wanted, now)
	})
}

// nearestChallenge returns the suitable open challenge whose host's rating is
// nearest the caller's, and of those, the oldest.
func nearestChallenge(c *command.Call, tx storage.Tx, wanted match.Proposal, now time.Time) (nearest match.Match, found bool, err error) {
	live, err := tx.LiveInChannel(c.Place())
	if err != nil {
		return nearest, false, err
	}
	own, err := tx.Standing(c.Place(), c.User)
	if err != nil {
		return nearest, false, err
	}
	least := math.Inf(1)
	for _, m := range slices.Backward(live) {
		if !m.IsOpen() || m.Player(m.Host) == c.Player() || !now.Before(m.Deadline) || !suits(c, m, wanted) {
			continue
		}
		host, err := tx.Standing(c.Place(), m.Player(m.Host).User)
		if err != nil {
			return nearest, false, err
		}
		if gap := math.Abs(rating.Of(host, now).Value - rating.Of(own, now).Value); gap < least {
			nearest, found, least = m, true, gap
		}
	}
	return nearest, found, nil
}

// suits compares only the options that the caller gave: one left out means any.
// Nobody is put into a casual game unasked, since find accepts without showing the challenge.
func suits(c *command.Call, m match.Match, wanted match.Proposal) bool {
	for option, same := range map[string]bool{
		"rule": m.Game.Rule() == wanted.Game.Rule(), "size": m.Game.Size() == wanted.Game.Size(),
		"opening": m.Opening == wanted.Opening, "clock": m.Clock == wanted.Clock && m.Timer.Control == wanted.Time,
	} {
		if _, given := c.Options[option]; given && !same {
			return false
		}
	}
	return m.Casual == wanted.Casual
}
