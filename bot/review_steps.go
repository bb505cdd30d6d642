package bot

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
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
	if step, _ = strconv.Atoi(cmp.Or(c.control.Arg, c.Choice, "-1")); step > study.Game.Len() {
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
	}
	return c.draw(ctx, c.turn, func(options view.BoardOptions) (chat.Message, error) { return c.view.ReviewStep(study, step, options) })
}

// retry starts a game against the AI from a step of a review, with the caller to move.
func (c *call) retry(ctx context.Context) error {
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		study, step, err := c.studied(tx)
		if err != nil {
			return match.Match{}, err
		}
		p, err := c.terms(tx)
		if err == nil {
			err = c.setPosition(tx, &p, study.Game.Undo(study.Game.Len()-max(step, 0)))
		}
		if err == nil && c.MayReplace {
			err = c.dropUntouchedGame(tx)
		}
		if err != nil {
			return match.Match{}, err
		}
		return c.propose(tx, p, now)
	})
}
