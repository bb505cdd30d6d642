package study

import (
	"context"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/view"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/storage"
)

// mostGuarded bounds the reading of a server's live games.
const mostGuarded = 2000

// hintFor is a variable so that a test can act while the engine thinks.
var hintFor = (*work.Workers).Hint

// askEngine puts the engine's move on the board, unless the board has moved on meanwhile.
func askEngine(ctx context.Context, c *command.Call) error {
	b, err := command.Find(c, findEditable)
	if err != nil {
		return err
	}
	g := b.State.Tree.Game()
	if g.Over() {
		return errOver
	}
	if err := c.Work.Read(ctx, c.Owner(), func() error { return checkFairPlay(c, g) }); err != nil {
		return err
	}
	advice := b.State.Advice
	if advice == nil {
		hint, err := hintFor(c.Work, ctx, c.Owner(), g)
		if err != nil {
			return err
		}
		advice = (*view.Advice)(&hint)
	}
	c.Pressed.Position = b.State.Position
	return edit(ctx, c, func(s *state, look *view.Look) error {
		s.Advice, *look = advice, view.LookAt(advice.Point, g, c.Can.PadSize)
		return nil
	})
}

// checkFairPlay refuses a position near any of the server's live games, since their players may see the board.
func checkFairPlay(c *command.Call, g game.Game) error {
	return c.Store.View(func(tx storage.Tx) error {
		live, err := tx.LiveInServer(c.Place(), mostGuarded)
		if err != nil {
			return err
		}
		return newgame.CheckFairPlay(c, tx, g, live...)
	})
}
