package storage

import (
	"time"

	"gomokubot/game/match"
)

// Post is a message that the bot has sent.
type Post struct {
	Channel string `json:"channel"`
	Message string `json:"message"`
}

// Display records how a match is shown in its channel. It lies beside the match
// because it changes when a message is delivered, not when the game moves on.
type Display struct {
	// Board is the message with the live board. That of a private match is a whisper.
	Board Post `json:"board,omitzero"`
	// Revision is that of the match as Board shows it.
	Revision uint32 `json:"revision,omitzero"`
	// Outdated is set when Board should be edited, although nothing is news.
	Outdated bool `json:"outdated,omitzero"`
	// ThinkingSince is set while Board promises a move by the AI.
	ThinkingSince time.Time `json:"thinking_since,omitzero"`
	// HostActed and GuestActed are when each player last did something, which tells whether they are present.
	HostActed  time.Time `json:"host_acted,omitzero"`
	GuestActed time.Time `json:"guest_acted,omitzero"`
	// PageActed is when a player last did something on the board page. Paced is when Board last followed that.
	PageActed time.Time `json:"page_acted,omitzero"`
	Paced     time.Time `json:"paced,omitzero"`
	// Parent is the channel in which the match was started, or the one that holds that thread.
	Parent string `json:"parent,omitempty"`
	// PublicThread is set if the bot opened the match's thread, which all who see Parent can therefore see.
	PublicThread bool `json:"open_thread,omitzero"`
	// Rematch is the latest that was proposed after this match.
	Rematch match.ID `json:"rematch,omitzero"`
	// Retired lists earlier boards that are still to be deleted.
	Retired []Post `json:"retired,omitempty"`
	// TextOnly is set while the channel takes no images.
	TextOnly bool `json:"text_only,omitzero"`
	// OneMessage is set if Board is all that the bot has in the chat, and can only be edited.
	OneMessage bool `json:"one_message,omitzero"`
	// AttachByURL is set if the channel takes a picture only by its address.
	AttachByURL bool `json:"attach_by_url,omitzero"`
	// PadSize is the side of the pad of buttons that the channel last took, or zero for none.
	PadSize int `json:"pad_size,omitzero"`
	// AnswersOnly is set where the bot can only add to its answers. Until there is a Board, it adds to the message in Follows.
	AnswersOnly bool   `json:"answers_only,omitzero"`
	Follows     string `json:"follows,omitempty"`
	// Language is the one that the board is in, unless an admin has chosen another.
	Language string `json:"language,omitempty"`
	// Failures counts the deliveries in a row that have failed.
	Failures int `json:"failures,omitzero"`
	// Blocked is set from when the bot may not post until a player next acts.
	Blocked bool `json:"blocked,omitzero"`
}

// Display returns a match's display: the zero one if it has never been shown.
func (tx Tx) Display(id match.ID) (Display, error) {
	return orZero(tx.caches.displays.get(tx, displayBucket, id))
}

// PutDisplay saves a match's display.
func (tx Tx) PutDisplay(id match.ID, display Display) error {
	return tx.caches.displays.put(tx, displayBucket, id, display)
}
