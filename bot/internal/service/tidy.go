package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const tidyRetry = 30 * time.Second

// Sweep deletes a board on which a control was refused, unless it is the live one.
// Such a board was posted but never recorded: the process died, or the reply got lost.
func (s *Service) Sweep(id match.ID, message string) error {
	defer s.showing.lock(id)()
	defer s.scheduler.wake()
	return s.Store.Update(func(tx storage.Tx) error {
		display, err := tx.Display(id)
		if err != nil || display.Message == "" || display.Message == message {
			return err
		}
		retire(&display, message)
		return errors.Join(tx.PutDisplay(id, display), tx.Schedule(storage.Job{Task: storage.Tidy, Match: id, Due: time.Now().UTC()}))
	})
}

func retire(display *storage.Display, message string) {
	if message != "" && !slices.Contains(display.Retired, message) {
		display.Retired = append(display.Retired, message)
	}
}

// tidy deletes a match's retired boards. One that the bot may not delete is
// left where it is: its controls are refused, so it does no harm.
func (s *Service) tidy(ctx context.Context, id match.ID) error {
	m, display, err := s.load(id)
	if err != nil {
		return err
	}
	messenger, err := s.messenger(m)
	if err != nil {
		return err
	}
	var settled []string
	var wait time.Duration
	for _, message := range display.Retired {
		err := messenger.Delete(ctx, m.Place.Channel, message)
		if err != nil {
			s.Logger.Warn("an old board was not deleted", "match", id, "channel", m.Place.Channel, "error", err)
		}
		if err != nil && !isFinal(err) {
			limit, _ := errors.AsType[chat.RateLimitError](err)
			wait = max(limit.Wait, tidyRetry)
			break
		}
		settled = append(settled, message)
	}
	return s.Store.Update(func(tx storage.Tx) error {
		display, err := tx.Display(id)
		if err != nil {
			return err
		}
		display.Retired = slices.DeleteFunc(display.Retired, func(message string) bool { return slices.Contains(settled, message) })
		if err := tx.PutDisplay(id, display); err != nil {
			return err
		}
		if len(display.Retired) == 0 {
			return tx.Cancel(storage.Tidy, id)
		}
		return tx.Schedule(storage.Job{Task: storage.Tidy, Match: id, Due: time.Now().UTC().Add(wait)})
	})
}
