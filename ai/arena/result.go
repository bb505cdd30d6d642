package arena

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"time"
)

// Result sums up the finished games of a match, for its first player.
type Result struct {
	wins, draws, losses int

	match Match
	sides [2]side
	pairs pairCounts
	// waiting holds the half points of a game until the other of its pair ends.
	waiting map[int]int
}

// side is how a player behaved.
type side struct {
	clock                      clock
	crashes, timeouts, illegal int
	firstFault                 string
}

func newResult(m Match) Result { return Result{match: m, waiting: map[int]int{}} }

func (r *Result) add(rec Record) {
	var halves int
	switch rec.loser {
	case 0:
		r.losses++
	case nobody:
		r.draws++
		halves = 1
	default:
		r.wins++
		halves = 2
	}
	pair := (rec.Number - 1) / 2
	if other, ok := r.waiting[pair]; ok {
		r.pairs[halves+other]++
		delete(r.waiting, pair)
	} else {
		r.waiting[pair] = halves
	}
	for i := range r.sides {
		r.sides[i].clock.add(rec.clocks[i])
	}
	if rec.Fault != "" {
		r.sides[rec.loser].blame(rec)
	}
}

func (s *side) blame(rec Record) {
	switch rec.Reason {
	case byCrash:
		s.crashes++
	case byTimeout:
		s.timeouts++
	case byIllegal:
		s.illegal++
	}
	if s.firstFault == "" {
		s.firstFault = fmt.Sprintf("game %d, %s: %s", rec.Number, rec.Reason, rec.Fault)
	}
}

func (r Result) games() int { return r.wins + r.draws + r.losses }

func (r Result) decided() bool {
	return r.match.SPRT != nil && math.Abs(r.match.SPRT.logLikelihoodRatio(r.pairs)) >= sprtBound
}

// summary returns the standing in one short line.
func (r Result) summary() string {
	summary := fmt.Sprintf("+%d =%d -%d, %.1f%%", r.wins, r.draws, r.losses, 100*r.score())
	if test := r.match.SPRT; test != nil {
		summary += fmt.Sprintf(", LLR %.2f", test.logLikelihoodRatio(r.pairs))
	}
	return summary
}

// Report returns the whole result, in several lines.
func (r Result) Report() string {
	var out strings.Builder
	players, board := r.match.Players, r.match.Openings[0]
	fmt.Fprintf(&out, "%s against %s: %v, size %d, seed %d, %d of %d games\n",
		players[0].Name, players[1].Name, board.Rule(), board.Size(), r.match.Seed, r.games(), 2*r.match.Pairs)
	if r.games() == 0 {
		return out.String()
	}
	fmt.Fprintf(&out, "Wins %d, draws %d, losses %d: score %.1f%%\n", r.wins, r.draws, r.losses, 100*r.score())
	if r.pairs != (pairCounts{}) {
		fmt.Fprintf(&out, "Elo %s\nPairs by points, 0 to 2: %.0f\n", describeElo(r.pairs.elo()), r.pairs)
	}
	if r.match.SPRT != nil {
		fmt.Fprintln(&out, r.describeSPRT())
	}

	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nPlayer\tLimit\tMean\tLongest\tMoves\tLate\tTimeouts\tCrashes\tIllegal")
	for i, s := range r.sides {
		fmt.Fprintf(table, "%s\t%v\t%s\t%s\t%d\t%d\t%d\t%d\t%d\n", players[i].Name, players[i].Time,
			milliseconds(s.clock.mean()), milliseconds(s.clock.longest), s.clock.moves, s.clock.late, s.timeouts, s.crashes, s.illegal)
	}
	_ = table.Flush() // a strings.Builder never fails
	fmt.Fprintf(&out, "A late move is over the limit by at most the grace of %v; a later one loses as a timeout.\n", r.match.Grace)
	for i, s := range r.sides {
		if s.firstFault != "" {
			fmt.Fprintf(&out, "First fault of %s: %s\n", players[i].Name, s.firstFault)
		}
	}
	return out.String()
}

func (r Result) score() float64 {
	return (float64(r.wins) + float64(r.draws)/2) / float64(max(r.games(), 1))
}

func (r Result) describeSPRT() string {
	test := r.match.SPRT
	ratio := test.logLikelihoodRatio(r.pairs)
	verdict := "undecided"
	if ratio >= sprtBound {
		verdict = fmt.Sprintf("passed, %+g rather than %+g", test.Elo1, test.Elo0)
	} else if ratio <= -sprtBound {
		verdict = fmt.Sprintf("failed, %+g rather than %+g", test.Elo0, test.Elo1)
	}
	return fmt.Sprintf("SPRT %s: LLR %.2f, bounds ±%.2f", verdict, ratio, sprtBound)
}

func describeElo(estimate, low, high float64) string {
	var interval string
	switch openBelow, openAbove := math.IsInf(low, -1), math.IsInf(high, 1); {
	case openBelow && openAbove:
		interval = "too few games to tell"
	case openAbove:
		interval = fmt.Sprintf("%+.0f or more", low)
	case openBelow:
		interval = fmt.Sprintf("%+.0f or less", high)
	default:
		interval = fmt.Sprintf("%+.0f to %+.0f", low, high)
	}
	if math.IsInf(estimate, 0) {
		return fmt.Sprintf("%s (95%%)", interval)
	}
	return fmt.Sprintf("%+.0f (95%%: %s)", estimate, interval)
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1fms", d.Seconds()*1000) }
