package storage

import (
	"errors"

	"gomokubot/game"
	"gomokubot/game/match"
)

// Plan is a player's conditional moves in a live match. It lies apart from the match, so that nothing that shows a match can show it.
type Plan struct {
	// Lines each go on from the match's Position, and end with a move of the player's.
	Lines    [][]game.Point `json:"lines,omitempty"`
	Position uint32         `json:"position,omitzero"`
	// Played has the numbers, from 1, of the latest moves that were made for the player.
	Played []int `json:"played,omitempty"`
}

// IsEmpty reports whether there is nothing to keep.
func (p Plan) IsEmpty() bool { return len(p.Lines) == 0 && len(p.Played) == 0 }

func planKey(m match.Match, user string) []byte {
	return append([]byte(fields(m.Place.Platform, user)), idKey(m.ID)...)
}

// Plan returns a user's plan in a match: the zero one if they have none.
func (tx Tx) Plan(m match.Match, user string) (Plan, error) {
	return getOrZero[Plan](tx, planBucket, planKey(m, user))
}

// Plans returns the plans of both sides of a match.
func (tx Tx) Plans(m match.Match) (map[game.Color]Plan, error) {
	tx.records.prefetch(planBucket, planKey(m, m.Black.User), planKey(m, m.White.User))
	black, blackErr := tx.Plan(m, m.Black.User)
	white, whiteErr := tx.Plan(m, m.White.User)
	return map[game.Color]Plan{game.Black: black, game.White: white}, errors.Join(blackErr, whiteErr)
}

// PutPlan saves a user's plan in a match, or deletes an empty one.
func (tx Tx) PutPlan(m match.Match, user string, p Plan) error {
	if p.IsEmpty() {
		return tx.delete(planBucket, planKey(m, user))
	}
	return tx.put(planBucket, planKey(m, user), p)
}

// dropPlans searches for those of a match that can no longer name its players.
func (tx Tx) dropPlans(id match.ID) error {
	return tx.deleteWhere(planBucket, everything, func(key, _ []byte) bool { return idAtEnd(key) == id })
}

func (tx Tx) dropPlansOf(platform, user string) error {
	return tx.deleteWhere(planBucket, under(fields(platform, user)), func(_, _ []byte) bool { return true })
}
