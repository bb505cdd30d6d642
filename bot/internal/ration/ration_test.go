package ration

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/game/match"
)

func TestAMeterFillsAgainAndForgetsIdleKeys(t *testing.T) {
	m, now := NewMeter(3, time.Minute), time.Unix(1e9, 0)
	m.Spend("ann", 2, now)
	if m.Wait("ann", now) != 0 {
		t.Error("one unit is left")
	}
	m.Spend("ann", 2, now)
	if got := m.Wait("ann", now).Round(time.Second); got != 40*time.Second || m.Wait("bob", now) != 0 {
		t.Errorf("a debt of one makes ann wait %v", got)
	}
	if m.Spend("bob", 1, now.Add(time.Hour)); len(m.used) != 1 {
		t.Errorf("%d keys are kept", len(m.used))
	}
	unlimited := NewMeter(0, time.Minute)
	if unlimited.Spend("ann", 100, now); unlimited.Wait("ann", now) != 0 {
		t.Error("no allowance must mean no limit")
	}
}

func TestACallerWhoGivesUpLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue(1)
		leave, _ := q.Enter(t.Context(), "a")
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := q.Enter(ctx, "b"); !errors.Is(err, context.DeadlineExceeded) || q.Len() != 0 {
			t.Errorf("got %v, with %d waiting", err, q.Len())
		}
		leave()
		if _, err := q.Enter(t.Context(), "c"); err != nil || q.free != 0 {
			t.Errorf("got %v, with %d free", err, q.free)
		}
	})
}

func TestABusyServerNeitherStarvesAnotherNorWaitsLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thinking, began := NewThinking(1, 0, 0), time.Now()
		search := func(server string) (used time.Duration) {
			_ = thinking.Do(t.Context(), match.Place{Server: server}, "ann", func(limit time.Duration) error {
				used = min(limit, 2*time.Second)
				time.Sleep(used)
				return nil
			})
			return used
		}
		var busy sync.WaitGroup
		for range 200 {
			busy.Go(func() { search("busy") })
			synctest.Wait()
		}
		search("quiet")
		quiet := time.Since(began)
		busy.Wait()
		if all := time.Since(began); quiet > 2100*time.Millisecond || all > 25*time.Second || search("quiet") != 2*time.Second {
			t.Errorf("the quiet server waited %v, and 400 s of searches took %v", quiet, all)
		}
	})
}

func TestThinkingIsChargedToThePlayerAndTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		thinking, here := NewThinking(1, time.Minute, 3*time.Minute), match.Place{Server: "here"}
		for player := range 3 {
			if thinking.Wait(here, "newcomer") > 0 {
				t.Fatalf("the server ran out after %d players", player)
			}
			user := strconv.Itoa(player)
			thinking.Charge(here, user, time.Minute)
			if thinking.Wait(match.Place{Server: "elsewhere"}, user) == 0 {
				t.Errorf("player %s has time left", user)
			}
		}
		if thinking.Wait(here, "newcomer") == 0 {
			t.Error("the server has time left")
		}
	})
}
