package posted

import (
	"errors"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/storage"
)

// withhold refuses the engine's help near a puzzle that is open in the caller's server, or that they have opened anywhere.
func withhold(c *command.Call, tx storage.Tx, g game.Game) error {
	here, err := allSeries.InServer(tx, c.Place())
	joined, unread := tx.ActivitiesOf(c.Platform, c.User)
	if err := errors.Join(err, unread); err != nil {
		return err
	}
	var ids []uint64
	for _, s := range here {
		ids = append(ids, s.State.Latest, s.State.Pending)
	}
	for _, a := range joined {
		if about := subject.FromKey(a.Key); about.Kind == subject.PostedPuzzle {
			ids = append(ids, about.ID)
		}
	}
	for _, id := range ids {
		switch p, err := posts.Get(tx, id); {
		case isLost(err):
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
