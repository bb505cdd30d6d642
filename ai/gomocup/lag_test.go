package gomocup

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
)

// playClock returns the time left on a manager's clock after a game in which the engine fills half the board.
// Each move uses all that it planned, overruns that, and is charged more again.
func playClock(t *testing.T, given *terms, match time.Duration, overrun, extra func() time.Duration) (left, thought time.Duration) {
	t.Helper()
	given.restartClock()
	tell(t, given, fmt.Sprint("timeout_match=", match.Milliseconds()))
	left = match
	for movesLeft := 113; movesLeft > 0; movesLeft-- {
		tell(t, given, fmt.Sprint("time_left=", left.Milliseconds()))
		planned := given.apply(ai.Level{}, movesLeft).Time
		used := planned + overrun()
		given.spend(used, planned)
		left -= used + extra()
		thought += planned
	}
	return left, thought
}

func noLag() time.Duration { return 0 }

func TestAFullBoardFitsTheMatchClockWhateverTheLag(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, match := range []time.Duration{200 * time.Millisecond, time.Second, time.Minute} {
		// The lag alone takes about half of the clock.
		uneven := func() time.Duration { return time.Duration(random.ExpFloat64() * float64(match) / 226) }
		for range 40 {
			if left, _ := playClock(t, &terms{}, match, uneven, noLag); left < 0 {
				t.Errorf("overrunning its plans, it was %v over %v", -left, match)
			}
			if left, _ := playClock(t, &terms{}, match, noLag, uneven); left < 0 {
				t.Errorf("charged more than it measured, it was %v over %v", -left, match)
			}
		}
	}
}

func TestTheMarginShrinksOnceTheLagHasGone(t *testing.T) {
	given := &terms{}
	_, busy := playClock(t, given, time.Minute, noLag, func() time.Duration { return 200 * time.Millisecond })
	_, idle := playClock(t, given, time.Minute, noLag, noLag)
	if busy > 35*time.Second || idle < 58*time.Second {
		t.Errorf("of a minute, it thought for %v with lag and then for %v without", busy, idle)
	}
}

func TestATurnsMarginFollowsTheWorstOverrun(t *testing.T) {
	for overrun, want := range map[time.Duration]int64{0: 1000, 100 * time.Millisecond: 800, 5 * time.Second: 100} {
		given := termsOf(t, "timeout_turn=1000")
		given.spend(time.Second+overrun, time.Second)
		if got := given.moveLimit(time.Hour, 100); got.Milliseconds() != want {
			t.Errorf("after an overrun of %v the limit is %v, want %d ms", overrun, got, want)
		}
	}
}

func TestAShortClockIsNotSpentBeforeTheLagIsKnown(t *testing.T) {
	given := termsOf(t, "timeout_match=200")
	first := given.moveLimit(time.Hour, 113)
	for range firstMoves {
		given.spend(0, 0)
	}
	if later := given.moveLimit(time.Hour, 113-firstMoves); first != 0 || later < 6*time.Millisecond {
		t.Errorf("the first move has %v, and one after others without lag %v", first, later)
	}
}

func TestANewClockIsNoLag(t *testing.T) {
	given := termsOf(t, "timeout_match=16000 time_left=16000")
	given.spend(time.Second, time.Second)
	tell(t, given, "timeout_match=1600 time_left=1600")
	given.spend(0, 0)
	given.restartClock()
	tell(t, given, "time_left=1000")
	if worst := given.lag.worst(); worst != 0 {
		t.Errorf("it saw a lag of %v", worst)
	}
}

func TestAnEngineThatIsChargedMoreThanItUsesStopsThinking(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	m := manage(ctx, t, ai.Level{Depth: ai.MaxDepth})
	m.ask("START 15")
	for hours := 10; hours > 7; hours-- { // a five takes no thought, yet each costs an hour
		m.ask(fmt.Sprintf("INFO time_left %d\n%s", hours*3_600_000, strings.TrimSpace(blackFour)))
	}
	reply := m.ask("INFO time_left 25200000\nBOARD\n7,7,2\nDONE")
	if !regexp.MustCompile(anyMove).MatchString(reply) || ctx.Err() != nil {
		t.Errorf("got %q, %v", reply, ctx.Err())
	}
}
