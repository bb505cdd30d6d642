package delivery

import (
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Card is one revision of a subject, as its message shows it.
type Card struct {
	Place match.Place
	// Revision rises with every change that is news. Created tells the subject from one of another database.
	Revision uint32
	Created  time.Time
	// Reader is the person whom the card is most for. Their preferences apply.
	Reader string
	// Callee is the person, if any, whose answer the subject waits for.
	Callee string
	// Private is set if only the Reader may see the card. Its message is then a whisper.
	Private bool
	// Shared is set if it takes another person too to go on with the subject.
	Shared bool
	// Class is how urgent its picture is.
	Class fair.Class
	// Thinking is set if the bot will follow the card up by itself.
	Thinking bool

	// Replaced is set if its message now shows another subject.
	Replaced bool

	// InOneMessage returns the card for a place that is one message.
	InOneMessage func(storage.Tx, Card) (Card, error)
	Compose      func(view.View, view.BoardOptions) (chat.Message, error)
	Manner       func(Situation) Manner
	// Note adds to the display what a later Manner needs to know of this revision.
	Note func(*storage.Display)
	// Posting, if set, is called just before a new message goes up that answers no request. Its error is taken for the platform's.
	Posting func() error
	// Failed, if set, is called in the transaction that saves a failed attempt. Unlike those below, it is of the card that the attempt began with.
	Failed func(storage.Tx) error
	// Shown, if set, is called as soon as a message with the card is up. It names the user if only they can see it.
	Shown func(onlyTo string) error
	// Attempted is called in the transaction that saves an attempt to show the card, whatever came of it.
	// Abandoned is then called too, if only a new request can get the card through.
	Attempted, Abandoned func(tx storage.Tx, now time.Time) error

	// answersOnly is the display's, and follows the message that a worker adds to there.
	answersOnly bool
	follows     string
}

// Situation is what the Manner of showing a card depends on.
type Situation struct {
	Now time.Time
	// Unseen counts the changes that no message has shown.
	Unseen  uint32
	Display storage.Display
	// Callee is the preferences of Card.Callee.
	Callee storage.Preferences
	// CanCallLater is set if a ping that is put off will get through.
	CanCallLater bool
}

// Manner is how news is brought. An edit notifies nobody and leaves no unread mark; a new message does.
type Manner struct {
	// AnswerInPlace lets a control on the live message be answered by an edit. AnswerPing is whom any other answer pings.
	AnswerInPlace bool
	AnswerPing    string
	// AnnounceInPlace and AnnouncePing are the same for when no request waits.
	AnnounceInPlace bool
	AnnouncePing    string
	// AnnouncePingToo is as chat.Message.PingToo.
	AnnouncePingToo string
	// Pace is the least time between two announcements. What changes meanwhile is shown as one.
	Pace time.Duration
	// CallLater has the card posted anew after Patience, pinging CallPing, unless the callee has answered by then.
	CallLater bool
	Patience  time.Duration
	CallPing  string
	// Minor is as in chat.Message.
	Minor bool
	// Muted keeps the latest change out of the channel. So does Direct, if the reader gets that message in private.
	Muted  bool
	Direct func(view.View, storage.Display) chat.Message
}

// Occasion is the request that a message answers. The zero value is none.
type Occasion struct {
	Reply chat.Reply
	// User is who made the request, and Can what the bot can do where they did.
	User string
	Can  chat.Capabilities
	// Pressed is the message whose control was used, if that may become the live one.
	Pressed string
	// Late is set if the request has changed nothing, and only brings the chance to show what could not be shown.
	Late bool
	// Language is the server's, or in a private chat the player's. FirstLanguage is for a message that has none yet.
	Language, FirstLanguage string
	Look                    view.Look

	// owed is the task of the worker, if any, that delivers.
	owed storage.Task
}
