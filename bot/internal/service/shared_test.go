package service

import (
	"context"
	"log/slog"
	"strconv"
	"sync"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/internal/clock"
	pgtest "gomokubot/internal/standin/postgres"
)

// sharing returns services on one database and one clock, each with connections of its own, as processes have.
func sharing(t *testing.T, platform chat.Messenger) (one, other *Service) {
	t.Helper()
	t.Parallel()
	url, now := pgtest.New(t), new(clock.Clock)
	start := func() *Service {
		s := New(Options{Work: work.New(work.Options{}), Store: open(t, url), Clock: now, Logger: slog.New(slog.DiscardHandler)})
		s.Attach("test", platform)
		return s
	}
	return start(), start()
}

// relay is a platform that hands the test each post's channel, and waits until it is taken.
type relay struct {
	chat.Messenger
	posts chan string
}

func (r relay) Post(_ context.Context, channel, key string, _ chat.Message) (string, error) {
	r.posts <- channel
	return key, nil
}

func TestTwoProcessesPostEachBoardOnce(t *testing.T) {
	const games = 100
	platform := relay{posts: make(chan string)}
	one, other := sharing(t, platform)
	beginDuels(t, one, games)
	stopOne, stopOther := run(t, one), run(t, other)
	var requests sync.WaitGroup
	for id := range match.ID(games / 4) { // requests race with the workers
		requests.Go(func() {
			if err := []*Service{one, other}[id%2].Delivery.Show(t.Context(), subject.OfMatch(id+1), delivery.Occasion{}); err != nil {
				t.Error(err)
			}
		})
	}
	posted := map[string]int{}
	for len(posted) < games {
		posted[<-platform.posts]++
	}
	go func() {
		requests.Wait()
		stopOne()
		stopOther()
		close(platform.posts)
	}()
	for channel := range platform.posts {
		posted[channel]++
	}
	for id := range games {
		if n := posted["c"+strconv.Itoa(id+1)]; n != 1 {
			t.Errorf("board %d was posted %d times", id+1, n)
		}
	}
}

func TestDowntimeCountsOnlyWhenNoProcessIsOnlineAndOnce(t *testing.T) {
	one, other := sharing(t, nil)
	one.SetOnline("test", true)
	beginDuels(t, one, 1)
	before, _ := one.load(1)
	expect := func(want time.Duration) {
		t.Helper()
		after, err := one.load(1)
		if got := after.Deadline.Sub(before.Deadline); err != nil || got.Truncate(time.Minute) != want || want == 0 && got != 0 {
			t.Errorf("%v was given back, want %v: %v", got, want, err)
		}
	}
	one.Clock.Jump(time.Hour)
	one.beat()
	other.SetOnline("test", true)
	one.SetOnline("test", false)
	one.Clock.Jump(time.Hour)
	other.beat()
	one.SetOnline("test", true)
	expect(0)

	one.SetOnline("test", false)
	other.SetOnline("test", false)
	one.Clock.Jump(time.Hour)
	var both sync.WaitGroup
	both.Go(func() { one.SetOnline("test", true) })
	other.SetOnline("test", true)
	both.Wait()
	expect(time.Hour)
}
