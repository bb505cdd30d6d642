// Package solving judges the moves of someone who solves a puzzle, whichever feature has set it.
package solving

import (
	"cmp"
	"context"
	"slices"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// taps are the intents whose point some players want to confirm.
var taps = []view.Intent{view.Intent(match.Move), view.MoveInColumn, view.TapPoint}

// Moves are the intents that Try takes.
var Moves = append([]view.Intent{view.PlayPoint, view.ConfirmPoint}, taps...)

// Try judges the point of the call's control, and returns the position after it and the best defence. The
// position stays as it was if the news has a Refutation, or is only a Tapped point that awaits confirmation.
func Try(ctx context.Context, c *command.Call, g game.Game) (game.Game, view.PuzzleNews, error) {
	typed, played := cmp.Or(c.Pressed.Arg, c.Choice), g
	point, err := game.ParsePoint(typed, g.Size())
	if err == nil {
		played, err = g.Play(point)
	}
	switch {
	case err != nil:
		return g, view.PuzzleNews{}, command.RefuseMove(err, g, typed, point)
	case c.Profile.Confirm == view.On && slices.Contains(taps, c.Pressed.Intent):
		return g, view.PuzzleNews{Tapped: &point}, nil
	case played.Winner() != game.None:
		return played, view.PuzzleNews{}, nil
	case played.Over():
		return g, view.PuzzleNews{Refutation: []game.Point{point}}, nil
	}
	defence, err := c.Work.Defend(ctx, c.Owner(), played)
	if err != nil || !defence.StillLost {
		return g, view.PuzzleNews{Refutation: append([]game.Point{point}, defence.Line...)}, err
	}
	played, err = played.Play(defence.Line[0])
	return played, view.PuzzleNews{}, err
}

// HasGameHere reports whether the points that the caller types are for a game, and so for no puzzle.
func HasGameHere(c *command.Call, tx storage.Tx) bool {
	m, err := tx.Current(c.Place(), c.User)
	return err == nil && m.Started()
}

// SetOwnAside keeps the points that a user types in a place from going to the puzzle that they had asked for.
func SetOwnAside(tx storage.Tx, place match.Place, user string) error {
	t, err := tx.Training(place.Platform, user)
	if err != nil || t.Attempt.Place != place {
		return err
	}
	t.Attempt.Place = match.Place{}
	return tx.PutTraining(place.Platform, user, t)
}
