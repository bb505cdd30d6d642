package storage

import (
	"gomokubot/game"
	"gomokubot/game/match"
)

// Training is a player's progress with puzzles, everywhere on a platform.
type Training struct {
	// Attempt is the latest puzzle that they were given.
	Attempt Attempt `json:"attempt,omitzero"`
	// Position rises with each change of the attempt, and so tells an old control.
	Position uint32 `json:"position,omitzero"`
	// Seen has a bit for each puzzle that has been solved or failed, the lowest first.
	Seen       []byte `json:"seen,omitempty"`
	Solved     int    `json:"solved,omitzero"`
	Streak     int    `json:"streak,omitzero"`
	BestStreak int    `json:"best_streak,omitzero"`
	// Day is the last one, counted from 1970 in UTC, whose puzzle was solved or failed.
	Day int `json:"day,omitzero"`
}

// Attempt is a puzzle as far as it has been played.
type Attempt struct {
	Number int `json:"number"`
	// Day is set if it is that day's puzzle.
	Day int `json:"day,omitzero"`
	// Place is where typed moves go to it.
	Place match.Place `json:"place"`
	Game  game.Game   `json:"game"`
	// Open is set while it takes moves.
	Open bool `json:"open,omitzero"`
	// Counts is set until it is first solved or failed.
	Counts bool `json:"counts,omitzero"`
}

// Training returns a user's progress: the zero value if they have had no puzzle.
func (tx Tx) Training(platform, user string) (Training, error) {
	return getOrZero[Training](tx, trainingBucket, []byte(fields(platform, user)))
}

// PutTraining saves a user's progress.
func (tx Tx) PutTraining(platform, user string, t Training) error {
	return tx.put(trainingBucket, []byte(fields(platform, user)), t)
}
