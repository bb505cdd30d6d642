package storage

import (
	"errors"
	"time"

	"gomokubot/game/match"
)

// Display records how a match is shown in its channel. It lies beside the match
// because it changes when a message is delivered, not when the game moves on.
type Display struct {
	// Message is the id of the live board.
	Message string `json:"message,omitempty"`
	// Revision and Position are those of the match as Message shows it.
	Revision uint32 `json:"revision,omitzero"`
	Position uint32 `json:"position,omitzero"`
	// ThinkingSince is set while Message promises a move by the AI.
	ThinkingSince time.Time `json:"thinking_since,omitzero"`
	// Retired lists earlier boards that are still to be deleted.
	Retired []string `json:"retired,omitempty"`
	// TextOnly is set while the channel takes no images.
	TextOnly bool `json:"text_only,omitzero"`
	// Failures counts the deliveries in a row that have failed.
	Failures int `json:"failures,omitzero"`
}

// Display returns a match's display: the zero one if it has never been shown.
func (tx Tx) Display(id match.ID) (Display, error) {
	display, err := get[Display](tx, displayBucket, idKey(id))
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return display, err
}

// PutDisplay saves a match's display.
func (tx Tx) PutDisplay(id match.ID, display Display) error {
	return tx.put(displayBucket, idKey(id), display)
}
