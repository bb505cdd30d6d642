package bot

import (
	"context"
	"errors"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/service"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// showLateNews catches a board up at any click, whatever came of that. It returns the
// click's failure, in other words if the board's being behind is what explains it.
func showLateNews(ctx context.Context, c *command.Call, failure error) error {
	if errors.Is(failure, service.ErrRepeated) {
		return failure
	}
	shown, err := c.ShowLateNews(ctx)
	c.LogFailure(err)
	if shown && (errors.Is(failure, match.Stale) || errors.Is(failure, match.Finished) || errors.Is(failure, storage.ErrSeatTaken)) {
		return command.Refuse("friends.caught-up", nil)
	}
	return failure
}
