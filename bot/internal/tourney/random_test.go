package tourney_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gomokubot/bot/internal/tourney"
)

var events = flag.Int("events", 30, "how many random events of each format to play")

// run is a random event, played through the package while a judge watches.
type run struct {
	*judge
	event   tourney.Event
	rng     *rand.Rand
	rating  map[seat]float64
	draws   float64        // the share of games drawn
	trouble float64        // the chance of each mishap: a no-show, a withdrawal, a correction and so on
	tally   map[string]int // what has happened
}

// newRun fills and starts an event. Most fields are small, where the rules are hardest to keep.
func newRun(t testing.TB, format tourney.Format, seed int, tally map[string]int) *run {
	rng := rand.New(rand.NewPCG(uint64(seed), 17))
	players, rounds := int(2*math.Pow(128.5, rng.Float64())), 0
	if format == tourney.RoundRobin {
		players = 2 + rng.IntN(19)
	} else if seed%100 == 1 {
		players = 256
	}
	if format == tourney.Swiss && rng.IntN(3) == 0 {
		rounds = 1 + rng.IntN(20)
	}
	r := &run{
		judge: &judge{TB: t, format: format, gone: map[seat]int{}, late: map[seat]int{}},
		event: newEvent(t, format, rounds, 0), rng: rng, rating: map[seat]float64{}, tally: tally,
		draws: []float64{0.02, 0.15, 0.6}[rng.IntN(3)], trouble: []float64{0.005, 0.02, 0.05, 0.15}[rng.IntN(4)],
	}
	for len(r.rating) < players {
		s, err := r.event.Join()
		if _, taken := r.rating[s]; err != nil || taken {
			t.Fatalf("Join = %d, %v", s, err)
		}
		r.rating[s] = 1500 + math.Round(4*rng.NormFloat64())*50
		if r.chance(r.trouble) {
			leaver := slices.Sorted(maps.Keys(r.rating))[rng.IntN(len(r.rating))]
			must(t, r.event.Withdraw(leaver))
			delete(r.rating, leaver)
		}
	}
	r.seeds = slices.SortedFunc(maps.Keys(r.rating), func(a, b seat) int {
		return cmp.Or(cmp.Compare(r.rating[b], r.rating[a]), cmp.Compare(a, b))
	})
	must(t, r.event.Start(func(s seat) float64 { return r.rating[s] }))
	r.planned = r.event.Planned
	return r
}

func (r *run) chance(p float64) bool { return r.rng.Float64() < p }

// play runs the event to its end. It calls advanced, if given, when the event has paired a round that the judge
// has yet to see.
func (r *run) play(advanced func()) {
	r.mishaps()
	for r.event.Stage != tourney.Over {
		must(r, r.event.Advance())
		if advanced != nil && r.event.Stage == tourney.Running {
			advanced()
		}
		for _, round := range r.event.Rounds[len(r.rounds):] {
			r.paired(round.Pairings)
		}
		if r.event.Stage == tourney.Running && len(r.open()) == 0 {
			r.Fatal("running, with no game to play")
		}
		r.playRound()
		r.reload()
	}
	r.checkEnd()
	r.correct()
	r.checkStandings(r.event.Standings())
	r.tally["rounds"] += len(r.rounds)
	if len(r.rounds) < r.planned {
		r.tally["early ends"]++
	}
}

func (r *run) playRound() {
	for {
		open := r.open()
		if got := r.event.Open(); !slices.Equal(got, open) {
			r.Fatalf("open games %v, want %v", got, open)
		}
		if len(open) == 0 {
			return
		}
		r.rng.Shuffle(len(open), func(i, k int) { open[i], open[k] = open[k], open[i] })
		for _, g := range open[:1+r.rng.IntN(len(open))] {
			result := r.resultOf(g)
			must(r, r.event.Record(g.ID, result))
			if err := r.event.Record(g.ID, tourney.Draw); !errors.Is(err, tourney.ErrRecorded) {
				r.Fatalf("a second result: %v", err)
			}
			r.result(g.ID, result, false)
			r.tally["games"]++
			r.tally[string(result)]++
			r.tally["replays"] += min(g.ID.Replay, 1)
		}
		r.mishaps()
	}
}

func (r *run) resultOf(g tourney.Game) tourney.Result {
	switch {
	case r.chance(r.trouble):
		return []tourney.Result{tourney.OpenerAbsent, tourney.OtherAbsent, tourney.BothAbsent, tourney.Aborted}[r.rng.IntN(4)]
	case r.chance(r.draws):
		return tourney.Draw
	case r.chance(1 / (1 + math.Pow(10, (r.rating[g.Other]-r.rating[g.Opener]-50)/400))):
		return tourney.OpenerWon
	}
	return tourney.OtherWon
}

func (r *run) mishaps() {
	for _, mishap := range []func(){r.withdraw, r.rejoin, r.enterLate, r.correct} {
		if r.chance(2 * r.trouble) {
			mishap()
		}
	}
	if got, want := r.event.Active(), r.present(); !slices.Equal(got, want) {
		r.Fatalf("active %v, want %v", got, want)
	}
}

// expect checks that an action was taken or refused as the rules say, and reports whether it was taken.
func (r *run) expect(action string, got, want error) bool {
	if !errors.Is(got, want) {
		r.Fatalf("%s: %v, want %v", action, got, want)
	}
	if got != nil {
		action += " refused"
	}
	r.tally[action]++
	return got == nil
}

func refusedIf(refused bool, refusal error) error {
	if refused {
		return refusal
	}
	return nil
}

func (r *run) withdraw() {
	s := r.seeds[r.rng.IntN(len(r.seeds))]
	r.expect("withdrawal", r.event.Withdraw(s), refusedIf(r.gone[s] == left, tourney.ErrWithdrawn))
	r.gone[s] = left
}

func (r *run) rejoin() {
	if gone := slices.Sorted(maps.Keys(r.gone)); len(gone) > 0 {
		s := gone[r.rng.IntN(len(gone))]
		if r.expect("return", r.event.Rejoin(s), refusedIf(r.knockedOutIn(s) > 0, tourney.ErrEliminated)) {
			delete(r.gone, s)
		}
	}
}

func (r *run) enterLate() {
	s, err := r.event.Join()
	closed := r.format != "swiss" || len(r.rounds) > r.planned/2
	if r.expect("late entry", err, cmp.Or(refusedIf(closed, tourney.ErrEntryClosed), refusedIf(len(r.seeds) == 256, tourney.ErrFull))) {
		r.seeds, r.late[s], r.rating[s] = append(r.seeds, s), len(r.rounds), 1500
	}
}

func (r *run) correct() {
	if len(r.rounds) == 0 {
		return
	}
	round := r.rng.IntN(len(r.rounds))
	board := r.rng.IntN(len(r.rounds[round]))
	games := r.rounds[round][board].games
	if len(games) == 0 {
		return
	}
	id := tourney.GameID{Round: round + 1, Board: board + 1, Replay: r.rng.IntN(len(games))}
	result := slices.Sorted(maps.Keys(letters))[r.rng.IntN(len(letters))]
	allowed := r.result(id, result, r.event.Stage == tourney.Over)
	r.expect("correction", r.event.Correct(id, result), refusedIf(!allowed, tourney.ErrBuiltOn))
}

// reload goes on with the event as it would be read from storage.
func (r *run) reload() {
	data, err := json.Marshal(r.event)
	must(r, err)
	r.event = tourney.Event{}
	must(r, json.Unmarshal(data, &r.event))
	r.tally["largest JSON"] = max(r.tally["largest JSON"], len(data))
}

func TestRandomEventsKeepTheRules(t *testing.T) {
	for _, format := range []tourney.Format{tourney.Swiss, tourney.RoundRobin, tourney.Knockout} {
		tally := map[string]int{}
		for seed := range *events {
			t.Run(fmt.Sprint(format, "-", seed), func(t *testing.T) { newRun(t, format, seed, tally).play(nil) })
		}
		t.Logf("%d events, %s: %v", *events, format, tally)
	}
}
