package e2e

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
	discordtest "gomokubot/internal/standin/discord"
)

// audit compares what was asked and shown with the bot's records of the games and of the players.
func (t *soakTable) audit(records map[int][]string, tallies []tally) error {
	var (
		faults []error
		played = map[stone]int{}
		want   [2]tally
	)
	for number, shown := range t.games {
		moves := records[number]
		if len(t.players) == 1 && len(moves) == 0 && len(shown) == 0 && number < t.latest.game {
			continue // A player who asks again before the board comes gets a new game in place of the untouched one.
		}
		for n, points := range shown {
			if n > len(moves) || !slices.Equal(points, moves[n-1:n]) {
				faults = append(faults, fmt.Errorf("lost: game %d showed %v as move %d, but is %v", number, points, n, moves))
			}
		}
		if !t.shaky && shown[len(moves)] == nil {
			faults = append(faults, fmt.Errorf("undelivered: game %d never showed the end of %v", number, moves))
		}
		for n, point := range moves {
			played[stone{n % 2, point}]++
		}
		points, listErr := record.ParseList(strings.Join(moves, " "), soakSize)
		g, err := game.New(game.Freestyle, soakSize, points...)
		switch winner := 1 - len(moves)%2; {
		case listErr != nil || err != nil || !g.Over():
			faults = append(faults, fmt.Errorf("stuck: game %d has not ended with %v", number, moves))
		case len(t.players) == 1: // It is not rated.
		case g.Winner() == game.None:
			want[0].drawn++
			want[1].drawn++
		default:
			want[winner].won++
			want[1-winner].lost++
		}
	}
	for move, times := range played {
		if move.side < len(t.players) && times > t.asked[move] {
			faults = append(faults, fmt.Errorf("doubled: %v was asked for %d times, and played %d", move, t.asked[move], times))
		}
	}
	if !slices.Equal(tallies, want[:len(t.players)]) {
		faults = append(faults, fmt.Errorf("miscounted: the ratings rest on %+v, but the games gave %+v", tallies, want))
	}
	return errors.Join(faults...)
}

// vitals are what a leak would raise.
type vitals struct{ goroutines, heap int }

func (v vitals) grownSince(before vitals) error {
	// The heap holds idle connections, and for 15 minutes the way to each game's last board.
	const spareGoroutines, spareHeap = 2, 1 << 20
	if v.goroutines > before.goroutines+spareGoroutines || v.heap > before.heap+spareHeap {
		return fmt.Errorf("grown: from %+v to %+v", before, v)
	}
	return nil
}

// withVitals makes the program answer each line on descriptor 3 with its vitals on descriptor 4.
const withVitals = "GOMOKU_TEST_VITALS"

func init() {
	if os.Getenv(withVitals) == "" {
		return
	}
	go func() {
		answers := os.NewFile(4, "answers")
		for questions := bufio.NewScanner(os.NewFile(3, "questions")); questions.Scan(); {
			runtime.GC()
			runtime.GC() // The second empties the pools.
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			stacks := make([]byte, 8<<20)
			stacks = stacks[:runtime.Stack(stacks, true)]
			// Idle connections come and go, with two goroutines each, up to a limit.
			pooled := min(bytes.Count(stacks, []byte("created by net/http.(*Transport).dialConn ")), 2*64)
			fmt.Fprintln(answers, runtime.NumGoroutine()-pooled, memory.HeapAlloc)
		}
	}()
}

func TestSoakChecksCanFail(t *testing.T) {
	t.Parallel()
	type evidence struct {
		*soakTable
		records map[int][]string
		tallies []tally
		after   vitals
	}
	for want, spoil := range map[string]func(*evidence){
		"<nil>":                func(*evidence) {},
		"lost: game 1 showed":  func(e *evidence) { e.records[1][1] = "i9" },
		"[b1 c7] as move 2":    func(e *evidence) { e.note(soakBoard{game: 1, length: 2, last: "c7"}) },
		"doubled":              func(e *evidence) { e.records[2], e.games[2] = e.records[1], e.games[1] },
		"stuck":                func(e *evidence) { e.records[1] = e.records[1][:8] },
		"miscounted":           func(e *evidence) { e.tallies[0].won++ },
		"undelivered":          func(e *evidence) { delete(e.games[1], 9) },
		"to {goroutines:13":    func(e *evidence) { e.after.goroutines += 3 },
		"goroutines:10 heap:2": func(e *evidence) { e.after.heap += 2 << 20 },
	} {
		e := evidence{
			soakTable: &soakTable{players: make([]*discordtest.User, 2), games: map[int]map[int][]string{}, asked: map[stone]int{}},
			records:   map[int][]string{1: strings.Fields("a1 b1 a2 b2 a3 b3 a4 b4 a5")},
			tallies:   []tally{{won: 1}, {lost: 1}},
			after:     vitals{goroutines: 10},
		}
		for n, point := range e.records[1] {
			e.asked[stone{n % 2, point}]++
			e.note(soakBoard{game: 1, length: n + 1, last: point})
		}
		before := e.after
		spoil(&e)
		if got := errors.Join(e.audit(e.records, e.tallies), e.after.grownSince(before)); !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("want %q, got %v", want, got)
		}
	}
}

// record asks the bot for a game's moves.
func (s *soak) record(t *soakTable, number int) []string {
	s.Helper()
	answer := s.private(t.players[0].Run(t.channel, fmt.Sprint("/gomoku export game:", number)))
	return strings.Fields(groups(codeBlock, answer.Content)[0])
}

func (s *soak) records(t *soakTable) map[int][]string {
	all := map[int][]string{}
	for number := range t.games {
		all[number] = s.record(t, number)
	}
	return all
}

// tallies asks the bot for the rated games that it has counted, in the same write as the rating.
func (s *soak) tallies(t *soakTable) (all []tally) {
	for _, player := range t.players {
		counts := groups(tallyWords, s.private(player.Run(t.channel, "/gomoku stats")).Text())
		all = append(all, tally{numberOrZero(counts[0]), numberOrZero(counts[1]), numberOrZero(counts[2])})
	}
	return all
}
