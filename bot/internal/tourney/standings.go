package tourney

import (
	"cmp"
	"slices"
)

// MaxPodium bounds a podium on which many are level.
const MaxPodium = 6

// Standing is one row of the standings. With Rounds it is also a row of the cross table.
// Every score is a multiple of a quarter, so it is exact.
type Standing struct {
	Place  int // from 1; players whom nothing separates share one
	Seat   Seat
	Status Status
	Points float64
	Wins   int // by play or by forfeit

	// A Swiss ranks by Points and then by these four, in order.
	Buchholz, Cut1, Median, SonnebornBerger float64
	// A round robin ranks by Points, Mutual, SonnebornBerger and Wins.
	// Mutual is the points taken from those who have the same Points.
	Mutual float64
	// A knockout ranks by Reached: the latest round gone through to. The winner's is one past the final.
	Reached int

	Rounds []Cell // one for each round paired
}

// Standings ranks everybody who has entered, by the results so far. Those who share a place are listed by seed.
func (e *Event) Standings() []Standing {
	lines := e.lines()
	var rows []Standing
	for _, s := range e.Seats() {
		l := lines[s]
		rows = append(rows, Standing{
			Seat: s, Status: e.player(s).Status, Points: l.points(), Wins: l.count(Won) + l.count(WonByForfeit), Rounds: l,
		})
	}
	var ahead func(a, b Standing) int
	switch e.Format {
	case RoundRobin:
		ahead = aheadInRoundRobin
		for i := range rows {
			rows[i].addRoundRobinTieBreaks(lines)
		}
	case Knockout:
		ahead = aheadInKnockout
		reached := e.reached()
		for i := range rows {
			rows[i].Reached = reached[rows[i].Seat]
		}
	default:
		ahead = aheadInSwiss
		for i := range rows {
			rows[i].addSwissTieBreaks(lines)
		}
	}
	slices.SortStableFunc(rows, ahead)
	for i := range rows {
		rows[i].Place = i + 1
		if i > 0 && ahead(rows[i-1], rows[i]) == 0 {
			rows[i].Place = rows[i-1].Place
		}
	}
	return rows
}

func aheadInSwiss(a, b Standing) int {
	return cmp.Or(
		cmp.Compare(b.Points, a.Points),
		cmp.Compare(b.Buchholz, a.Buchholz),
		cmp.Compare(b.Cut1, a.Cut1),
		cmp.Compare(b.Median, a.Median),
		cmp.Compare(b.SonnebornBerger, a.SonnebornBerger),
	)
}

func aheadInRoundRobin(a, b Standing) int {
	return cmp.Or(
		cmp.Compare(b.Points, a.Points),
		cmp.Compare(b.Mutual, a.Mutual),
		cmp.Compare(b.SonnebornBerger, a.SonnebornBerger),
		cmp.Compare(b.Wins, a.Wins),
	)
}

func aheadInKnockout(a, b Standing) int { return cmp.Compare(b.Reached, a.Reached) }

// Podium is the first three places of an event that is over, at most [MaxPodium] rows. It leaves out anybody who
// neither played a game nor won by forfeit, so it can be empty.
func (e *Event) Podium() []Standing {
	if e.Stage != Over {
		return nil
	}
	rows := slices.DeleteFunc(e.Standings(), func(s Standing) bool {
		came := slices.ContainsFunc(s.Rounds, func(c Cell) bool { return c.Outcome.played() })
		return s.Place > 3 || !came && s.Wins == 0
	})
	return rows[:min(len(rows), MaxPodium)]
}
