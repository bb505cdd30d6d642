package service

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/ai"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/clock"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

// channel is a platform that writes down what it is asked to do, and when.
type channel struct {
	mu     sync.Mutex
	began  time.Time
	events []string
	// failures are returned by the next calls, one each.
	failures []error
	messages int
}

func (c *channel) note(event string) (id string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.failures) > 0 {
		err, c.failures = c.failures[0], c.failures[1:]
	}
	c.events = append(c.events, fmt.Sprint(time.Since(c.began), " ", event))
	c.messages++
	return strconv.Itoa(c.messages), err
}

func (c *channel) Post(_ context.Context, _, _ string, m chat.Message) (string, error) {
	return c.note("post@" + m.Ping)
}

func (c *channel) Edit(context.Context, string, string, chat.Message) error {
	_, err := c.note("edit")
	return err
}

func (c *channel) Delete(context.Context, string, string) error {
	_, err := c.note("delete")
	return err
}

func (c *channel) Direct(_ context.Context, user, _ string, _ chat.Message) error {
	_, err := c.note("direct@" + user)
	return err
}

func (c *channel) OpenThread(context.Context, string, string) (string, error) {
	return c.note("thread")
}

type rig struct {
	*testing.T
	*Service
	channel *channel
}

var ann = match.Player{User: "ann"}

// inBubble runs a service on a real file and a simulated clock. A level's name is its delay.
func inBubble(t *testing.T, test func(rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		store, err := storage.Open(filepath.Join(t.TempDir(), "games.db"))
		if err != nil {
			t.Fatal(err)
		}
		defer store.Close()
		c := &channel{began: time.Now()}
		s := New(Options{
			Store: store, Work: work.New(work.Options{}), Clock: new(clock.Clock), Logger: slog.New(slog.DiscardHandler),
			Level: func(name string) ai.Level {
				delay, _ := time.ParseDuration(name)
				return ai.Level{Depth: 1, MinDelay: delay}
			},
		})
		s.Jobs.Register(jobs.Kind{Task: storage.Think, PerPlatform: true, Workers: 1, Work: s.Think})
		s.Attach("test", c)
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { s.Run(ctx) })
		defer running.Wait()
		defer stop()
		test(rig{t, s, c})
	})
}

// begin commits a game of ann's, and leaves it to the workers to show it.
func (r rig) begin(level string, color game.Color) {
	r.Helper()
	_, err := r.Commit(Event{"test", "begin"}, func(_ storage.Tx, now time.Time) (match.Match, error) {
		return match.New(match.Proposal{
			ID: 1, Place: match.Place{Platform: "test", Server: "s", Channel: "c"}, Host: ann, Guest: match.Player{Level: level}, Color: color,
			Game: gametest.PlaySized(r, game.Freestyle, 9, ""),
		}, now)
	})
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) move(event, point string) error {
	_, err := r.Commit(Event{"test", event}, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := tx.Match(1)
		if err != nil {
			return m, err
		}
		return m.Apply(match.Action{Verb: match.Move, By: ann, Point: gametest.Point(r, point)}, now)
	})
	return err
}

// pass lets time go by in a jump, which unlike a sleep costs no pulses.
func (r rig) pass(d time.Duration) {
	r.Clock.Jump(d)
	synctest.Wait()
}

func (s *Service) load(id match.ID) (m match.Match, err error) {
	err = s.Store.View(func(tx storage.Tx) (err error) {
		m, err = tx.Match(id)
		return err
	})
	return m, err
}

// expect lets an hour pass.
func (r rig) expect(events ...string) {
	r.Helper()
	time.Sleep(time.Hour)
	synctest.Wait()
	if !slices.Equal(r.channel.events, events) {
		r.Errorf("got %q, want %q", r.channel.events, events)
	}
}

func TestAQuickReplyIsAnEditAndASlowOneAPing(t *testing.T) {
	inBubble(t, func(r rig) {
		r.begin("10s", game.White)
		r.expect("3s post@", "13s edit")
	})
	inBubble(t, func(r rig) {
		r.begin("2m", game.White)
		r.expect("3s post@", "2m3s post@ann", "2m3s delete")
	})
}

// heldReply keeps a delivery, and so its lock, until it is released, and then fails.
type heldReply struct {
	chat.Reply
	release chan struct{}
}

func (h heldReply) Post(context.Context, chat.Message) (string, error) {
	<-h.release
	return "", chat.ErrGone
}

func TestAWorkerThatComesLateLeavesANewChangeToItsRequest(t *testing.T) {
	inBubble(t, func(r rig) {
		r.begin("10s", game.Black)
		held := heldReply{release: make(chan struct{})}
		go func() { _ = r.Delivery.Show(t.Context(), subject.OfMatch(1), delivery.Occasion{Reply: held}) }()
		time.Sleep(HeadStart + time.Second) // by when a worker waits for the lock
		if err := r.move("move", "e5"); err != nil {
			t.Fatal(err)
		}
		close(held.release)
		r.expect("7s post@", "17s edit")
	})
}

func TestDeliveryBacksOffAndHeedsRateLimits(t *testing.T) {
	inBubble(t, func(r rig) {
		down := errors.New("down")
		r.channel.failures = []error{down, down, down, chat.RateLimitError{Wait: time.Minute}}
		r.begin("0s", game.Black)
		r.expect("3s post@ann", "3s post@ann", "4s post@ann", "6s post@ann", "1m6s post@ann")
	})
}

func TestDeliveryStopsWhereTheBotMayNotPost(t *testing.T) {
	inBubble(t, func(r rig) {
		r.channel.failures = []error{chat.ErrNoFiles, chat.ErrForbidden}
		r.begin("0s", game.Black)
		r.expect("3s post@ann", "3s post@ann")
	})
}

func TestTidyingIsTriedAgain(t *testing.T) {
	inBubble(t, func(r rig) {
		r.channel.failures = []error{nil, nil, errors.New("down")}
		r.begin("2m", game.White)
		r.expect("3s post@", "2m3s post@ann", "2m3s delete", "2m33s delete")
	})
}

func TestAnEventCountsOnceWhetherOrNotItWasRefused(t *testing.T) {
	inBubble(t, func(r rig) {
		r.begin("10s", game.Black)
		if err := r.move("first", "a1"); err != nil {
			r.Fatal(err)
		}
		if err := r.move("early", "a9"); !errors.Is(err, match.NotYourTurn) {
			r.Fatal(err)
		}
		time.Sleep(time.Minute)
		for _, event := range []string{"first", "early"} {
			if err := r.move(event, "a9"); !errors.Is(err, ErrRepeated) {
				r.Errorf("%s again: %v", event, err)
			}
		}
	})
}
