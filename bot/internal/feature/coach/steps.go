package coach

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// studied returns the study that a control names, and the step that it asks for, or -1.
func studied(c *command.Call, tx storage.Tx) (study storage.Study, step int, err error) {
	if study, err = tx.Study(c.Pressed.Subject.Key()); errors.Is(err, storage.ErrNotFound) {
		err = match.Stale
	}
	if err != nil {
		return study, 0, err
	}
	if step, _ = strconv.Atoi(cmp.Or(strings.TrimSuffix(c.Pressed.Arg, view.BetterSuffix), c.Choice, "-1")); step > study.Game.Len() {
		return study, 0, match.Stale
	}
	return study, step, newgame.CheckFairPlay(c, tx, study.Game)
}

// stepReview gives each reader a copy of their own, so that two do not turn each other's pages.
func stepReview(ctx context.Context, c *command.Call) error {
	var step int
	study, err := command.Read(c, func(tx storage.Tx) (study storage.Study, err error) {
		study, step, err = studied(c, tx)
		return study, err
	})
	switch {
	case err != nil:
		return err
	case study.Review == nil:
		return command.Refuse("refusal.review-pending", nil)
	}
	send := c.Turn
	if step < 0 {
		send = c.Reply.Update
	}
	return c.Draw(ctx, send, func(options view.BoardOptions) (chat.Message, error) {
		options.Secret = c.Pressed.Secret
		switch {
		case step < 0 && options.Secret:
			return c.View.ReviewSummary(study, options)
		case step < 0:
			return c.Public.ReviewSummary(study, options)
		case strings.HasSuffix(c.Pressed.Arg, view.BetterSuffix):
			return c.View.ReviewBetter(study, step, options)
		default:
			return c.View.ReviewStep(study, step, options)
		}
	})
}

// retry starts a game against the AI from a step of a review. Whoever played the game
// takes their own side, against the same level. Anyone else takes the side to move.
// A private game's position stays private, also if that game has since gone on or been pruned.
func retry(ctx context.Context, c *command.Call) error {
	var own match.Match
	err := c.Work.Read(ctx, c.Owner(), func() (err error) {
		own, err = command.Find(c, ownReviewedMatch)
		return err
	})
	if err != nil {
		return err
	}
	return c.Change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		study, step, err := studied(c, tx)
		if err != nil {
			return match.Match{}, err
		}
		p, err := newgame.Terms(c, tx)
		if err != nil {
			return match.Match{}, err
		}
		if err := newgame.SetPosition(c, tx, &p, study.Game.Undo(study.Game.Len()-max(step, 0))); err != nil {
			return match.Match{}, err
		}
		seatAsIn(c, own, &p)
		p.Private = c.Pressed.Secret
		if c.MayReplace {
			if _, err := newgame.DropUntouched(c, tx, p.Place); err != nil {
				return match.Match{}, err
			}
		}
		return newgame.Propose(c, tx, p, now)
	})
}

// seatAsIn gives the caller the side that they had in a match, and its level of the AI if the host still has that.
func seatAsIn(c *command.Call, m match.Match, p *match.Proposal) {
	side := m.Side(c.Player())
	if side == game.None {
		return
	}
	p.Color = side
	opponent := m.Player(side.Opponent())
	if c.Levels.Has(opponent.Level) {
		p.Guest = opponent
	}
}

// ownReviewedMatch returns the caller's latest match here that has the moves of the
// control's study, or the zero Match. A study names no player, so that one review serves all.
func ownReviewedMatch(c *command.Call, tx storage.Tx) (match.Match, error) {
	const page, mostRead = 10, 200
	isStudied := func(m match.Match) bool {
		return storage.Study{Game: m.Game, Dictated: m.Opening.Dictated()}.ID() == c.Pressed.Subject.Key()
	}
	for skip := 0; skip < mostRead; skip += page {
		played, err := tx.History(c.Place(), c.User, skip, page)
		if err != nil {
			return match.Match{}, err
		}
		if i := slices.IndexFunc(played, isStudied); i >= 0 {
			return played[i], nil
		}
		if len(played) < page {
			break
		}
	}
	return match.Match{}, nil
}
