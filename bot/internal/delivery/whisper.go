package delivery

import (
	"context"
	"errors"

	"gomokubot/bot/internal/chat"
)

// whisper answers a request with a private card. Whichever of the subject's whispers was pressed becomes
// the live one. If that cannot be edited, a new one is made now, since no worker could make it later.
func (a *attempt) whisper(ctx context.Context, message chat.Message) (id string, err error) {
	if a.occasion.Pressed != "" {
		if err := a.occasion.Reply.Update(ctx, message); !errors.Is(err, chat.ErrGone) {
			return a.occasion.Pressed, err
		}
	}
	return Whisper(ctx, a.occasion.Reply, message)
}

// Whisper shows a message to the requester alone, and returns its id if the platform tells that.
func Whisper(ctx context.Context, reply chat.Reply, message chat.Message) (id string, err error) {
	if err := reply.Whisper(ctx, message); err != nil {
		return "", err
	}
	if namer, ok := reply.(chat.WhisperNamer); ok {
		id = namer.LastWhisper()
	}
	return id, nil
}

// messengerFor returns the way to a card's messages when no request waits.
func (d *Deliverer) messengerFor(card Card) (chat.Messenger, error) {
	messenger, err := d.Messenger(card.Place.Platform)
	if err == nil && card.answersOnly && !card.Private {
		return Answers(messenger, card.follows), nil
	}
	if err != nil || !card.Private {
		return messenger, err
	}
	return Whispers(messenger), nil
}

// Whispers returns a Messenger that edits and deletes only whispers, and posts nothing in a channel.
func Whispers(messenger chat.Messenger) chat.Messenger {
	editor, _ := messenger.(chat.WhisperEditor)
	return whispers{messenger, editor}
}

type whispers struct {
	chat.Messenger
	// editor is nil if the platform cannot reach a whisper.
	editor chat.WhisperEditor
}

func (whispers) Post(context.Context, string, string, chat.Message) (string, error) {
	return "", chat.ErrGone
}

func (w whispers) Edit(ctx context.Context, _, id string, message chat.Message) error {
	if w.editor == nil {
		return chat.ErrGone
	}
	return w.editor.EditWhisper(ctx, id, message)
}

func (w whispers) Delete(ctx context.Context, _, id string) error {
	if w.editor == nil {
		return nil
	}
	return w.editor.DeleteWhisper(ctx, id)
}
