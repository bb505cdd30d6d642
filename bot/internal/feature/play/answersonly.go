package play

import (
	"context"

	"gomokubot/bot/internal/command"
	"gomokubot/game/match"
)

// askPoint lets a player who may have no commands type a point.
func askPoint(ctx context.Context, c *command.Call) error {
	m, err := allowed(c, match.Move)
	if err != nil {
		return err
	}
	return c.Ask(ctx, c.View.PointQuestion(m.Game, c.Pressed))
}

func playTyped(ctx context.Context, c *command.Call) error { return play(ctx, c, c.Choice) }

// playAlone is playNow where the platform shows nothing in public.
func (s starter) playAlone(ctx context.Context, c *command.Call) error {
	c.Options = map[string]string{privateOption.Name: "true"}
	return s.playNow(ctx, c)
}
