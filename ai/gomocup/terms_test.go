package gomocup

import (
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
)

func termsOf(t *testing.T, info string) *terms {
	t.Helper()
	given := &terms{}
	tell(t, given, info)
	return given
}

func tell(t *testing.T, given *terms, info string) {
	t.Helper()
	for pair := range strings.FieldsSeq(info) {
		key, value, _ := strings.Cut(pair, "=")
		if err := given.set(key, value); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheLimitForAMove(t *testing.T) {
	for info, want := range map[string]int64{
		"":                                      2000,
		"time_left=2147483647":                  2000,
		"timeout_turn=0":                        0,
		"timeout_turn=30000":                    30000,
		"timeout_turn=9223372036854775807":      unlimited,
		"timeout_match=160000":                  10000,
		"timeout_turn=500 timeout_match=160000": 500,
		"timeout_turn=500 timeout_match=160000 time_left=1600": 100,
		"timeout_turn=500 time_left=-3":                        0,
		"timeout_turn=500 timeout_match=0 time_left=0":         500,
		"timeout_turn=500 timeout_match=0 time_left=400":       400,
	} {
		if got := termsOf(t, info).moveLimit(2*time.Second, 0); got.Milliseconds() != want {
			t.Errorf("%q gives %v, want %d ms", info, got, want)
		}
	}
}

func TestTheMatchClockRunsDownWithoutTimeLeft(t *testing.T) {
	given := termsOf(t, "timeout_match=16000")
	given.spend(8*time.Second, 8*time.Second)
	if got := given.moveLimit(time.Hour, 0); got != 500*time.Millisecond {
		t.Errorf("got %v", got)
	}
}

func TestANewMatchLimitRestartsTheClock(t *testing.T) {
	for info, want := range map[string]int64{
		"timeout_match=1600":                100,
		"timeout_match=32000":               2000,
		"timeout_match=16000":               500,
		"time_left=160 timeout_match=32000": 10,
	} {
		given := termsOf(t, "timeout_match=16000")
		given.spend(8*time.Second, 8*time.Second)
		tell(t, given, info)
		if got := given.moveLimit(time.Hour, 0); got.Milliseconds() != want {
			t.Errorf("%q gives %v, want %d ms", info, got, want)
		}
	}
}

func TestTermsBoundTheLevel(t *testing.T) {
	level := ai.Level{Time: time.Second, Threads: 2, MemoryMB: 32}
	for info, want := range map[string]ai.Level{
		"max_memory=0 max_node=0":              {Time: 958 * time.Millisecond, Threads: 2, MemoryMB: 32},
		"max_memory=367001600 timeout_turn=0":  {Threads: 2, MemoryMB: 32},
		"max_memory=52428800 timeout_turn=100": {Time: 85 * time.Millisecond, Threads: 2, MemoryMB: 9},
		"max_memory=1 max_node=1000":           {Time: 958 * time.Millisecond, Threads: 2, MemoryMB: 1, Nodes: 500},
	} {
		if got := termsOf(t, info).apply(level, 0); got != want {
			t.Errorf("%q gives %+v", info, got)
		}
	}
}

func TestAMoveIsStretchedOnlyWhereSavedTimeIsKept(t *testing.T) {
	for _, c := range []struct {
		level, info string
		want        bool
	}{
		{"master", "timeout_match=160000", true},
		{"master", "timeout_match=16000 timeout_turn=30000", true},
		{"master", "timeout_match=160000 timeout_turn=20000", false},
		{"master", "timeout_turn=30000", false},
		{"master", "timeout_match=160000 max_node=1000", false},
		{"hard", "timeout_match=160000", false},
	} {
		given := termsOf(t, c.info)
		share := given.apply(ai.Levels()[c.level], 1)
		if got := given.stretch(share); got.Thrifty != c.want || (got.Time > share.Time) != c.want {
			t.Errorf("%s, %q: got %+v", c.level, c.info, got)
		}
	}
}
