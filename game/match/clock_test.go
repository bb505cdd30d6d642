package match_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
)

// unfold ticks whenever something is due, and tells what happened when.
func unfold(t *testing.T, m match.Match) string {
	t.Helper()
	var events []string
	for due := m.Due(); !due.IsZero(); due = m.Due() {
		if _, early := m.Tick(due.Add(-time.Nanosecond)); early {
			t.Errorf("something happened before %v", due)
		}
		m, _ = m.Tick(due)
		events = append(events, fmt.Sprint(due.Sub(now), " ", m.Latest.Verb))
	}
	return fmt.Sprintf("%s: %s, %v", strings.Join(events, ", "), m.Outcome.Reason, m.Outcome.Winner)
}

func TestWhatTimeBringsAbout(t *testing.T) {
	const twoMoves = "bob accept, ann e5, bob d4"
	for _, c := range []struct {
		clock               time.Duration
		guest, script, want string
	}{
		{time.Minute, "bob", "", "24h0m0s expire: expired, none"},
		{72 * time.Hour, "bob", "", "72h0m0s expire: expired, none"},
		{time.Minute, "anyone", "", "1m0s expire: expired, none"},
		{time.Minute, "bob", "bob accept, ann e5", "1m0s expire: void, none"},
		{5 * time.Minute, "bob", twoMoves, "5m0s expire: timed-out, white"},
		{time.Hour, "anyone", twoMoves + ", ann a1", "48m0s remind, 1h0m0s expire: timed-out, black"},
		{time.Hour, "bob", twoMoves + ", bob draw", "30m0s expire-offer, 48m0s remind, 1h0m0s expire: timed-out, white"},
		{time.Minute, "ai", "ann e5, ai d4", "720h0m0s expire: put-away, none"},
	} {
		m := timed(t, c.clock, match.Free, c.guest)
		if c.script != "" {
			m, _ = run(t, m, c.script)
		}
		if got := unfold(t, m); got != c.want {
			t.Errorf("%v, %q: got %q, want %q", c.clock, c.script, got, c.want)
		}
	}
}

func TestALateActionIsRefusedBeforeTheClockIsRead(t *testing.T) {
	m, _ := run(t, timed(t, time.Hour, match.Free, "bob"), "bob accept, ann e5, bob d4, bob draw")
	if _, err := m.Apply(match.Action{Verb: match.AcceptDraw, By: players["ann"]}, now.Add(40*time.Minute)); !errors.Is(err, match.NoOffer) {
		t.Errorf("a late answer: %v", err)
	}
	if _, err := m.Apply(match.Action{Verb: match.Move, By: players["ann"]}, now.Add(time.Hour)); !errors.Is(err, match.TimeUp) {
		t.Errorf("a late move: %v", err)
	}
}

func TestOnlyHandingOverRestartsTheClock(t *testing.T) {
	m, _ := run(t, timed(t, time.Hour, match.Swap2, "bob"), "bob accept")
	later := now.Add(10 * time.Minute)
	for i, verb := range []match.Verb{match.Move, match.Undo, match.Move, match.Move, match.Move} {
		if m.Deadline != now.Add(time.Hour) {
			t.Fatalf("before action %d the deadline is %v", i, m.Deadline)
		}
		m, _ = m.Apply(match.Action{Verb: verb, By: players["ann"], Point: game.Point{Col: i}}, later)
	}
	if m.Deadline != later.Add(time.Hour) {
		t.Errorf("after the third stone the deadline is %v", m.Deadline)
	}
}

func TestDowntimeIsGivenBackFromTheLastChange(t *testing.T) {
	m, _ := run(t, timed(t, time.Hour, match.Free, "bob"), "bob accept, ann e5, bob d4, bob draw")
	const want = "2h30m0s expire-offer, 2h48m0s remind, 3h0m0s expire: timed-out, white"
	for _, from := range []time.Duration{-time.Minute, 0, 20 * time.Minute} {
		if got := unfold(t, m.Credit(now.Add(from), now.Add(max(from, 0)+2*time.Hour))); got != want {
			t.Errorf("down from %v: got %q", from, got)
		}
	}
}
