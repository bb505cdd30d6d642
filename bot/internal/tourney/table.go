package tourney

// Outcome is what a round, or one game, was for one player.
type Outcome int

// The outcomes.
const (
	Unpaired  Outcome = iota // withdrawn, knocked out, or not yet entered
	Undecided                // the game is open
	Won
	Drew
	Lost
	WonByForfeit
	Forfeited
	Bye
	LateEntry // the half point for the rounds before a player joined
)

// played reports whether the two players met at the board.
func (o Outcome) played() bool { return o == Won || o == Drew || o == Lost }

// Cell is one player's round, as a cross table shows it. In a knockout it tells of the pairing's latest game.
type Cell struct {
	Outcome  Outcome
	Opponent Seat // or Nobody
	Opened   bool
	Points   float64
}

// line is a player's rounds so far.
type line []Cell

func (l line) points() (sum float64) {
	for _, c := range l {
		sum += c.Points
	}
	return sum
}

func (l line) count(o Outcome) (n int) {
	for _, c := range l {
		if c.Outcome == o {
			n++
		}
	}
	return n
}

// lines returns every player's rounds, indexed by seat.
func (e *Event) lines() []line {
	lines := make([]line, len(e.Players)+1)
	for i, p := range e.Players {
		lines[i+1] = make(line, len(e.Rounds))
		if p.Missed > 0 {
			lines[i+1][p.Missed-1] = Cell{Outcome: LateEntry, Points: e.worth(LateEntry)}
		}
	}
	for r, round := range e.Rounds {
		for _, p := range round.Pairings {
			switch {
			case p.Other != Nobody:
				g := p.game(e.gameCount(p) - 1)
				opener, other := g.Outcome(g.Opener), g.Outcome(g.Other)
				lines[g.Opener][r] = Cell{Outcome: opener, Opponent: g.Other, Opened: true, Points: e.worth(opener)}
				lines[g.Other][r] = Cell{Outcome: other, Opponent: g.Opener, Points: e.worth(other)}
			case p.Opener != Nobody:
				lines[p.Opener][r] = Cell{Outcome: Bye, Points: e.worth(Bye)}
			}
		}
	}
	return lines
}

func (e *Event) worth(o Outcome) float64 {
	switch {
	case o == Won, o == WonByForfeit, o == Bye && e.Format == Swiss:
		return 1
	case o == Drew, o == LateEntry:
		return 0.5
	default:
		return 0
	}
}
