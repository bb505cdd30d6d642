package coach

import (
	"cmp"
	"slices"

	"gomokubot/game"
)

const (
	// fewMoments is how many moves a review names, unless more lose by force.
	fewMoments = 3
	// leastDrop is the loss of winning chances that makes a move worth naming.
	leastDrop = 0.15
	// holdingChance is the least at which a move is said to hold.
	holdingChance = 0.25
	// hopeless is the most chance that a side can have and still count as lost.
	hopeless = 0.05
	// shownEstimate is how much of a line that is no proof is worth drawing.
	shownEstimate = 5
)

// isCostly reports whether a drop from a chance is worth naming. A side that is behind has less to lose.
func isCostly(chance, drop float64) bool {
	return drop >= leastDrop || drop >= leastDrop/2 && drop >= chance/3
}

// sideOf returns who plays a move, counted from 1.
func sideOf(move int) game.Color {
	if move%2 == 1 {
		return game.Black
	}
	return game.White
}

// chanceOf returns a side's chance after so many moves.
func (r *reviewer) chanceOf(side game.Color, moves int) float64 {
	switch {
	case moves == 0 && r.game.Len() > 0:
		return r.chanceOf(side, 1)
	case side != sideOf(moves+1):
		return 1 - r.chanceOf(side.Opponent(), moves)
	case moves == r.game.Len() && r.game.Winner() != game.None:
		return 0
	default:
		return r.lines[moves].Chance()
	}
}

// isFatal reports whether a move led to a proved loss from a position that was not one.
func (r *reviewer) isFatal(move int) bool {
	return r.lines[move-1].Forced >= 0 && r.lines[move].Forced > 0
}

// hastens reports whether a move from a lost position made the proved loss much shorter.
func (r *reviewer) hastens(move int) bool {
	before, after := r.lines[move-1], r.lines[move]
	left, now := movesOf(-before.Forced), movesOf(after.Forced)
	if before.Forced >= 0 || after.Forced <= 0 || left-now < 3 || 3*now > 2*left {
		return false
	}
	better := before.Moves[0]
	return better != r.moves[move-1] && naturalDefence(r.after(move-1), better) == better
}

// loser returns the side that lost, or None after a draw. A game that ended by resignation or on
// time does not say: that is taken to be the side to move, unless it stands to win.
func (r *reviewer) loser() (side game.Color, proved bool) {
	end, turn := r.game.Len(), r.game.Turn()
	if r.game.Over() {
		return r.game.Winner().Opponent(), r.game.Winner() != game.None
	}
	if r.chanceOf(turn, end) > 1-holdingChance {
		return turn.Opponent(), r.lines[end].Forced != 0
	}
	return turn, r.lines[end].Forced != 0
}

// losingMove returns the first move that led to a proved loss from which the side never had a
// fair chance again. A winner may choose a slower way, for which the review finds no proof.
func (r *reviewer) losingMove(loser game.Color) (lost int) {
	for move := r.game.Len(); move > max(r.Dictated, 1); move-- {
		if r.chanceOf(loser, move) > hopeless {
			break
		}
		if sideOf(move) == loser && r.isFatal(move) {
			lost = move
		}
	}
	return lost
}

// mistakes returns the moves that cost their side much, the last first.
func (r *reviewer) mistakes() (mistakes []Moment) {
	var regained [2]float64 // each side's best chance in the rest of the game, by the parity of its moves
	for move := r.game.Len(); move > max(r.Dictated, 1); move-- {
		before, after := r.chanceOf(sideOf(move), move-1), r.chanceOf(sideOf(move), move)
		own, other := &regained[move%2], &regained[1-move%2]
		*own, *other = max(*own, after), max(*other, 1-after)
		drop, fatal := before-after, r.isFatal(move)
		if !fatal && (!isCostly(before, drop) || r.lines[move-1].Moves[0] == r.moves[move-1]) {
			continue
		}
		// What a side loses and never wins back decides a game, more than the size of a swing.
		weight := max(before-*own, 0) + drop/10
		if fatal && *own < 0.5 { // a proof counts for more than an estimate
			weight += drop
		}
		mistakes = append(mistakes, Moment{Move: move, weight: weight})
	}
	return mistakes
}

// moments returns the mistakes to name, in the order of Review.Moments, and not yet described.
func (r *reviewer) moments() (named []Moment) {
	mistakes := r.mistakes()
	loser, proved := r.loser()
	lost := 0
	if proved {
		lost = r.losingMove(loser)
	}
	slices.SortStableFunc(mistakes, func(a, b Moment) int { return cmp.Compare(b.weight, a.weight) })
	if i := slices.IndexFunc(mistakes, func(m Moment) bool { return m.Move == lost || lost == 0 && sideOf(m.Move) == loser }); i >= 0 {
		lead := mistakes[i]
		lead.Lost = lost != 0
		mistakes = slices.Insert(slices.Delete(mistakes, i, i+1), 0, lead)
	}
	for i, m := range mistakes {
		if i < fewMoments || r.isFatal(m.Move) {
			named = append(named, m)
		}
	}
	// A long forced win may be beyond both players, so the move that made it easy is worth naming too.
	for move := lost + 2; lost > 0 && move <= r.game.Len(); move += 2 {
		if r.hastens(move) {
			return append(named, Moment{Move: move})
		}
	}
	return named
}

// blameEarlier takes the loss from a leading move that was played in a hopeless
// position, and gives it to the named move that made the position so, if there is one.
func (r *reviewer) blameEarlier(named []Moment) []Moment {
	if len(named) == 0 || !named[0].Lost {
		return named
	}
	move, loser := named[0].Move, sideOf(named[0].Move)
	for move > 1 && r.chanceOf(loser, move-1) <= hopeless {
		move--
	}
	named[0].Lost = false
	if i := slices.IndexFunc(named, func(m Moment) bool { return m.Move == move }); i >= 0 && sideOf(move) == loser {
		lead := named[i]
		lead.Lost = true
		return slices.Insert(slices.Delete(named, i, i+1), 0, lead)
	}
	return named
}

// describe gives a moment its verdict, its better move and its lines.
func (r *reviewer) describe(search searcher, m *Moment) {
	before, after := r.lines[m.Move-1], r.lines[m.Move]
	nodes := max(r.checked[m.Move-1], r.checked[m.Move], r.firstLook()) // what found a win can find it again
	shown := func(moves int) []game.Point { return search.natural(r.after(moves), r.lines[moves], nodes) }
	// A win that is found again after another defence may be longer than the proof, and the count must cover it.
	win := func(moves int) ([]game.Point, int) {
		line := shown(moves)
		return line, movesOf(max(r.lines[moves].Forced, len(line)))
	}
	m.Better = before.Moves[0]
	m.Holds = before.Forced > 0 || r.checked[m.Move-1] > r.Nodes && before.Chance() >= holdingChance
	switch {
	case before.Forced > 0:
		m.Verdict = MissedWin
		m.Line, m.WinIn = win(m.Move - 1)
		if after.Forced > 0 {
			m.Refutation, m.LossIn = win(m.Move)
		}
	case after.Forced > 0:
		m.Verdict = AllowedWin
		m.Line, m.WinIn = win(m.Move)
		// Where all moves lose, a longer proof or none is no sign of a longer game.
		m.NoBetter = before.Chance() <= hopeless && m.WinIn > ExactMoves
	default:
		m.Verdict, m.Line = LostGround, shown(m.Move-1)
	}
}
