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
	// Class is how urgent its picture is.
	Class fair.Class
	// Thinking is set if the bot will follow the card up by itself.
	Thinking bool

	Compose func(view.View, view.BoardOptions) (chat.Message, error)
	// Manner says how to show the card after so many changes that no message has shown.
	Manner func(unseen uint32, reader storage.Preferences) Manner
	// Attempted is called in the transaction that saves an attempt to show the card, whatever came of it.
	// Abandoned is then called too, if only a new request can get the card through.
	Attempted, Abandoned func(tx storage.Tx, now time.Time) error
}

// Manner is how news is brought. An edit notifies nobody and leaves no unread mark; a new message does.
type Manner struct {
	// AnswerInPlace lets a control on the live message be answered by an edit. AnswerPing is whom any other answer pings.
	AnswerInPlace bool
	AnswerPing    string
	// AnnounceInPlace and AnnouncePing are the same for when no request waits.
	AnnounceInPlace bool
	AnnouncePing    string
	// Muted keeps the latest change out of the channel. So does Direct, if the reader gets that message in private.
	Muted  bool
	Direct func(view.View, storage.Display) chat.Message
}

// Occasion is the request that a message answers. The zero value is none.
type Occasion struct {
	Reply chat.Reply
	// Pressed is the public message whose control was used, if any.
	Pressed  string
	TextOnly bool
	PadSize  int
	// Language is the server's, or in a private chat the player's. FirstLanguage is for a message that has none yet.
	Language, FirstLanguage string
	Look                    view.Look

	// owed marks a worker's delivery.
	owed bool
}
