package delivery

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// watchingTime is how long a player is taken to be watching the bot think.
// After it, what follows is a new message with a ping instead of an edit.
const watchingTime = time.Minute

// attempt is one try at showing a subject.
type attempt struct {
	*Deliverer
	subject  subject.Subject
	occasion Occasion
	began    time.Time
	card     Card
	before   storage.Display
	manner   Manner
	options  view.BoardOptions
	// adminLanguage is the one, if any, that the server has set for what everyone reads.
	adminLanguage string
	language      string
	view          view.View

	// The result: the message that now shows the subject, or why there is none.
	post    storage.Post
	failure error
	// shown is set once a message is up. If the platform hides it from others, onlyTo is who can see it.
	shown  bool
	onlyTo string
}

func (a *attempt) load(tx storage.Tx) (err error) {
	if a.card, a.before, err = a.Deliverer.load(tx, a.subject); err != nil {
		return err
	}
	if a.occasion.Reply != nil { // a server may have added the bot since, or removed it
		a.card.answersOnly = a.occasion.Can.AnswersOnly
	}
	if err := a.checkDue(tx); err != nil {
		return err
	}
	if a.options.Profile, err = tx.Profile(a.card.Place.Platform, a.card.Reader); err != nil {
		return err
	}
	if !a.card.Private {
		settings, err := tx.Settings(a.card.Place)
		if err != nil {
			return err
		}
		a.adminLanguage = settings.Language
	}
	a.options.TextOnly, a.options.PadSize, a.options.Look = a.before.TextOnly, a.before.PadSize, a.occasion.Look
	a.language = cmp.Or(a.occasion.Language, a.before.Language, a.occasion.FirstLanguage)
	a.view = view.New(a.card.Place.Platform, a.adminLanguage, a.language)
	return a.chooseManner(tx)
}

// checkDue gives jobs.ErrNotNow if what a worker came for has changed while it waited for the lock.
func (a *attempt) checkDue(tx storage.Tx) error {
	switch {
	case a.occasion.owed == storage.Call:
		return a.checkCallDue(tx)
	case a.occasion.owed != "" && a.unseen() > 0: // a newer change is its request's to show, or it would show twice
		if job, err := tx.Job(storage.Deliver, a.subject.Key()); err == nil && job.Due.After(a.began) {
			return jobs.ErrNotNow
		}
	}
	return nil
}

func (a *attempt) chooseManner(tx storage.Tx) (err error) {
	callee := a.options.Profile
	if a.card.Callee != "" && a.card.Callee != a.card.Reader {
		callee, err = tx.Profile(a.card.Place.Platform, a.card.Callee)
	}
	can := a.occasion.Can
	a.manner = a.card.Manner(Situation{
		Now: a.began, Unseen: a.unseen(), Display: a.before, Callee: callee.Preferences,
		CanCallLater: a.occasion.Reply == nil || (can.PostUnasked || can.AnswersOnly) && can.Ping,
	})
	return err
}

// unseen counts the changes that no message has shown.
func (a *attempt) unseen() uint32 { return a.card.Revision - a.before.Revision }

// paceLeft is how long the next announcement must wait.
func (a *attempt) paceLeft() time.Duration { return a.before.Paced.Add(a.manner.Pace).Sub(a.began) }

// route is a way for a message to reach the channel. It returns the message's id.
type route func(context.Context, chat.Message) (string, error)

func (a *attempt) send(ctx context.Context, via route) {
	a.options.Painter = a.Work.Painter(ctx, fair.OwnerAt(a.card.Place, a.card.Reader), a.card.Class)
	message, err := a.card.Compose(a.view, a.options)
	if err == nil {
		message.In = translator(a.card, a.adminLanguage, a.options, message.File)
		message.Language, a.post.Channel = a.view.Language(), a.card.Place.Channel
		a.post.Message, err = via(ctx, message)
	}
	if a.options.Simplify(err) {
		a.send(ctx, via)
		return
	}
	a.failure, a.shown = err, a.shown || err == nil
	// A rate limit is the platform's to report: a long one would be logged for every game.
	// A whisper or an answer goes out of reach in the ordinary course of things.
	expected := chat.IsRateLimit(err) || (a.card.Private || a.card.answersOnly) && errors.Is(err, chat.ErrGone)
	if err != nil && !a.before.Blocked && !expected {
		a.Logger.Warn("a board was not delivered", string(a.subject.Kind), a.subject.ID, "channel", a.card.Place.Channel, "error", err)
	}
}

// answer shows the message as the reply to a request.
func (a *attempt) answer(ctx context.Context, message chat.Message) (string, error) {
	if a.card.Private {
		return a.whisper(ctx, message)
	}
	if pressed := a.occasion.Pressed; pressed != "" && pressed == a.before.Board.Message && a.manner.AnswerInPlace {
		return pressed, a.occasion.Reply.Update(ctx, message)
	}
	message.Ping = a.manner.AnswerPing
	return a.postAnswer(ctx, message)
}

// announce shows the message when no request is waiting for it.
func (a *attempt) announce(ctx context.Context, message chat.Message) (string, error) {
	messenger, err := a.messengerFor(a.card)
	if err != nil {
		return "", err
	}
	if (a.manner.Muted || a.tellInPrivate(ctx, messenger)) && a.unseen() == 1 {
		return a.before.Board.Message, nil
	}
	if a.before.Blocked {
		return "", chat.ErrForbidden
	}
	if a.card.Private || a.manner.AnnounceInPlace || a.Clock.Now().Sub(a.before.ThinkingSince) < watchingTime {
		if id, err := a.edit(ctx, message); !errors.Is(err, chat.ErrGone) {
			return id, err
		}
	}
	if a.card.Posting != nil {
		if err := a.card.Posting(); err != nil {
			return "", err
		}
	}
	message.Ping, message.PingToo = a.manner.AnnouncePing, a.manner.AnnouncePingToo
	return a.postNews(ctx, messenger, message)
}

func (a *attempt) edit(ctx context.Context, message chat.Message) (string, error) {
	messenger, err := a.messengerFor(a.card)
	switch live := a.before.Board; {
	case err != nil:
		return "", err
	case a.before.Blocked || live.Channel != a.card.Place.Channel:
		return "", chat.ErrGone
	default:
		return live.Message, messenger.Edit(ctx, live.Channel, live.Message, message)
	}
}

// tellInPrivate reports whether there was a direct message, and the reader got it.
func (a *attempt) tellInPrivate(ctx context.Context, messenger chat.Messenger) bool {
	if a.manner.Direct == nil {
		return false
	}
	private := view.New(a.card.Place.Platform, a.options.Profile.Language, a.options.Profile.Locale, a.view.Language())
	message := a.manner.Direct(private, a.before)
	message.Language = private.Language()
	err := messenger.Direct(ctx, a.card.Reader, "r"+a.postKey(), message)
	if err != nil {
		a.Logger.Warn("a reminder was not sent in private", string(a.subject.Kind), a.subject.ID, "error", err)
	}
	return err == nil
}

// postKey lets the platform recognise a message that a crash made us post twice.
func (a *attempt) postKey() string {
	return strconv.FormatInt(a.card.Created.Unix(), 36) + "-" +
		strconv.FormatUint(uint64(a.subject.Key()), 36) + "-" + strconv.FormatUint(uint64(a.card.Revision), 36)
}
