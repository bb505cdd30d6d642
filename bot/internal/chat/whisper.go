package chat

import "context"

// A platform that sets Capabilities.Whisper where others are present also implements the two interfaces
// here, so that a private board can follow its game. Without them it changes only when its player acts.

// WhisperNamer is a Reply that can tell which message it whispered.
type WhisperNamer interface {
	// LastWhisper returns the id of the message that the latest Whisper made, as Request.Message
	// would give it, or the empty string. The id is stored, so it holds no secret.
	LastWhisper() string
}

// WhisperEditor is a Messenger that reaches a whisper with controls for a while after a Reply has made or
// updated it. What it needs for that stays in bounded memory. Its methods never touch a public message.
type WhisperEditor interface {
	// EditWhisper replaces a whisper. It fails with ErrGone if that is out of reach, as after a restart.
	EditWhisper(ctx context.Context, id string, message Message) error
	// DeleteWhisper removes a whisper. One that is out of reach is no error.
	DeleteWhisper(ctx context.Context, id string) error
}
