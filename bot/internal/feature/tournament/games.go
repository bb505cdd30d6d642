package tournament

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// mostOnTheWay is how many new boards may wait to be posted. So a large round opens as
	// fast as its channel takes messages, and leaves room for the games that have begun.
	mostOnTheWay = 4
	// openingPace is the time between two sets of them.
	openingPace = time.Second
	// longestThreadWait is the longest that a round waits for a platform's limit on new threads.
	longestThreadWait = time.Minute
)

// room is what opening a round's games depends on, besides the tournament.
type room struct {
	settings storage.Settings
	view     view.View
	// onTheWay counts the boards that have yet to be posted.
	onTheWay int
	busy     map[tourney.GameID]bool
}

func (t *tournament) survey(tx storage.Tx) (room, error) {
	settings, err := tx.Settings(t.Place)
	display, unread := tx.Display(t.Subject.Key())
	r := room{settings: settings, view: view.New(t.Place.Platform, settings.Language, display.Language), busy: map[tourney.GameID]bool{}}
	err = errors.Join(err, unread)
	for _, at := range t.State.Tables {
		if at.Match == 0 {
			busy, unread := t.busyAt(tx, at)
			r.busy[at.Game], err = busy != [2]bool{}, errors.Join(err, unread)
			continue
		}
		board, unread := tx.Display(at.Match)
		err = errors.Join(err, unread)
		if _, notOwed := tx.Job(storage.Deliver, at.Match); board.Revision == 0 && notOwed == nil {
			r.onTheWay++
		}
	}
	return r, err
}

// openGames opens the next few of a round's games, and returns how long the others must wait.
func (d director) openGames(ctx context.Context, t tournament) (rest time.Duration, err error) {
	var r room
	err = d.Store.View(func(tx storage.Tx) (err error) {
		r, err = t.survey(tx)
		return err
	})
	for _, at := range t.State.Tables {
		if err != nil || at.Match != 0 {
			continue
		}
		busy, channel := r.busy[at.Game], t.Place.Channel
		mayThread := t.State.MayThread && !t.State.NoThreads
		switch {
		case busy && !mayThread && !at.Wait.Deadline.IsZero():
			if !d.Clock.Now().Before(at.Wait.Deadline) {
				err = d.atTable(t, at, endWaiting)
			}
			continue
		case r.onTheWay >= mostOnTheWay:
			continue
		case mayThread && (busy || r.settings.Threads && at.Unseen == 0): // a game that could not be shown in a thread is tried in the channel
			channel, err = d.openThread(ctx, r.view, &t, at)
			if limit, limited := errors.AsType[chat.RateLimitError](err); limited {
				return max(limit.Wait, openingPace), nil
			}
		}
		switch {
		case err != nil:
		case !busy || channel != t.Place.Channel:
			r.onTheWay++
			err = d.atTable(t, at, func(tx storage.Tx, t *tournament, at *table, now time.Time) error {
				return d.openGame(tx, t, at, channel, now)
			})
		case at.Wait.Deadline.IsZero() && !d.Clock.Now().Before(at.Wait.Retry):
			r.onTheWay++
			err = d.beginWaiting(ctx, r.view, t, at)
		}
	}
	return openingPace, err
}

// atTable runs a step, unless the table's game has been opened or decided since it was read.
func (d director) atTable(read tournament, at table, step func(storage.Tx, *tournament, *table, time.Time) error) error {
	_, err := d.change(read.Place.Platform, read.Subject.ID, func(tx storage.Tx, t *tournament, now time.Time) error {
		if at := t.State.tableOf(at.Game); at != nil && at.Match == 0 {
			return step(tx, t, at, now)
		}
		return nil
	})
	return err
}

// openThread returns the tournament's own channel if the platform refuses, and then asks no more in this round.
func (d director) openThread(ctx context.Context, v view.View, t *tournament, at table) (channel string, _ error) {
	messenger, err := d.Delivery.Messenger(t.Place.Platform)
	if err != nil {
		return "", err
	}
	name := v.String("tournament.thread", text.Args{"Name": v.EventName(t.State.Name), "Round": at.Game.Round, "Board": at.Game.Board})
	thread, err := messenger.OpenThread(ctx, t.Place.Channel, name)
	if limit, limited := errors.AsType[chat.RateLimitError](err); err == nil || limited && limit.Wait <= longestThreadWait {
		return thread, err
	}
	d.Logger.Warn("a tournament's round gets no threads", "channel", t.Place.Channel, "error", err)
	t.State.NoThreads = true
	return t.Place.Channel, d.atTable(*t, at, func(tx storage.Tx, t *tournament, _ *table, _ time.Time) error {
		t.State.NoThreads = true
		return t.Save(tx)
	})
}

// openGame begins a table's game, and notes it in the same transaction. No limit on live games applies, since the players cannot decline.
func (d director) openGame(tx storage.Tx, t *tournament, at *table, channel string, now time.Time) error {
	if busy, err := t.busyAt(tx, *at); err != nil || busy != [2]bool{} && channel == t.Place.Channel {
		return err
	}
	s := &t.State
	p, err := newgame.OnTerms(s.Terms)
	id, unread := tx.NewID()
	if err := errors.Join(err, unread); err != nil {
		return err
	}
	players := s.playersAt(*at)
	p.ID, p.Place, p.Host, p.Guest, p.Color = id, t.Place, players[0], players[1], game.Black
	p.Place.Channel, p.Event = channel, match.Event{ID: t.Subject.ID, Name: s.Name, Round: at.Game.Round, Replay: at.Game.Replay}
	m, err := match.New(p, now)
	card, unread := tx.Display(t.Subject.Key())
	if err := errors.Join(err, unread); err != nil {
		return err
	}
	if _, err := d.Save(tx, m, now); err != nil {
		return err
	}
	at.Match, at.Wait, s.Matches = id, wait{}, append(s.Matches, id)
	return errors.Join(d.Table.Began(tx, m), t.Save(tx),
		tx.PutDisplay(id, storage.Display{PadSize: card.PadSize, Parent: card.Parent, Language: card.Language, PublicThread: channel != t.Place.Channel}))
}
