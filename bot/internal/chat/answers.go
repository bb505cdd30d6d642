package chat

import "context"

// A platform that sets Capabilities.AnswersOnly implements the three interfaces here.

// Answerer is a Messenger that can add to its answers for a while, and so reach a place in which it can do nothing
// else. A message is within reach after a Reply has made it, or has answered one of its controls. What that takes
// stays in bounded memory, so a restart puts every message out of reach.
type Answerer interface {
	// FollowUp posts a message for everyone after another, and notifies message.Ping.
	// It fails with ErrGone if the other is out of reach, or may be followed by no more.
	FollowUp(ctx context.Context, after string, message Message) (id string, err error)
	// EditAnswer replaces a message. It fails with ErrGone if that is out of reach.
	EditAnswer(ctx context.Context, id string, message Message) error
	// DeleteAnswer removes a message. One that is out of reach is no error.
	DeleteAnswer(ctx context.Context, id string) error
}

// Hider is a Reply whose platform may show a Post to the requester alone.
type Hider interface {
	// HiddenPost returns the id of the latest Post if that has happened to it, or else the empty string.
	HiddenPost() string
}

// HiddenPost is Hider's method for any Reply.
func HiddenPost(reply Reply) string {
	if hider, ok := reply.(Hider); ok {
		return hider.HiddenPost()
	}
	return ""
}

// Asker is a Reply that can have the requester type something.
type Asker interface {
	// Ask must be the only answer to its request. It fails with ErrGone if it comes too late for that.
	Ask(ctx context.Context, question Question) error
}

// Question asks for a few characters. They come back as Request.Choice, with the Message of the request that was answered.
type Question struct {
	// Title and Label have at most 45 characters. Example shows while nothing is typed.
	Title, Label, Example string
	// Longest, unless zero, allows that many characters in place of a few.
	Longest int
	// Data comes back as Request.Control.
	Data string
}
