package coach

import (
	"cmp"
	"slices"

	"gomokubot/ai"
	"gomokubot/ai/internal/book"
	"gomokubot/game"
)

const (
	// fewMoments is how many moves a review names, unless more are blunders or lose by force.
	fewMoments = 3
	// leastDrop is the loss of winning chances that makes a move worth naming.
	leastDrop = 0.15
	// blunderDrop is the loss at which it is named however many others are, and even if it was won back.
	blunderDrop = 0.5
	// holdingChance is the least at which a move is said to hold.
	holdingChance = 0.25
	// hopeless is the most chance that a side can have and still count as lost.
	hopeless = 0.05
	// comeback is the chance above which such a side is in the game again. Estimates waver too much for one bound to serve both.
	comeback = 0.1
	// slimChance is the least that is still worth keeping.
	slimChance = 0.01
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

func (r *reviewer) isBlunder(move int) bool {
	return r.chanceOf(sideOf(move), move-1)-r.chanceOf(sideOf(move), move) >= blunderDrop
}

// isLastChance reports whether a move gave away nearly all of a chance, however slim. The win
// that follows is often too long to prove, and a proof then starts with a move that no longer mattered.
func (r *reviewer) isLastChance(move int) bool {
	before, after := r.chanceOf(sideOf(move), move-1), r.chanceOf(sideOf(move), move)
	return before >= slimChance && after <= before/5 && after < slimChance
}

// isEnginesOwn reports whether the engine would have played a move too.
func (r *reviewer) isEnginesOwn(move int) bool {
	played := r.moves[move-1]
	return r.lines[move-1].Moves[0] == played || slices.Contains(book.Default().Moves(r.after(move-1)), played)
}

// hastens reports whether a move from a lost position made the proved loss much shorter.
func (r *reviewer) hastens(move int) bool {
	before, after := r.lines[move-1], r.lines[move]
	left, now := movesOf(-before.Forced), movesOf(after.Forced)
	return before.Forced < 0 && after.Forced > 0 && left-now >= 3 && 3*now <= 2*left && before.Moves[0] != r.moves[move-1]
}

// hastening returns the first move after the lead that hastened the loss, if a defence that a person would try lasts
// much longer. A long forced win may be beyond both players, so the move that made it easy is worth naming too.
func (r *reviewer) hastening(search searcher, lead int) (move int, found bool) {
	for move = lead + 2; move <= r.game.Len(); move += 2 {
		if !r.hastens(move) {
			continue
		}
		position, stubborn := r.after(move-1), r.lines[move-1].Moves[0]
		if natural := naturalDefence(position, stubborn); natural != stubborn {
			tried := search.outcome(position, natural, shortLook*r.Nodes)
			if tried.Forced >= 0 {
				continue
			}
			r.lines[move-1] = tried
		}
		if r.hastens(move) {
			return move, true
		}
	}
	return 0, false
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

// turningMove returns the move that lost a game whose loss is proved: the first after which its side was as good
// as lost, and never came back. It returns 0 if there is none, or none that the side was free to choose.
func (r *reviewer) turningMove(loser game.Color) int {
	move := r.game.Len()
	for moves := move - 1; moves > 0 && !r.cameBack(loser, moves); moves-- {
		if r.chanceOf(loser, moves) <= hopeless {
			move = moves
		}
	}
	if sideOf(move) != loser { // blame the loser's move that allowed it, even if the search missed the reply
		move--
	}
	if move <= max(r.Dictated, 1) {
		return 0
	}
	return move
}

// cameBack reports whether a side has a chance worth playing for after so many moves. Its own move cannot have made one.
func (r *reviewer) cameBack(side game.Color, moves int) bool {
	return r.chanceOf(side, moves) > comeback && (sideOf(moves) != side || r.chanceOf(side, moves-1) > hopeless)
}

// firstFatal returns the side's first move, from some move on, that led to a proved loss, or 0.
func (r *reviewer) firstFatal(side game.Color, from int) int {
	for move := max(from, r.Dictated+1, 2); move <= r.game.Len(); move++ {
		if sideOf(move) == side && r.isFatal(move) {
			return move
		}
	}
	return 0
}

// mistakes returns the moves that cost their side much, the last first.
func (r *reviewer) mistakes() (mistakes []Moment) {
	var regained [2]float64 // each side's best chance in the rest of the game, by the parity of its moves
	for move := r.game.Len(); move > max(r.Dictated, 1); move-- {
		before, after := r.chanceOf(sideOf(move), move-1), r.chanceOf(sideOf(move), move)
		own, other := &regained[move%2], &regained[1-move%2]
		*own, *other = max(*own, after), max(*other, 1-after)
		drop, fatal := before-after, r.isFatal(move)
		if !fatal && (!isCostly(before, drop) && !r.isLastChance(move) || r.isEnginesOwn(move)) {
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
	slices.SortStableFunc(mistakes, func(a, b Moment) int { return cmp.Compare(b.weight, a.weight) })
	if lead := r.lead(mistakes); lead.Move != 0 {
		mistakes = slices.Insert(slices.DeleteFunc(mistakes, func(m Moment) bool { return m.Move == lead.Move }), 0, lead)
	}
	for i, m := range mistakes {
		if i < fewMoments || r.isFatal(m.Move) || r.isBlunder(m.Move) || r.isLastChance(m.Move) {
			named = append(named, m)
		}
	}
	return named
}

// lead returns the moment with which a review starts, or the zero Moment. Where a proved loss turned on no choice of the loser's,
// that is the first move after it to allow a proved win, which is not said to have lost. Without a proof it is the loser's weightiest mistake.
func (r *reviewer) lead(mistakes []Moment) Moment {
	loser, proved := r.loser()
	if proved {
		turn := r.turningMove(loser)
		if turn != 0 && !r.isEnginesOwn(turn) {
			return Moment{Move: turn, Lost: true}
		}
		if fatal := r.firstFatal(loser, turn); fatal != 0 {
			return Moment{Move: fatal}
		}
	}
	if i := slices.IndexFunc(mistakes, func(m Moment) bool { return sideOf(m.Move) == loser }); i >= 0 {
		return mistakes[i]
	}
	return Moment{}
}

// describe gives a moment its verdict, its better move and its lines.
func (r *reviewer) describe(search searcher, m *Moment) {
	nodes := max(r.checked[m.Move-1], r.checked[m.Move], r.firstLook()) // what found a win can find it again
	// A proof that was taken from the game follows the winner's moves, however slow they were.
	search.known = func(g game.Game) ai.Line { return search.shortest(g, r.known(g), nodes) }
	before, after := search.known(r.after(m.Move-1)), search.known(r.after(m.Move))
	if before.Moves[0] == r.moves[m.Move-1] { // a shorter win must not make the move played the better one
		before = r.lines[m.Move-1]
	}
	shown := func(moves int, line ai.Line) []game.Point { return search.natural(r.after(moves), line, nodes) }
	// A win that is found again after another defence may be longer than the proof, and the count must cover it.
	win := func(moves int, proof ai.Line) ([]game.Point, int) {
		line := shown(moves, proof)
		return line, movesOf(max(proof.Forced, len(line)))
	}
	m.Better = before.Moves[0]
	m.Holds = before.Forced > 0 || r.checked[m.Move-1] > r.Nodes && before.Chance() >= holdingChance
	switch {
	case before.Forced > 0:
		m.Verdict = MissedWin
		m.Line, m.WinIn = win(m.Move-1, before)
		if after.Forced > 0 {
			m.Refutation, m.LossIn = win(m.Move, after)
		}
	case after.Forced > 0:
		m.Verdict = AllowedWin
		m.Line, m.WinIn = win(m.Move, after)
		// Where all moves lose, a longer proof or none is no sign of a longer game.
		m.NoBetter = before.Chance() <= hopeless && m.WinIn > ExactMoves
		if !m.NoBetter && before.Forced == 0 {
			m.Defence = shown(m.Move-1, before)
		}
	default:
		m.Verdict, m.Line = LostGround, shown(m.Move-1, before)
	}
}
