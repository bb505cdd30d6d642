package tourney_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gomokubot/bot/internal/tourney"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newEvent(t testing.TB, format tourney.Format, rounds, players int) tourney.Event {
	t.Helper()
	e, err := tourney.New(format, rounds)
	must(t, err)
	for range players {
		_, err := e.Join()
		must(t, err)
	}
	return e
}

func unrated(seat) float64 { return 0 }

// started returns an event in its first round, whose seats are its seeds.
func started(t testing.TB, format tourney.Format, rounds, players int) *tourney.Event {
	t.Helper()
	e := newEvent(t, format, rounds, players)
	must(t, e.Start(unrated))
	must(t, e.Advance())
	return &e
}

// record gives each result to the first game that is then open, and advances whenever none is left.
func record(t testing.TB, e *tourney.Event, results ...tourney.Result) *tourney.Event {
	t.Helper()
	for _, r := range results {
		must(t, e.Record(e.Open()[0].ID, r))
		if len(e.Open()) == 0 {
			must(t, e.Advance())
		}
	}
	return e
}

func stored(t testing.TB, e *tourney.Event) string {
	t.Helper()
	data, err := json.Marshal(e)
	must(t, err)
	return string(data)
}

func load(t testing.TB, data string) *tourney.Event {
	t.Helper()
	var e tourney.Event
	must(t, json.Unmarshal([]byte(data), &e))
	return &e
}

func prints(t *testing.T, got any, want string) {
	t.Helper()
	if s := fmt.Sprint(got); s != want {
		t.Errorf("got  %s\nwant %s", s, want)
	}
}

func places(rows []tourney.Standing) (places []string) {
	for _, s := range rows {
		places = append(places, fmt.Sprint(s.Place, ":", s.Seat))
	}
	return places
}

func TestWorkedExample(t *testing.T) {
	e := load(t, `{"format":"swiss","stage":"over","planned":3,
		"players":[{"seed":1},{"seed":2},{"seed":3},{"seed":4},{"seed":5}],"rounds":[
		{"pairings":[{"a":1,"b":3,"r":["1-0"]},{"a":4,"b":2,"r":["draw"]},{"a":5}]},
		{"pairings":[{"a":2,"b":1,"r":["draw"]},{"a":5,"b":4,"r":["1-0"]},{"a":3}]},
		{"pairings":[{"a":1,"b":5,"r":["1-0"]},{"a":3,"b":2,"r":["0-1"]},{"a":4}]}]}`)
	var rows []string
	for _, s := range e.Standings() {
		rows = append(rows, fmt.Sprintf("%c %v", 'A'+rune(s.Seat-1), []float64{s.Points, s.Buchholz, s.Cut1, s.Median, s.SonnebornBerger}))
	}
	prints(t, rows, "[A [2.5 5 4 2 4] E [2 5.5 4 1.5 3] B [2 5 4 1.5 3] D [1.5 5.5 4 2 2.5] C [1 5.5 4.5 2 1]]")
	prints(t, places(e.Podium()), "[1:1 2:5 3:2]")

	// The example's pairings are bbpPairings'.
	paired := record(t, started(t, tourney.Swiss, 3, 5), "1-0", "draw", "draw", "1-0", "1-0", "0-1")
	prints(t, stored(t, paired), stored(t, e))
}

func TestStoredFormat(t *testing.T) {
	const sample = `{"format":"swiss","stage":"running","planned":3,"players":[{"seed":1,"status":"left"},{"seed":2},` +
		`{"seed":3,"status":"no-show","absent":1},{"seed":4},{"seed":5,"missed":1}],` +
		`"rounds":[{"pairings":[{"a":1,"b":3,"r":["+-"]},{"a":4,"b":2}]}]}`
	e := record(t, started(t, tourney.Swiss, 0, 4), tourney.OtherAbsent)
	must(t, e.Withdraw(1))
	_, err := e.Join()
	must(t, err)
	prints(t, stored(t, e), sample)

	e = load(t, sample)
	prints(t, e.Active(), "[2 4 5]")
	prints(t, places(e.Standings()), "[1:1 2:5 3:2 3:3 3:4]")
	id, err := json.Marshal(tourney.GameID{Round: 1, Board: 2, Replay: 1})
	must(t, err)
	prints(t, string(id), `{"round":1,"board":2,"replay":1}`)
	prints(t, load(t, `{"format":"knockout","stage":"entering","players":[{"status":"vacant"},{}]}`).Seats(), "[2]")
}

func TestDefaultRounds(t *testing.T) {
	for format, want := range map[tourney.Format]string{
		tourney.Swiss:      "[0 1 3 3 3 4 5 6]",
		tourney.RoundRobin: "[0 1 3 3 5 7 9 19]",
		tourney.Knockout:   "[0 1 2 2 3 3 4 5]",
	} {
		var got []int
		for _, players := range []int{1, 2, 3, 4, 5, 8, 9, 20} {
			got = append(got, format.DefaultRounds(players))
		}
		prints(t, got, want)
	}
	prints(t, started(t, tourney.Swiss, 20, 6).Planned, "5")
}

func TestSwissPlaysAllItsDefaultRounds(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 450 {
		e := started(t, tourney.Swiss, 0, 2+i%9)
		for e.Stage != tourney.Over {
			record(t, e, []tourney.Result{"1-0", "0-1", "draw"}[rng.IntN(3)])
		}
		if len(e.Rounds) < e.Planned {
			t.Fatalf("ended early: %s", stored(t, e))
		}
	}
}

func TestSwissEndsWhenNoRoundIsLegal(t *testing.T) {
	// Each of 1, 2 and 3 has met each of 4, 5 and 6, and three cannot pair among themselves.
	e := load(t, `{"format":"swiss","stage":"running","planned":5,
		"players":[{"seed":1},{"seed":2},{"seed":3},{"seed":4},{"seed":5},{"seed":6}],"rounds":[
		{"pairings":[{"a":1,"b":4,"r":["1-0"]},{"a":2,"b":5,"r":["1-0"]},{"a":3,"b":6,"r":["1-0"]}]},
		{"pairings":[{"a":5,"b":1,"r":["1-0"]},{"a":6,"b":2,"r":["1-0"]},{"a":4,"b":3,"r":["1-0"]}]},
		{"pairings":[{"a":1,"b":6,"r":["1-0"]},{"a":2,"b":4,"r":["1-0"]},{"a":3,"b":5,"r":["1-0"]}]}]}`)
	must(t, e.Advance())
	prints(t, []any{e.Stage, len(e.Rounds), e.Planned}, "[over 3 5]")
}

func TestRefusalsChangeNothing(t *testing.T) {
	entering, full := newEvent(t, tourney.Swiss, 0, 1), newEvent(t, tourney.RoundRobin, 0, 20)
	running := record(t, started(t, tourney.Knockout, 0, 4), "1-0", "1-0")
	must(t, running.Withdraw(4))
	over := record(t, started(t, tourney.Knockout, 0, 2), "1-0")
	first, final := tourney.GameID{Round: 1, Board: 1}, tourney.GameID{Round: 2, Board: 1}
	state := func() string { return fmt.Sprint(entering, full, *running, *over) }
	before := state()
	second := func(_ any, err error) error { return err }
	for i, c := range []struct{ got, want error }{
		{second(tourney.New("arena", 0)), tourney.ErrFormat},
		{second(tourney.New(tourney.Swiss, 21)), tourney.ErrRounds},
		{second(tourney.New(tourney.Swiss, -1)), tourney.ErrRounds},
		{second(tourney.New(tourney.Knockout, 3)), tourney.ErrFixedRounds},
		{entering.Start(unrated), tourney.ErrTooFew},
		{entering.Advance(), tourney.ErrNotStarted},
		{entering.Withdraw(2), tourney.ErrNoSeat},
		{entering.Rejoin(tourney.Nobody), tourney.ErrNoSeat},
		{entering.Record(first, tourney.Draw), tourney.ErrNoGame},
		{second(full.Join()), tourney.ErrFull},
		{second(running.Join()), tourney.ErrEntryClosed},
		{running.Start(unrated), tourney.ErrStarted},
		{running.Advance(), tourney.ErrRoundOpen},
		{running.Withdraw(4), tourney.ErrWithdrawn},
		{running.Rejoin(4), tourney.ErrEliminated},
		{running.Rejoin(1), tourney.ErrPlaying},
		{running.Record(first, tourney.Draw), tourney.ErrRecorded},
		{running.Record(final, tourney.Pending), tourney.ErrResult},
		{running.Record(tourney.GameID{Round: 2, Board: 2}, tourney.Draw), tourney.ErrNoGame},
		{running.Record(tourney.GameID{Round: 2, Board: 1, Replay: 1}, tourney.Draw), tourney.ErrNoGame},
		{running.Correct(final, tourney.Draw), tourney.ErrNoResult},
		{running.Correct(first, tourney.OtherWon), tourney.ErrBuiltOn},
		{over.Correct(first, tourney.Draw), tourney.ErrBuiltOn},
		{second(over.Join()), tourney.ErrOver},
		{over.Withdraw(1), tourney.ErrOver},
		{over.Rejoin(1), tourney.ErrOver},
		{over.Advance(), tourney.ErrOver},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: %v, want %v", i, c.got, c.want)
		}
	}
	prints(t, state(), before)
}

func TestSwissBeginsWithTheUpperHalfAgainstTheLower(t *testing.T) {
	e := started(t, tourney.Swiss, 0, 9)
	prints(t, e.Rounds[0].Pairings, "[{1 5 []} {6 2 []} {3 7 []} {8 4 []} {9 0 []}]")
	prints(t, e.Byes(1), "[9]")
}

func TestCrossTable(t *testing.T) {
	e := record(t, started(t, tourney.RoundRobin, 0, 3), "1-0", "draw", "0-1")
	prints(t, places(e.Standings()), "[1:1 1:2 3:3]")
	row := e.Standings()[0]
	want := []tourney.Cell{
		{Outcome: tourney.Bye},
		{Outcome: tourney.Drew, Opponent: 2, Opened: true, Points: 0.5},
		{Outcome: tourney.Won, Opponent: 3, Points: 1},
	}
	if !slices.Equal(row.Rounds, want) {
		t.Errorf("rounds %v, want %v", row.Rounds, want)
	}
}

func TestBracket(t *testing.T) {
	e := record(t, started(t, tourney.Knockout, 0, 3), "draw", "aborted")
	g, _ := e.GameOf(3, 1)
	prints(t, g, "{{1 2 2} 3 2 }")
	prints(t, e.Bracket()[1], "[{1 0 [] 0 false}]")

	record(t, e, "draw")
	prints(t, e.Bracket()[0], "[{1 0 [] 1 false} "+
		"{2 3 [{{1 2 0} 3 2 draw} {{1 2 1} 2 3 aborted} {{1 2 2} 3 2 draw}] 2 true}]")
	prints(t, e.Podium(), "[]")

	final := e.Open()[0]
	record(t, e, "-+") // seat 2 opens
	prints(t, places(e.Podium()), "[1:1 2:2 3:3]")
	must(t, e.Correct(final.ID, final.WonBy(2)))
	prints(t, places(e.Podium()), "[1:2 2:1 3:3]")
}

func TestPodiumIsBoundedAndForThoseWhoCame(t *testing.T) {
	prints(t, places(record(t, started(t, tourney.Swiss, 0, 2), "--").Podium()), "[]")
	prints(t, places(record(t, started(t, tourney.Swiss, 0, 2), "-+").Podium()), "[1:2]")
	level := record(t, started(t, tourney.Swiss, 1, 8), "draw", "draw", "draw", "draw")
	prints(t, places(level.Podium()), "[1:1 1:2 1:3 1:4 1:5 1:6]")
}
