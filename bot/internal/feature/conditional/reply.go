package conditional

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// mostPlayed is how many of the moves that were made for a player they can look up.
const mostPlayed = 8

// reply plays the stored replies and auto-blocks that a move sets off. It runs in the
// change's own transaction, so a crash leaves the move with its replies, or neither.
func reply(tx storage.Tx, m match.Match, now time.Time) (match.Match, error) {
	if !m.TakesReplies() || m.Phase != match.Playing {
		return m, nil
	}
	before, err := tx.Match(m.ID)
	if errors.Is(err, storage.ErrNotFound) || err == nil && before.Position == m.Position {
		return m, nil
	} else if err != nil {
		return m, err
	}
	stored, err := tx.Plans(m)
	if err != nil {
		return m, err
	}
	moved, plans := m.Latest.Verb == match.Move, map[game.Color]*storage.Plan{}
	for side, plan := range stored {
		if !moved || plan.Position != before.Position {
			plan.Lines = nil
		}
		plan.Played = slices.DeleteFunc(plan.Played, func(number int) bool { return number > m.Game.Len() })
		plans[side] = &plan
	}
	if moved {
		m, err = playOn(tx, m, plans, now)
	}
	for side, plan := range plans {
		if plan.Position = m.Position; !plan.IsEmpty() || !stored[side].IsEmpty() {
			err = errors.Join(err, tx.PutPlan(m, m.Player(side).User, *plan))
		}
	}
	return m, err
}

// playOn answers the last move, and each answer in turn, until a player has nothing ready.
func playOn(tx storage.Tx, m match.Match, plans map[game.Color]*storage.Plan, now time.Time) (match.Match, error) {
	for m.Phase == match.Playing {
		last, _ := m.Game.Last()
		for _, plan := range plans {
			plan.Lines = after(plan.Lines, last)
		}
		plan := plans[m.Actor()]
		point, ok, err := ready(tx, m, plan.Lines)
		if err != nil || !ok {
			return m, err
		}
		// A reply was legal when it was stored. If a later release refuses it, the mover must not be told.
		next, refused := m.Reply(point, now)
		if refused != nil {
			plan.Lines = nil
			break
		}
		m, plan.Played = next, append(plan.Played[max(len(plan.Played)+1-mostPlayed, 0):], next.Game.Len())
	}
	return m, nil
}

// after returns what is left of the lines that foresaw a move.
func after(lines []line, move game.Point) (left []line) {
	for _, l := range lines {
		if len(l) > 1 && l[0] == move {
			left = append(left, l[1:])
		}
	}
	return left
}

// ready returns the move, if any, that is to be made for the player to move. Their lines go before auto-block.
func ready(tx storage.Tx, m match.Match, lines []line) (point game.Point, ok bool, err error) {
	if len(lines) > 0 {
		return lines[0][0], true, nil
	}
	profile, err := tx.Profile(m.Place.Platform, m.ToMove().User)
	if profile.AutoBlock == view.On {
		point, ok = onlyBlock(m.Game)
	}
	return point, ok, err
}

// dropPlans deletes the plans of a match that has ended.
func dropPlans(tx storage.Tx, m match.Match) (_ match.Match, err error) {
	if m.TakesReplies() && m.Started() {
		for _, user := range m.Users() {
			err = errors.Join(err, tx.PutPlan(m, user, storage.Plan{}))
		}
	}
	return m, err
}
