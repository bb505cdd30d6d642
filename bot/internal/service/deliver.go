package service

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// attentionSpan is how long a player is taken to be watching the AI think.
	// After it, the AI's move is a new message with a ping instead of an edit.
	attentionSpan = time.Minute
	longestRetry  = 5 * time.Minute
)

// Occasion is the request that a board answers. The zero value is none.
type Occasion struct {
	Reply chat.Reply
	// Pressed is the public message whose control was used, if any.
	Pressed  string
	TextOnly bool
	// Column is a column that the player has picked, and is about to pick a row in.
	Column view.Column
}

// Show makes a match's latest state its one live board. If the platform fails,
// the board stays owed, and the error is nil; an error comes from this side.
func (s *Service) Show(ctx context.Context, id match.ID, occasion Occasion) error {
	defer s.showing.lock(id)()
	defer s.scheduler.wake()

	m, display, err := s.load(id)
	if err != nil {
		return err
	}
	d := delivery{Service: s, match: m, before: display, occasion: occasion, textOnly: display.TextOnly}
	switch {
	case occasion.Reply != nil:
		d.textOnly = occasion.TextOnly
		d.send(ctx, d.answer)
	case display.Revision < m.Revision:
		d.send(ctx, d.announce)
	}
	return s.Store.Update(d.record)
}

func (s *Service) deliver(ctx context.Context, id match.ID) error {
	return s.Show(ctx, id, Occasion{})
}

// delivery is one attempt to show a match.
type delivery struct {
	*Service
	match    match.Match
	before   storage.Display
	occasion Occasion
	textOnly bool

	// The result: the message that now shows the match, or why there is none.
	message string
	failure error
}

func (d *delivery) send(ctx context.Context, route func(context.Context, chat.Message) (string, error)) {
	board, err := d.View.Board(d.match, view.BoardOptions{TextOnly: d.textOnly, Column: d.occasion.Column})
	if err == nil {
		d.message, err = route(ctx, board)
	}
	if errors.Is(err, chat.ErrNoFiles) && !d.textOnly {
		d.textOnly = true
		d.send(ctx, route)
		return
	}
	if d.failure = err; err != nil {
		d.Logger.Warn("a board was not delivered", "match", d.match.ID, "channel", d.match.Place.Channel, "error", err)
	}
}

// answer shows the board as the reply to a request.
func (d *delivery) answer(ctx context.Context, board chat.Message) (string, error) {
	news := d.before.Revision < d.match.Revision && !d.match.AgainstAI()
	if news {
		board.Ping = d.whomToPing()
	}
	// An edit notifies nobody and leaves no unread mark, so news for the other player needs a new message.
	if d.occasion.Pressed != "" && d.occasion.Pressed == d.before.Message && (!news || d.match.Latest.Verb == match.Withdraw) {
		return d.before.Message, d.occasion.Reply.Update(ctx, board)
	}
	return d.occasion.Reply.Post(ctx, board)
}

// announce shows the board when no request is waiting for it.
func (d *delivery) announce(ctx context.Context, board chat.Message) (string, error) {
	messenger, err := d.messenger(d.match)
	if err != nil {
		return "", err
	}
	channel := d.match.Place.Channel
	if time.Since(d.before.ThinkingSince) < attentionSpan {
		err := messenger.Edit(ctx, channel, d.before.Message, board)
		if !errors.Is(err, chat.ErrGone) {
			return d.before.Message, err
		}
	}
	board.Ping = d.whomToPing()
	return messenger.Post(ctx, channel, postKey(d.match), board)
}

// whomToPing names the player whom this revision calls on, if any: the target
// of a challenge, or else the player to move, unless it only echoes their own offer.
func (d *delivery) whomToPing() string {
	m := d.match
	switch {
	case m.Phase == match.Challenged:
		return m.Player(m.Host.Opponent()).User
	case m.Position == d.before.Position && m.Latest.By == m.Game.Turn():
		return ""
	default:
		return m.ToMove().User
	}
}

// postKey lets the platform recognise a board that a crash made us post twice.
func postKey(m match.Match) string {
	return strconv.FormatInt(m.Created.Unix(), 36) + "-" +
		strconv.FormatUint(uint64(m.ID), 36) + "-" + strconv.FormatUint(uint64(m.Revision), 36)
}

func (s *Service) messenger(m match.Match) (chat.Messenger, error) {
	messenger, ok := s.Messengers[m.Place.Platform]
	if !ok {
		return nil, fmt.Errorf("the platform %s is not connected", m.Place.Platform)
	}
	return messenger, nil
}

// record saves the result, and the work that is owed after it.
func (d *delivery) record(tx storage.Tx) error {
	now, id := time.Now().UTC(), d.match.ID
	latest, err := tx.Match(id)
	if err != nil {
		return err
	}
	display, err := tx.Display(id) // read again: tidying goes on meanwhile
	if err != nil {
		return err
	}
	display.TextOnly = d.textOnly
	if d.failure != nil {
		display.Failures++
	} else if d.message != "" {
		d.replace(&display, now)
	}
	if err := tx.PutDisplay(id, display); err != nil {
		return err
	}
	if len(display.Retired) > 0 && d.failure == nil {
		if err := tx.Schedule(storage.Job{Task: storage.Tidy, Match: id, Due: now}); err != nil {
			return err
		}
	}
	if latest.Revision > d.match.Revision {
		return nil // the newer change has stored jobs of its own
	}
	// The AI waits for the attempt, so that the player's stone shows before its reply.
	if err := scheduleThinking(tx, latest, now); err != nil {
		return err
	}
	if display.Revision == latest.Revision || d.hopeless() {
		return tx.Cancel(storage.Deliver, id)
	}
	return tx.Schedule(storage.Job{Task: storage.Deliver, Match: id, Due: now.Add(retryDelay(d.failure, display.Failures))})
}

// replace makes the delivered message the live board, and retires the others.
func (d *delivery) replace(display *storage.Display, now time.Time) {
	for _, old := range []string{display.Message, d.occasion.Pressed} {
		if old != d.message {
			retire(display, old)
		}
	}
	display.Message, display.Revision, display.Position = d.message, d.match.Revision, d.match.Position
	display.Failures, display.ThinkingSince = 0, time.Time{}
	if d.match.ToMove().IsAI() {
		display.ThinkingSince = now
	}
}

// hopeless reports whether only a new request can get the board through.
func (d *delivery) hopeless() bool {
	return d.occasion.Reply == nil && isFinal(d.failure)
}

func isFinal(err error) bool {
	return errors.Is(err, chat.ErrForbidden) || errors.Is(err, chat.ErrRejected) ||
		errors.Is(err, chat.ErrGone) || errors.Is(err, chat.ErrNoFiles)
}

// retryDelay is nothing after a first failure, then doubles from a second.
func retryDelay(err error, failures int) time.Duration {
	if limit, ok := errors.AsType[chat.RateLimitError](err); ok {
		return limit.Wait
	}
	if failures <= 1 {
		return 0
	}
	return min(time.Second<<min(failures-2, 10), longestRetry)
}
