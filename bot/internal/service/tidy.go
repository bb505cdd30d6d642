package service

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const tidyRetry = 30 * time.Second

// Sweep deletes a board on which a control was refused, unless it is the live one.
// Such a board was posted but never recorded: the process died, or the reply got lost.
func (s *Service) Sweep(m match.Match, board storage.Post) error {
	id := m.ID
	unlock, err := s.lockDisplay(context.Background(), id)
	if err != nil {
		return err
	}
	defer unlock()
	return s.update(func(tx storage.Tx, now time.Time) error {
		display, err := tx.Display(id)
		if err != nil || display.Board.Message == "" || display.Board == board {
			return err
		}
		retire(&display, board)
		return errors.Join(tx.PutDisplay(id, display), tx.Schedule(storage.Tidy.On(m, now)))
	})
}

// Repost has a server's live boards posted anew, and forgets the old ones.
func (s *Service) Repost(platform, server string) error {
	return s.update(func(tx storage.Tx, now time.Time) error {
		live, err := tx.LiveInServer(match.Place{Platform: platform, Server: server}, math.MaxInt)
		for _, m := range live {
			old, unread := tx.Display(m.ID)
			err = errors.Join(err, unread, tx.PutDisplay(m.ID, storage.Display{Language: old.Language}), tx.Schedule(storage.Deliver.On(m, now)))
		}
		return err
	})
}

func retire(display *storage.Display, board storage.Post) {
	if board.Message != "" && !slices.Contains(display.Retired, board) {
		display.Retired = append(display.Retired, board)
	}
}

// tidy corrects an outdated board and deletes the retired ones. One that the bot
// may not delete is left where it is: its controls are refused, so it does no harm.
func (s *Service) tidy(ctx context.Context, id match.ID) error {
	m, display, err := s.load(id)
	if err == nil && display.Outdated {
		err = s.Show(ctx, id, Occasion{owed: true})
	}
	if err != nil {
		return err
	}
	messenger, err := s.messenger(m.Place.Platform)
	if err != nil {
		return err
	}
	var settled []storage.Post
	var wait time.Duration
	for _, board := range slices.Backward(display.Retired) { // the newest is the most in the way, and the cheapest to delete
		err := messenger.Delete(ctx, board.Channel, board.Message)
		if limit, ok := errors.AsType[chat.RateLimitError](err); ok {
			wait = max(limit.Wait, time.Second)
			break
		}
		if err != nil {
			s.Logger.Warn("an old board was not deleted", "match", id, "channel", board.Channel, "error", err)
		}
		if err != nil && !isFinal(err) {
			wait = tidyRetry
			break
		}
		settled = append(settled, board)
	}
	return s.updateSoon(func(tx storage.Tx, now time.Time) error {
		display, err := tx.Display(id)
		if err != nil || display.Revision == 0 && !display.Outdated { // never shown, or deleted meanwhile
			return errors.Join(err, tx.Cancel(storage.Tidy, id))
		}
		display.Retired = slices.DeleteFunc(display.Retired, func(board storage.Post) bool { return slices.Contains(settled, board) })
		if err := tx.PutDisplay(id, display); err != nil {
			return err
		}
		if len(display.Retired) == 0 && !display.Outdated {
			return tx.Cancel(storage.Tidy, id)
		}
		if display.Outdated {
			wait = max(wait, retryPause(display.Failures))
		}
		return tx.Schedule(storage.Tidy.On(m, now.Add(wait)))
	})
}
