package tourney_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// rules says what the past allows in a Swiss's next round. Seat 0 stands for the bye.
type rules struct {
	cards map[seat][]entry
	sides map[seat]string
}

func newRules(cards map[seat][]entry) rules {
	r := rules{cards, map[seat]string{}}
	for s, card := range cards {
		for _, e := range card {
			if e.played() {
				r.sides[s] += string(e.side)
			}
		}
	}
	return r
}

func (r rules) legal(a, b seat) bool {
	return !slices.ContainsFunc(r.cards[a], func(e entry) bool { return e.opponent == b && (b != 0 || e.letter == 'U') })
}

// mayTake reports whether a side keeps a player from three in a row, and from three more than of the other.
func (r rules) mayTake(s seat, side string) bool {
	had := r.sides[s]
	return !strings.HasSuffix(had, side+side) && 2*strings.Count(had, side)-len(had) < 2
}

func (r rules) fairAsSeated(a, b seat) bool { return b == 0 || r.mayTake(a, "w") && r.mayTake(b, "b") }

func (r rules) fair(a, b seat) bool {
	return r.legal(a, b) && (r.fairAsSeated(a, b) || r.fairAsSeated(b, a))
}

// mismatch puts the score of the player with the bye before all differences in score.
func (r rules) mismatch(a, b seat) float64 {
	if b != 0 {
		return math.Pow(score(r.cards[a])-score(r.cards[b]), 2)
	}
	cost := 1e6 * score(r.cards[a])
	if slices.ContainsFunc(r.cards[a], func(e entry) bool { return e.letter == '+' || e.letter == 'H' }) {
		cost += 1e5
	}
	return cost
}

// swissField is those to be paired, and last the bye if one is needed.
func (j *judge) swissField() []seat {
	field := j.present()
	return append(field, make([]seat, len(field)%2)...)
}

func (j *judge) checkSwiss(round []*meeting) {
	r, field := newRules(j.cards()), j.swissField()
	fair, mismatch := true, 0.0
	for _, m := range round {
		if !r.legal(m.a, m.b) {
			j.Fatalf("round %d repeats %d against %d", len(j.rounds)+1, m.a, m.b)
		}
		fair = fair && r.fairAsSeated(m.a, m.b)
		mismatch += r.mismatch(m.a, m.b)
	}
	switch {
	case 2*len(round) != len(field):
		j.Fatalf("%d pairings for a field of %d", len(round), len(field))
	case !fair && canPair(field, r.fair):
		j.Fatalf("round %d unbalances a player's sides without need", len(j.rounds)+1)
	case fair && len(field) <= 10 && mismatch != r.leastMismatch(field):
		j.Fatalf("round %d has a mismatch of %v, and %v was possible", len(j.rounds)+1, mismatch, r.leastMismatch(field))
	}
}

func without(field []seat, i int) []seat { return slices.Concat(field[1:i], field[i+1:]) }

// leastMismatch tries every fair round.
func (r rules) leastMismatch(field []seat) float64 {
	if len(field) == 0 {
		return 0
	}
	least := math.Inf(1)
	for i := 1; i < len(field); i++ {
		if r.fair(field[0], field[i]) {
			least = min(least, r.mismatch(field[0], field[i])+r.leastMismatch(without(field, i)))
		}
	}
	return least
}

// canPair searches for any round of allowed pairs.
func canPair(field []seat, allowed func(a, b seat) bool) bool {
	failed := map[string]bool{}
	var try func(rest []seat) bool
	try = func(rest []seat) bool {
		key := fmt.Sprint(rest)
		for i := 1; i < len(rest) && !failed[key]; i++ {
			if allowed(rest[0], rest[i]) && try(without(rest, i)) {
				return true
			}
		}
		failed[key] = true
		return len(rest) == 0
	}
	return try(field)
}
