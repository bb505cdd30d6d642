package storage

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"gomokubot/game"
	"gomokubot/game/match"
)

// Study is a game under review. It names no player.
type Study struct {
	Game game.Game `json:"game"`
	// Dictated is that of the game's match.Opening.
	Dictated int `json:"dictated,omitzero"`
	// Foul is the forbidden or taken point with which the side to move lost, in an imported record. Game stops before it.
	Foul *game.Point `json:"foul,omitempty"`
	// Review is the JSON of a coach.Review, once that is made.
	Review json.RawMessage `json:"review,omitempty"`
	// Waiting lists the messages that are to show the review.
	Waiting []Watcher `json:"waiting,omitempty"`
}

// Watcher is a message that waits for a review.
type Watcher struct {
	Platform string `json:"platform"`
	Post     Post   `json:"post"`
	TextOnly bool   `json:"text_only,omitzero"`
	Theme    string `json:"theme,omitempty"`
	Language string `json:"language,omitempty"`
	// Private is set if Post is a whisper.
	Private bool `json:"private,omitzero"`
	// AnswersOnly is as in Display.
	AnswersOnly bool `json:"answers_only,omitzero"`
}

// ID derives from the game, so that each is reviewed once, and only those who know it can name it.
func (s Study) ID() match.ID {
	name := fmt.Append(nil, s.Game.Rule(), s.Game.Size(), s.Game.Moves())
	if s.Dictated > 0 {
		name = fmt.Append(name, s.Dictated)
	}
	if s.Foul != nil {
		name = fmt.Append(name, " foul ", *s.Foul)
	}
	sum := sha256.Sum256(name)
	return match.ID(binary.BigEndian.Uint64(sum[:]) | 1<<63) // no match's ID is that high
}

// Study returns the study with an ID.
func (tx Tx) Study(id match.ID) (Study, error) { return get[Study](tx, studyBucket, idKey(id)) }

// PutStudy saves a study.
func (tx Tx) PutStudy(s Study) error { return tx.put(studyBucket, idKey(s.ID()), s) }

// DeleteStudy removes a study and its jobs.
func (tx Tx) DeleteStudy(id match.ID) error {
	return errors.Join(tx.delete(studyBucket, idKey(id)), tx.cancel(id, func(Job) bool { return true }))
}
