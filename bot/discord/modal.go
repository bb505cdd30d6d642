package discord

import (
	"context"

	"gomokubot/bot/internal/chat"
)

var _ chat.Asker = (*reply)(nil)

const (
	inputComponent componentType = 4
	labelComponent componentType = 18
	oneLineInput                 = 1
	// longestInput leaves room for a point that is spelt out.
	longestInput = 32
)

type modal struct {
	CustomID   string  `json:"custom_id"`
	Title      string  `json:"title"`
	Components []label `json:"components"`
}

// label holds an input, in a modal and in what is submitted from it.
type label struct {
	Type  componentType `json:"type"`
	Label string        `json:"label"`
	Input input         `json:"component"`
}

type input struct {
	Type        componentType `json:"type"`
	CustomID    string        `json:"custom_id"`
	Style       int           `json:"style"`
	Placeholder string        `json:"placeholder"`
	MaxLength   int           `json:"max_length"`
	Value       string        `json:"value,omitempty"`
}

// Ask implements chat.Asker. A modal can only be a first response, and never that to another modal.
func (r *reply) Ask(ctx context.Context, question chat.Question) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stage != unanswered || r.interaction.Type == modalInteraction {
		return chat.ErrGone
	}
	field := input{Type: inputComponent, CustomID: "text", Style: oneLineInput, Placeholder: question.Example, MaxLength: max(longestInput, question.Longest)}
	form := modal{CustomID: question.Data, Title: question.Title, Components: []label{{labelComponent, question.Label, field}}}
	if err := r.do(ctx, r.interaction.callback(modalResponse, form), nil); err != nil && !answeredBefore(err) {
		return err
	}
	r.stage, r.dead = answered, true // The token has no message to change or to follow.
	r.interaction.onResponse()
	return nil
}
