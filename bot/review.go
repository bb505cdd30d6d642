package bot

import (
	"context"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

func (c *call) review(ctx context.Context) error {
	asked, err := c.askedGame(ctx)
	if err != nil {
		return err
	}
	if asked.live {
		return refusal{key: "refusal.not-finished"}
	}
	if err := c.options.Store.View(func(tx storage.Tx) error { return c.checkFairPlay(tx, asked.game) }); err != nil {
		return err
	}
	study, err := c.service.OrderReview(c.event(), c.Owner(), asked.game, c.countReview)
	if err != nil {
		return err
	}
	defer c.remark(ctx, asked)
	if service.IsReviewed(study) {
		v, send := c.audience()
		return c.draw(ctx, send, func(options view.BoardOptions) (chat.Message, error) { return v.ReviewSummary(study, options) })
	}
	id, err := c.reply.Post(ctx, c.public.ReviewProgress(study, 0, 1))
	if c.logFailure(err); err != nil {
		return nil //nolint:nilerr // asking again will find the review made
	}
	options := c.boardOptions()
	return c.service.Watch(study.ID(), storage.Watcher{
		Platform: c.Platform, Post: storage.Post{Channel: c.Channel, Message: id}, TextOnly: options.TextOnly, Theme: options.Preferences.Theme,
		Language: c.public.Language(),
	})
}

// countReview lets one more review be made for the caller, or refuses it.
func (c *call) countReview() error {
	err := c.checkHourly(c.reviews)
	if err == nil {
		c.reviews.Spend(c.Owner().Member, 1, c.options.Clock.Now())
	}
	return err
}

// audience is the channel for a command. For a button, which everyone may press again and again, it is the caller.
func (c *call) audience() (view.View, func(context.Context, chat.Message) error) {
	if c.Command == "" {
		return c.view, c.reply.Whisper
	}
	return c.public, c.publish
}
