package command

import (
	"errors"
	"slices"

	"gomokubot/bot/internal/subject"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// ActivityGame is a game that a channel plays together.
type ActivityGame struct {
	Game  game.Game
	Place match.Place
	Live  bool
}

// PressedGame returns the game of the activity that the call's control names. It fails with match.Stale.
func (c *Call) PressedGame(tx storage.Tx) (ActivityGame, error) {
	for _, kind := range c.Table.playing() {
		if kind.Kind != c.Pressed.Subject.Kind {
			continue
		}
		g, err := kind.Game(tx, c.Pressed.Subject)
		if errors.Is(err, storage.ErrNotFound) || err == nil && !g.Place.SharesServer(c.Place()) {
			break
		}
		return g, err
	}
	return ActivityGame{}, match.Stale
}

// LiveActivityGames returns the live games that the caller could play in: all of this server's, and those elsewhere that they have joined.
func (c *Call) LiveActivityGames(tx storage.Tx) (live []ActivityGame, _ error) {
	joined, err := tx.ActivitiesOf(c.Platform, c.User)
	if err != nil {
		return nil, err
	}
	for _, kind := range c.Table.playing() {
		here, err := tx.LatestActivities(c.Place(), string(kind.Kind))
		if err != nil {
			return nil, err
		}
		for _, a := range slices.Concat(here, joined) {
			if a.Kind != string(kind.Kind) {
				continue
			}
			g, err := kind.Game(tx, subject.FromKey(a.Key))
			if err != nil {
				return nil, err
			}
			if g.Live {
				live = append(live, g)
			}
		}
	}
	return live, nil
}

// playing returns the kinds of activity that have a game.
func (t *Table) playing() (kinds []Activity) {
	for _, feature := range t.features {
		kinds = append(kinds, feature.Activities...)
	}
	return slices.DeleteFunc(kinds, func(kind Activity) bool { return kind.Game == nil })
}
