package discord

import (
	"context"
	"net/http"
)

// resetMenu clears the pick that began an interaction. Discord's client shows a pick until the
// message is edited, and until then does not send the same one again (discord-api-docs 4801).
//
// The edit names no field, so it keeps the picture and cannot undo a newer board. It follows a
// deferral, because an update as the first response has been seen to drop the files that it does
// not list (discord-api-docs 6277). An error means that the interaction could not be answered.
func (r *reply) resetMenu(ctx context.Context) error {
	if !r.pickShows {
		return nil
	}
	if r.stage == unanswered {
		if err := r.acknowledge(ctx); err != nil {
			return err
		}
	}
	if r.stage != clicked {
		return nil // The first response was a new message, so this token does not reach the menu.
	}
	r.pickShows = false
	c := r.onOriginal("reset a menu", http.MethodPatch)
	c.Body, c.Once = struct{}{}, true
	// The player waits for the answer that follows, which matters more than the reset.
	ctx, cancel := context.WithTimeout(ctx, r.platform.rest.ShortWait)
	defer cancel()
	if err := r.do(ctx, c, nil); err != nil {
		r.platform.log.Debug("could not reset a menu", "id", r.interaction.ID, "error", err)
	}
	return nil
}
