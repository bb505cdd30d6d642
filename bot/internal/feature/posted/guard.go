package posted

import (
	"errors"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/storage"
)

// withhold refuses the engine's help near a puzzle that is open in the caller's server, or that they have opened anywhere.
func withhold(c *command.Call, tx storage.Tx, g game.Game) error {
	here, err := allSeries.InServer(tx, c.Place())
	ids, unread := opened(c, tx)
	if err := errors.Join(err, unread); err != nil {
		return err
	}
	for _, s := range here {
		ids = append(ids, s.State.Latest, s.State.Pending)
	}
	for _, id := range ids {
		switch p, err := posts.Get(tx, id); {
		case activity.IsLost(err):
		case err != nil:
			return err
		case p.State.Stage != closed && coach.Reveals(g, p.State.Puzzle.Game):
			return refuseOpen(p)
		}
	}
	return nil
}

func refuseOpen(p post) error {
	return command.Refuse("refusal.posted-open", text.Args{"Number": p.State.Puzzle.Number})
}
