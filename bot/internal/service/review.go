package service

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// progressInterval is well within a platform's limit on edits.
const progressInterval = 3 * time.Second

// OrderReview returns a game's study, and has it reviewed unless it has been.
func (s *Service) OrderReview(event Event, g game.Game) (study storage.Study, err error) {
	err = s.Update(event, func(tx storage.Tx, now time.Time) error {
		fresh := storage.Study{Game: g}
		if study, err = tx.Study(fresh.ID()); !errors.Is(err, storage.ErrNotFound) {
			return err
		}
		study = fresh
		return errors.Join(tx.PutStudy(study), tx.Schedule(storage.Job{Task: storage.Review, Match: study.ID(), Due: now}))
	})
	return study, err
}

// Watch has a message show a review's progress, and then the review.
func (s *Service) Watch(id match.ID, watcher storage.Watcher) error {
	return s.changeStudy(id, func(study *storage.Study) { study.Waiting = append(study.Waiting, watcher) })
}

// changeStudy keeps a study's job for as long as it has work.
func (s *Service) changeStudy(id match.ID, change func(*storage.Study)) error {
	return s.update(func(tx storage.Tx, now time.Time) error {
		study, err := tx.Study(id)
		if err != nil {
			return err
		}
		change(&study)
		if study.Review != nil && len(study.Waiting) == 0 {
			return errors.Join(tx.PutStudy(study), tx.Cancel(storage.Review, id))
		}
		return errors.Join(tx.PutStudy(study), tx.Schedule(storage.Job{Task: storage.Review, Match: id, Due: now}))
	})
}

func (s *Service) study(id match.ID) (study storage.Study, err error) {
	err = s.Store.View(func(tx storage.Tx) (err error) {
		study, err = tx.Study(id)
		return err
	})
	return study, err
}

// review takes one step: it judges the game, or else shows the result to those who wait.
func (s *Service) review(ctx context.Context, id match.ID) error {
	study, err := s.study(id)
	if err != nil {
		return err
	}
	if study.Review == nil {
		return s.judge(ctx, study)
	}
	var served []storage.Watcher
	var retry error
	for _, watcher := range study.Waiting {
		err := s.showReview(ctx, study, watcher)
		if err != nil && !isFinal(err) {
			retry = errNotNow
			continue
		}
		served = append(served, watcher) // where it may not edit, the message's button still works
	}
	return errors.Join(s.changeStudy(id, func(study *storage.Study) {
		study.Waiting = slices.DeleteFunc(study.Waiting, func(w storage.Watcher) bool { return slices.Contains(served, w) })
	}), retry)
}

func (s *Service) judge(ctx context.Context, study storage.Study) error {
	reported := s.Clock.Now()
	review, err := coach.ReviewGame(ctx, study.Game, coach.ReviewOptions{Pool: s.Pool, Progress: func(done, total int) {
		if s.Clock.Now().Sub(reported) < progressInterval {
			return
		}
		latest, _ := s.study(study.ID()) // progress is a courtesy, so failures do not matter
		for _, watcher := range latest.Waiting {
			_ = s.edit(ctx, watcher, viewFor(watcher).ReviewProgress(study, done, total))
		}
		reported = s.Clock.Now()
	}})
	if err != nil {
		return errNotNow // shutting down, with the job still stored
	}
	result, err := json.Marshal(review)
	if err != nil {
		return err
	}
	return s.changeStudy(study.ID(), func(study *storage.Study) { study.Review = result })
}

func (s *Service) showReview(ctx context.Context, study storage.Study, watcher storage.Watcher) error {
	options := view.BoardOptions{TextOnly: watcher.TextOnly, Preferences: storage.Preferences{Theme: watcher.Theme}}
	message, err := viewFor(watcher).ReviewSummary(study, options)
	if err == nil {
		err = s.edit(ctx, watcher, message)
	}
	if errors.Is(err, chat.ErrNoFiles) && !watcher.TextOnly {
		watcher.TextOnly = true
		return s.showReview(ctx, study, watcher)
	}
	if err != nil {
		s.Logger.Warn("a review was not delivered", "channel", watcher.Post.Channel, "error", err)
	}
	return err
}

func (s *Service) edit(ctx context.Context, watcher storage.Watcher, message chat.Message) error {
	messenger, err := s.messenger(watcher.Platform)
	if err != nil {
		return err
	}
	message.Language = watcher.Language
	return messenger.Edit(ctx, watcher.Post.Channel, watcher.Post.Message, message)
}

func viewFor(w storage.Watcher) view.View { return view.New(w.Platform, w.Language) }
