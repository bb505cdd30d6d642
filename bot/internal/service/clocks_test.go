package service

import (
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// The service is not run, so that no pulse comes, as in a process that is paused.
func TestAPauseIsGivenBackToTheSecond(t *testing.T) {
	for _, pause := range []time.Duration{4 * time.Second, 20 * time.Second, time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			s := New(Options{Store: open(t, filepath.Join(t.TempDir(), "games.db")), Work: work.New(work.Options{}), Logger: slog.New(slog.DiscardHandler)})
			s.SetOnline("test", true)
			before, err := s.Commit(Event{"test", "begin"}, func(_ storage.Tx, now time.Time) (match.Match, error) {
				return played(t, 1, bob, "bob:accept ann:h8 bob:h9", now), nil
			})
			for range 58 {
				time.Sleep(wakeInterval)
				s.catchUp()
			}
			time.Sleep(pause)
			err = errors.Join(err, s.tick(t.Context(), jobs.Job{Subject: subject.OfMatch(1)}))
			if after, _ := s.load(1); err != nil || after.Phase == match.Over || after.Deadline.Sub(before.Deadline) != pause {
				t.Errorf("after %v: %+v, %v", pause, after, err)
			}
		})
	}
}

func TestAfterAShortOutageABoardIsCorrectedBeforeItsDeadlineMatters(t *testing.T) {
	for clock, want := range map[time.Duration][]string{
		time.Minute:      {"0s post@ann", "20s edit"},
		30 * time.Minute: {"0s post@ann", "20s edit"},
		90 * time.Minute: {"0s post@ann", "30m0s edit"},
	} {
		inBubble(t, func(r rig) {
			r.SetOnline("test", true)
			err := r.update(func(tx storage.Tx, now time.Time) error {
				m := played(t, 1, bob, "bob:accept ann:h8 bob:h9", now)
				m.Clock, m.Deadline = clock, now.Add(clock)
				_, err := r.Save(tx, m, now)
				return err
			})
			synctest.Wait()
			r.SetOnline("test", false)
			time.Sleep(20 * time.Second)
			r.SetOnline("test", true)
			time.Sleep(clock / 2)
			synctest.Wait()
			if err != nil || !slices.Equal(r.channel.events, want) {
				t.Errorf("%v a move: got %q, %v", clock, r.channel.events, err)
			}
		})
	}
}
