// Package chat is the contract between the bot and a messaging platform.
//
// A platform turns its events into Requests for the Core, and shows the
// Messages that come back. It knows nothing about Gomoku.
package chat

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Core is the bot as a platform sees it. Its methods may be called concurrently.
type Core interface {
	// Commands lists what players can ask for, described in a language: a BCP 47 tag, or empty for English.
	Commands(platform, language string) []Command
	// Handle carries out a request and answers through reply, which it does not
	// use after it returns. It may not answer an event that it has seen before.
	Handle(ctx context.Context, request Request, reply Reply)
	// Complete suggests up to MaxChoices values for the option being typed.
	Complete(ctx context.Context, request Request, option string) []Choice
	// Offers returns the games that a user can send into a chat, for the words that they have typed so far. It stores nothing.
	Offers(ctx context.Context, request Request, words string) []Offer
	// LanguageOf returns the language in which to speak to a request's user, for what a platform says by itself.
	LanguageOf(request Request) string
	// SetOnline says whether players on a platform can reach the bot. Clocks run only
	// while they can. A platform calls it with true before it passes on any request,
	// and with false when it loses its connection or stops. Repeats do no harm.
	SetOnline(platform string, online bool)
	// Greet posts a few words in the channel of a request that has no user, unless its server has been greeted before.
	// A platform calls it when the bot is added to a server, with a channel in which the bot may post.
	Greet(ctx context.Context, request Request) error
	// Repost has a server's live boards posted anew, since the old ones can no longer be reached.
	Repost(platform, server string) error
	// Note and PutNote are a little lasting memory for a platform, not for anything about
	// a person. A key that has no note gives the empty string.
	Note(platform, key string) (string, error)
	PutNote(platform, key, note string) error
}

// Reply answers one request. Its methods may be called in any order, one at a time.
type Reply interface {
	// Whisper shows a message to the requester alone.
	Whisper(ctx context.Context, message Message) error
	// Post shows a new message to the channel, notifies message.Ping, and returns the message's id.
	Post(ctx context.Context, message Message) (id string, err error)
	// Update replaces the message, public or whispered, whose control was used.
	Update(ctx context.Context, message Message) error
}

// Messenger reaches a channel when there is no request to answer.
// Its methods may be called concurrently.
type Messenger interface {
	// Post is like Reply.Post. Where the platform can, a repeat with the same
	// key (at most 25 bytes) returns the first message instead of making another.
	Post(ctx context.Context, channel, key string, message Message) (id string, err error)
	// Edit replaces the whole of a public message. It notifies nobody.
	Edit(ctx context.Context, channel, id string, message Message) error
	// Delete removes a public message. One that is already gone is no error.
	Delete(ctx context.Context, channel, id string) error
	// Direct is like Post, to the bot's private chat with a user.
	Direct(ctx context.Context, user, key string, message Message) error
	// OpenThread makes a public thread in a channel, and returns the thread's id.
	OpenThread(ctx context.Context, channel, name string) (id string, err error)
}

// KeyKeeper is a Messenger whose platform recognises a repeated Post by its key.
type KeyKeeper interface {
	// KeyLife is how long after a Post a repeat is safe.
	KeyLife() time.Duration
}

// Queuer is a Messenger whose posts may have to queue for the platform.
type Queuer interface {
	// Queue waits for a turn. The first post with the context that it returns then needs no other.
	Queue(context.Context) context.Context
}

// The failures of a Reply or a Messenger that trying again will not mend.
// After any other error the bot tries again later, through the Messenger.
var (
	// ErrGone means that the message can no longer be edited, or the request no
	// longer answered. A new message in the channel may still work.
	ErrGone = errors.New("the message is out of reach")
	// ErrForbidden means that the bot may not write in the channel, or that the channel is gone.
	ErrForbidden = errors.New("the channel is out of reach")
	// ErrNoFiles means that the message would go through without its image.
	ErrNoFiles = errors.New("the image was refused")
	// ErrNoPad means that the message may go through if it is composed without a Pad.
	ErrNoPad = errors.New("the pad was refused")
	// ErrRejected means that the platform will never accept this message.
	ErrRejected = errors.New("the message was refused")
)

// RateLimitError asks the bot to wait before it tries again.
type RateLimitError struct{ Wait time.Duration }

func (e RateLimitError) Error() string { return fmt.Sprintf("rate limited for %v", e.Wait) }

// IsFinal reports whether an error is one that trying again will not mend.
func IsFinal(err error) bool {
	return errors.Is(err, ErrGone) || errors.Is(err, ErrForbidden) || errors.Is(err, ErrNoFiles) ||
		errors.Is(err, ErrNoPad) || errors.Is(err, ErrRejected)
}

// IsRateLimit reports whether an error is a RateLimitError.
func IsRateLimit(err error) bool { return errors.As(err, new(RateLimitError)) }
