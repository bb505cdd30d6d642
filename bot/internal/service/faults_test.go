package service

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

func open(t testing.TB, path string) *storage.Store {
	t.Helper()
	store, err := storage.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

func run(t testing.TB, s *Service) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Run(ctx) })
	return func() { cancel(); running.Wait() }
}

// duel is a game of ann's against bob, in a channel of its own, with three days a move.
func duel(t testing.TB, id match.ID, now time.Time) match.Match {
	t.Helper()
	m, err := match.New(match.Proposal{
		ID: id, Place: match.Place{Platform: "test", Server: "s", Channel: "c" + strconv.Itoa(int(id))},
		Host: ann, Guest: bob, Color: game.Black, Clock: 72 * time.Hour, Game: gametest.Play(t, game.Freestyle, ""),
	}, now)
	if err == nil {
		m, err = m.Apply(match.Action{Verb: match.Accept, By: bob}, now)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// beginDuels saves matches 1 to n, whose boards are owed at once.
func beginDuels(t *testing.T, s *Service, n match.ID) {
	t.Helper()
	err := s.update(func(tx storage.Tx, now time.Time) (err error) {
		for id := match.ID(1); id <= n && err == nil; id++ {
			_, err = s.Save(tx, duel(t, id, now), now)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestDeliveryOutlastsAnOutageAndResumesWithIt(t *testing.T) {
	inBubble(t, func(r rig) {
		r.SetOnline("test", true)
		r.channel.failures = slices.Repeat([]error{errors.New("down")}, 1000)
		r.begin("0s", game.Black)
		r.SetOnline("test", false)
		time.Sleep(3 * time.Hour)
		synctest.Wait()
		r.channel.mu.Lock()
		if tries := len(r.channel.events); tries < 36 || tries > 50 {
			r.Errorf("%d tries in three hours", tries)
		}
		r.channel.failures, r.channel.events = nil, nil
		r.channel.mu.Unlock()
		r.SetOnline("test", true)
		r.expect("3h0m0s post@ann")
	})
}

// slowPosts is a platform on which a post takes a second.
type slowPosts struct{ *channel }

func (s slowPosts) Post(ctx context.Context, channel, key string, m chat.Message) (string, error) {
	time.Sleep(time.Second)
	return s.channel.Post(ctx, channel, key, m)
}

func TestTidyingWaitsBehindABacklogOfBoards(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(Options{Work: work.New(work.Options{}), Store: open(t, filepath.Join(t.TempDir(), "games.db")), Logger: slog.New(slog.DiscardHandler)})
		c := &channel{began: time.Now()}
		s.Attach("test", slowPosts{c})
		beginDuels(t, s, 96)
		err := s.update(func(tx storage.Tx, now time.Time) error {
			old := storage.Display{Revision: 1, Retired: []storage.Post{{Channel: "c1", Message: "old"}}}
			return errors.Join(tx.PutDisplay(1, old), tx.Schedule(storage.Tidy.On(duel(t, 1, now), now)))
		})
		stop := run(t, s)
		time.Sleep(time.Minute)
		stop()
		if i := slices.IndexFunc(c.events, func(e string) bool { return strings.HasSuffix(e, "delete") }); err != nil || i < 80 {
			t.Errorf("got %q, %v", c.events, err)
		}
	})
}

func TestADamagedGameIsLoggedOnceAndTheOthersGoOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "games.db")
		var log bytes.Buffer
		start := func() *Service {
			return New(Options{Work: work.New(work.Options{}), Store: open(t, path), Logger: slog.New(slog.NewTextHandler(&log, nil))})
		}
		s := start()
		s.SetOnline("test", true)
		beginDuels(t, s, 3)
		before, _ := s.load(3)
		s.Store.Close()
		data, err := os.ReadFile(path)
		if err := errors.Join(err, os.WriteFile(path, bytes.ReplaceAll(data, []byte(`{"id":2,`), []byte(`{"id":7,`)), 0o600)); err != nil {
			t.Fatal(err)
		}

		time.Sleep(time.Hour)
		s, c := start(), &channel{began: time.Now()}
		s.Attach("test", c)
		s.SetOnline("test", true)
		stop := run(t, s)
		time.Sleep(time.Minute)
		stop()
		if after, err := s.load(3); err != nil || after.Deadline.Sub(before.Deadline) != time.Hour || len(c.events) != 2 {
			t.Errorf("got %+v, %q, %v", after, c.events, err)
		}
		if strings.Count(log.String(), "\n") != 1 || !strings.Contains(log.String(), "match=2") {
			t.Errorf("the log:\n%s", &log)
		}
	})
}
