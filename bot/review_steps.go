package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// studied returns the study that a control names, and the step that it asks for, or -1.
func (c *call) studied(tx storage.Tx) (study storage.Study, step int, err error) {
	if study, err = tx.Study(c.control.Match); errors.Is(err, storage.ErrNotFound) {
		err = match.Stale
	}
	if err != nil {
		return study, 0, err
	}
	if step, _ = strconv.Atoi(cmp.Or(strings.TrimSuffix(c.control.Arg, view.BetterSuffix), c.Choice, "-1")); step > study.Game.Len() {
		return study, 0, match.Stale
	}
	return study, step, c.checkFairPlay(tx, study.Game)
}

// stepReview gives each reader a copy of their own, so that two do not turn each other's pages.
func (c *call) stepReview(ctx context.Context) error {
	var step int
	study, err := read(c, func(tx storage.Tx) (study storage.Study, err error) {
		study, step, err = c.studied(tx)
		return study, err
	})
	switch {
	case err != nil:
		return err
	case study.Review == nil:
		return refusal{key: "refusal.review-pending"}
	case step < 0:
		return c.draw(ctx, c.reply.Update, func(options view.BoardOptions) (chat.Message, error) { return c.public.ReviewSummary(study, options) })
	case strings.HasSuffix(c.control.Arg, view.BetterSuffix):
		return c.draw(ctx, c.turn, func(options view.BoardOptions) (chat.Message, error) {
			return c.view.ReviewBetter(study, step, options)
		})
	}
	return c.draw(ctx, c.turn, func(options view.BoardOptions) (chat.Message, error) { return c.view.ReviewStep(study, step, options) })
}

// retry starts a game against the AI from a step of a review. Whoever played the game
// takes their own side, against the same level. Anyone else takes the side to move.
func (c *call) retry(ctx context.Context) error {
	var own match.Match
	err := c.work.Read(ctx, c.Owner(), func() (err error) {
		own, err = read(c, c.ownReviewedMatch)
		return err
	})
	if err != nil {
		return err
	}
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		study, step, err := c.studied(tx)
		if err != nil {
			return match.Match{}, err
		}
		p, err := c.terms(tx)
		if err != nil {
			return match.Match{}, err
		}
		if err := c.setPosition(tx, &p, study.Game.Undo(study.Game.Len()-max(step, 0))); err != nil {
			return match.Match{}, err
		}
		c.seatAsIn(own, &p)
		if c.MayReplace {
			if err := c.dropUntouchedGame(tx); err != nil {
				return match.Match{}, err
			}
		}
		return c.propose(tx, p, now)
	})
}

// seatAsIn gives the caller the side that they had in a match, and its level of the AI if the host still has that.
func (c *call) seatAsIn(m match.Match, p *match.Proposal) {
	side := m.Side(c.player())
	if side == game.None {
		return
	}
	p.Color = side
	opponent := m.Player(side.Opponent())
	if _, offered := c.options.Levels[opponent.Level]; offered {
		p.Guest = opponent
	}
}

// ownReviewedMatch returns the caller's latest match here that has the moves of the
// control's study, or the zero Match. A study names no player, so that one review serves all.
func (c *call) ownReviewedMatch(tx storage.Tx) (match.Match, error) {
	const page, mostRead = 10, 200
	for skip := 0; skip < mostRead; skip += page {
		played, err := tx.History(c.place(), c.User, skip, page)
		if err != nil {
			return match.Match{}, err
		}
		if i := slices.IndexFunc(played, func(m match.Match) bool { return storage.Study{Game: m.Game}.ID() == c.control.Match }); i >= 0 {
			return played[i], nil
		}
		if len(played) < page {
			break
		}
	}
	return match.Match{}, nil
}
