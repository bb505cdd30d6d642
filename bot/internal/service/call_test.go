package service

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

// leaveBobToMove has a worker show ann's first move, at 2 seconds, while both are present.
func leaveBobToMove(t *testing.T, s *Service) {
	t.Helper()
	beginDuels(t, s, 1)
	time.Sleep(2 * time.Second)
	_, err := s.Amend(1, func(m match.Match, now time.Time) (match.Match, error) {
		return m.Apply(match.Action{Verb: match.Move, By: ann, Point: gametest.Point(t, "h8")}, now)
	})
	if err != nil {
		t.Fatal(err)
	}
	time.Sleep(time.Second)
}

func TestACallOutlastsARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "games.db")
		start := func(c *channel) (*Service, func()) {
			s := New(Options{Work: work.New(work.Options{}), Store: open(t, path), Logger: slog.New(slog.DiscardHandler)})
			s.Attach("test", c)
			return s, run(t, s)
		}
		before, after := &channel{began: time.Now()}, &channel{began: time.Now()}
		s, stop := start(before)
		leaveBobToMove(t, s)
		stop()
		s.Store.Close()

		_, stop = start(after)
		time.Sleep(time.Hour)
		stop()
		if got := inSeconds(after.events); !slices.Contains(inSeconds(before.events), "2s post@") || !slices.Equal(got, []string{"47s post@bob", "47s delete"}) {
			t.Errorf("got %q, and then %q", before.events, after.events)
		}
	})
}

func TestACallIsTriedAgainUnlessThatIsPointless(t *testing.T) {
	down := errors.New("down")
	for _, c := range []struct {
		failures []error
		want     []string
	}{
		{[]error{down, down, chat.RateLimitError{Wait: 10 * time.Second}}, []string{"47s post@bob", "47s post@bob", "48s post@bob", "58s post@bob", "58s delete"}},
		{[]error{chat.ErrForbidden}, []string{"47s post@bob"}},
	} {
		inBubble(t, func(r rig) {
			leaveBobToMove(r.T, r.Service)
			r.channel.failWith(c.failures...)
			time.Sleep(time.Hour)
			synctest.Wait()
			if got := inSeconds(r.channel.events); !slices.Equal(got, c.want) {
				r.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// failWith forgets the events so far, and has the next calls fail.
func (c *channel) failWith(failures ...error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.events, c.failures = nil, failures
}

// inSeconds drops the fractions that batched commits add to the times of events.
func inSeconds(events []string) (rounded []string) {
	for _, event := range events {
		when, what, _ := strings.Cut(event, " ")
		since, _ := time.ParseDuration(when)
		rounded = append(rounded, since.Truncate(time.Second).String()+" "+what)
	}
	return rounded
}

func TestALeftoverStaysWhileItsPostMayBeRepeated(t *testing.T) {
	inBubble(t, func(r rig) {
		leaveBobToMove(r.T, r.Service)
		sweeps := func() bool {
			leftover := storage.Post{Channel: "c", Message: "leftover"}
			r.channel.failWith()
			if err := r.Delivery.Sweep(subject.FromKey(1), leftover); err != nil {
				r.Fatal(err)
			}
			time.Sleep(100 * time.Millisecond)
			synctest.Wait()
			r.channel.mu.Lock()
			defer r.channel.mu.Unlock()
			return slices.ContainsFunc(r.channel.events, func(event string) bool { return strings.HasSuffix(event, "delete") })
		}
		if !sweeps() {
			r.Error("it stayed although nothing was owed")
		}
		r.channel.failWith(chat.RateLimitError{Wait: time.Minute})
		time.Sleep(longestPatience)
		if sweeps() {
			r.Error("it was deleted while a call was to be repeated")
		}
		time.Sleep(2 * time.Minute)
		_, err := r.Commit(Event{"test", "unshown"}, func(tx storage.Tx, now time.Time) (match.Match, error) {
			m, _ := tx.Match(1)
			return m.Apply(match.Action{Verb: match.Move, By: m.ToMove(), Point: gametest.Point(r, "h9")}, now)
		})
		if err != nil || sweeps() {
			r.Errorf("it was deleted while a board was owed (%v)", err)
		}
	})
}

// crowdedChannel has each call queue for 10 seconds.
type crowdedChannel struct{ *channel }

func (crowdedChannel) Queue(ctx context.Context) context.Context {
	time.Sleep(10 * time.Second)
	return context.WithValue(ctx, hasQueued{}, true)
}

type hasQueued struct{}

func (c crowdedChannel) Post(ctx context.Context, channel, key string, m chat.Message) (string, error) {
	if ctx.Value(hasQueued{}) != nil {
		m.Ping += " after queueing"
	}
	return c.channel.Post(ctx, channel, key, m)
}

func TestAMoveOvertakesItsQueuedCall(t *testing.T) {
	inBubble(t, func(r rig) {
		r.Delivery.Attach("test", crowdedChannel{r.channel})
		leaveBobToMove(r.T, r.Service)
		r.channel.failWith()
		time.Sleep(47 * time.Second) // The call is due at 47.
		_, err := r.Amend(1, func(m match.Match, now time.Time) (match.Match, error) {
			return m.Apply(match.Action{Verb: match.Move, By: m.ToMove(), Point: gametest.Point(r, "h9")}, now)
		})
		time.Sleep(time.Hour)
		synctest.Wait()
		want := []string{"50s post@", "50s delete", "1m45s post@ann after queueing", "1m45s delete"}
		if got := inSeconds(r.channel.events); err != nil || !slices.Equal(got, want) {
			r.Errorf("got %q and %v, want %q", got, err, want)
		}
	})
}

// repeatingChannel answers each post with the message "twice", as a platform does that takes it for a repeat.
type repeatingChannel struct{ *channel }

func (repeatingChannel) Post(context.Context, string, string, chat.Message) (string, error) {
	return "twice", nil
}

func TestARetiredMessageThatComesBackIsNotDeleted(t *testing.T) {
	inBubble(t, func(r rig) {
		r.Delivery.Attach("test", repeatingChannel{r.channel})
		if err := r.Store.Update(func(tx storage.Tx) error {
			return tx.PutDisplay(1, storage.Display{Retired: []storage.Post{{Channel: "c1", Message: "twice"}}})
		}); err != nil {
			r.Fatal(err)
		}
		beginDuels(r.T, r.Service, 1)
		r.expect()
	})
}
