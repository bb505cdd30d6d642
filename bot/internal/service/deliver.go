package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// attentionSpan is how long a player is taken to be watching the AI think.
// After it, the AI's move is a new message with a ping instead of an edit.
const attentionSpan = time.Minute

// Occasion is the request that a board answers. The zero value is none.
type Occasion struct {
	Reply chat.Reply
	// Pressed is the public message whose control was used, if any.
	Pressed  string
	TextOnly bool
	// Language is the server's, or in a private chat the player's. FirstLanguage is for a board that has none yet.
	Language, FirstLanguage string
	// Column is a column that the player has picked, and is about to pick a row in.
	Column view.Column

	// owed marks a worker's delivery.
	owed bool
}

// Show makes a match's latest state its one live board. If the platform fails,
// the board stays owed, and the error is nil; an error comes from this side.
func (s *Service) Show(ctx context.Context, id match.ID, occasion Occasion) error {
	unlock, err := s.lockDisplay(ctx, id)
	if err != nil {
		return err
	}
	defer unlock()

	d := delivery{Service: s, occasion: occasion, began: s.Clock.Now()}
	if err := s.Store.View(func(tx storage.Tx) error { return d.load(tx, id) }); err != nil {
		return err
	}
	switch {
	case occasion.Reply != nil:
		d.textOnly = occasion.TextOnly
		d.send(ctx, d.answer)
	case d.unseen() > 0:
		d.send(ctx, d.announce)
	case d.before.Outdated:
		d.send(ctx, d.edit)
	}
	if d.match.ToMove().IsAI() { // the record starts its search
		return s.update(d.record)
	}
	return s.updateSoon(d.record)
}

func (s *Service) deliver(ctx context.Context, id match.ID) error {
	if err := s.Show(ctx, id, Occasion{owed: true}); !errors.Is(err, errNotNow) {
		return err
	}
	return nil // the job has been put off
}

// delivery is one attempt to show a match.
type delivery struct {
	*Service
	occasion Occasion
	began    time.Time
	match    match.Match
	before   storage.Display
	// reader is the person whom the board is most for. Their preferences apply.
	reader      string
	preferences storage.Preferences
	textOnly    bool
	language    string
	view        view.View

	// The result: the message that now shows the match, or why there is none.
	board   storage.Post
	failure error
}

func (d *delivery) load(tx storage.Tx, id match.ID) (err error) {
	if d.match, err = tx.Match(id); err != nil {
		return err
	}
	if d.before, err = tx.Display(id); err != nil {
		return err
	}
	if d.occasion.owed && d.unseen() > 0 {
		// A change that came while a worker waited for the lock is its request's to show, or it would show twice.
		if job, err := tx.Job(storage.Deliver, id); err == nil && job.Due.After(d.began) {
			return errNotNow
		}
	}
	d.textOnly, d.reader = d.before.TextOnly, readerOf(d.match)
	if d.preferences, err = tx.Preferences(d.match.Place.Platform, d.reader); err != nil {
		return err
	}
	settings, err := tx.Settings(d.match.Place)
	d.language = cmp.Or(d.occasion.Language, d.before.Language, d.occasion.FirstLanguage)
	d.view = view.New(d.match.Place.Platform, settings.Language, d.language)
	return err
}

func readerOf(m match.Match) string {
	switch users := m.Users(); {
	case m.Phase == match.Challenged:
		return m.Guest().User
	case len(users) == 1:
		return users[0]
	default:
		return m.Player(m.Actor()).User
	}
}

// unseen counts the changes that no board has shown.
func (d *delivery) unseen() uint32 { return d.match.Revision - d.before.Revision }

// route is a way for a board to reach the channel. It returns the message's id.
type route func(context.Context, chat.Message) (string, error)

func (d *delivery) send(ctx context.Context, via route) {
	class := fair.Live
	if d.match.IsExhibition() {
		class = fair.Asked
	}
	board, err := d.view.Board(d.match, view.BoardOptions{
		Painter: d.Work.Painter(ctx, ownerOf(d.match), class), TextOnly: d.textOnly, Column: d.occasion.Column, Preferences: d.preferences,
	})
	if board.Language = d.view.Language(); err == nil {
		d.board.Channel = d.match.Place.Channel
		d.board.Message, err = via(ctx, board)
	}
	if errors.Is(err, chat.ErrNoFiles) && !d.textOnly {
		d.textOnly = true
		d.send(ctx, via)
		return
	}
	d.failure = err
	// A rate limit is the platform's to report: a long one would be logged for every game.
	if err != nil && !d.before.Blocked && !errors.As(err, new(chat.RateLimitError)) {
		d.Logger.Warn("a board was not delivered", "match", d.match.ID, "channel", d.match.Place.Channel, "error", err)
	}
}

// answer shows the board as the reply to a request.
func (d *delivery) answer(ctx context.Context, board chat.Message) (string, error) {
	news := d.unseen() > 0 && !d.match.HasAI()
	// An edit notifies nobody and leaves no unread mark, so news for the other player needs a new message.
	if d.occasion.Pressed != "" && d.occasion.Pressed == d.before.Board.Message && (!news || d.match.Latest.Verb == match.Withdraw) {
		return d.occasion.Pressed, d.occasion.Reply.Update(ctx, board)
	}
	if news {
		board.Ping = d.whomToPing()
	}
	return d.occasion.Reply.Post(ctx, board)
}

// announce shows the board when no request is waiting for it.
func (d *delivery) announce(ctx context.Context, board chat.Message) (string, error) {
	messenger, err := d.messenger(d.match.Place.Platform)
	if err != nil {
		return "", err
	}
	if d.match.Latest.Verb == match.Remind && d.remindsElsewhere(ctx, messenger) && d.unseen() == 1 {
		return d.before.Board.Message, nil
	}
	if d.before.Blocked {
		return "", chat.ErrForbidden
	}
	if d.needsNoNewMessage() {
		if id, err := d.edit(ctx, board); !errors.Is(err, chat.ErrGone) {
			return id, err
		}
	}
	board.Ping = d.whomToPing()
	return messenger.Post(ctx, d.match.Place.Channel, postKey(d.match), board)
}

func (d *delivery) edit(ctx context.Context, board chat.Message) (string, error) {
	messenger, err := d.messenger(d.match.Place.Platform)
	switch live := d.before.Board; {
	case err != nil:
		return "", err
	case d.before.Blocked || live.Channel != d.match.Place.Channel:
		return "", chat.ErrGone
	default:
		return live.Message, messenger.Edit(ctx, live.Channel, live.Message, board)
	}
}

// remindsElsewhere reports whether the player's preferences have kept a reminder out of the channel.
func (d *delivery) remindsElsewhere(ctx context.Context, messenger chat.Messenger) bool {
	if d.preferences.Reminders != view.ByDM {
		return d.preferences.Reminders == view.Off
	}
	private := view.New(d.match.Place.Platform, d.preferences.Language, d.preferences.Locale, d.view.Language())
	reminder := private.Reminder(d.match, d.before)
	reminder.Language = private.Language()
	err := messenger.Direct(ctx, d.reader, "r"+postKey(d.match), reminder)
	if err != nil {
		d.Logger.Warn("a reminder was not sent in private", "match", d.match.ID, "error", err)
	}
	return err == nil
}

// needsNoNewMessage reports whether everyone who cares is watching, or nobody need act.
func (d *delivery) needsNoNewMessage() bool {
	lapsed := d.match.Latest.Verb == match.ExpireOffer || d.match.Outcome.Reason == match.Expired || d.match.Outcome.Reason == match.PutAway
	return d.match.IsExhibition() || lapsed && d.unseen() == 1 || d.Clock.Now().Sub(d.before.ThinkingSince) < attentionSpan
}

// whomToPing names the player whom this revision calls on, if any: the target of
// a challenge, or else the player to move, unless they know already.
func (d *delivery) whomToPing() string {
	m := d.match
	ownDeed := m.Latest.By == m.Actor() && m.Latest.Verb != match.Accept
	switch {
	case m.Latest.Verb == match.Remind && d.preferences.Reminders != view.Off:
		return d.reader
	case d.preferences.Pings == view.Off, d.unseen() == 1 && (ownDeed || m.Latest.Verb == match.ExpireOffer):
		return ""
	case m.Phase == match.Challenged:
		return d.reader
	default:
		return m.ToMove().User
	}
}

// postKey lets the platform recognise a board that a crash made us post twice.
func postKey(m match.Match) string {
	return strconv.FormatInt(m.Created.Unix(), 36) + "-" +
		strconv.FormatUint(uint64(m.ID), 36) + "-" + strconv.FormatUint(uint64(m.Revision), 36)
}

func (s *Service) messenger(platform string) (chat.Messenger, error) {
	messenger, ok := s.messengers.Load(platform)
	if !ok {
		return nil, fmt.Errorf("the platform %s is not connected", platform)
	}
	return messenger.(chat.Messenger), nil
}

// OpenThread makes a thread in a place's channel, and returns its id.
func (s *Service) OpenThread(ctx context.Context, place match.Place, name string) (string, error) {
	messenger, err := s.messenger(place.Platform)
	if err != nil {
		return "", err
	}
	return messenger.OpenThread(ctx, place.Channel, name)
}
