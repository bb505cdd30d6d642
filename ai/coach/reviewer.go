package coach

import (
	"context"
	"math"
	"slices"

	"gomokubot/ai"
	"gomokubot/game"
)

const (
	fullBudgetMoves = 100
	// secondLook is how many first looks' nodes a search gets for the move that leads, and shortLook for the next few.
	secondLook, shortLook = 10, 3
	// secondLooks is the work, in such searches, after which no other position gets them.
	secondLooks = 32
)

// reviewer is a review being made.
type reviewer struct {
	ReviewOptions
	game   game.Game
	moves  []game.Point
	engine *ai.Engine
	// lines holds the best line after each number of moves, and checked the nodes with which its first move was put to the test.
	lines   []ai.Line
	checked map[int]int
	// spent counts the nodes searched.
	spent int
}

func (r *reviewer) after(moves int) game.Game { return r.game.Undo(r.game.Len() - moves) }

// firstLook is the nodes that every position gets.
func (r *reviewer) firstLook() int {
	return max(r.Nodes*fullBudgetMoves/max(r.game.Len(), fullBudgetMoves), 1)
}

// lookAtAll works back from the end, so that the engine's table already knows where the game was heading.
func (r *reviewer) lookAtAll(ctx context.Context) {
	for moves := r.game.Len(); moves > 0 && ctx.Err() == nil; moves-- {
		if position := r.after(moves); !position.Over() {
			r.note(moves, r.searcher(ctx).best(position, r.firstLook()))
		}
	}
}

// lookAgain tests the estimates on which named moves rest, the most telling first.
func (r *reviewer) lookAgain(ctx context.Context) {
	limit := r.spent + secondLooks*secondLook*r.Nodes
	for ctx.Err() == nil {
		next, found := r.nextLook(r.spent < limit)
		if !found {
			return
		}
		search := r.searcher(ctx)
		search.thorough, r.checked[next.moves] = next.thorough, next.nodes
		r.note(next.moves, search.sound(r.after(next.moves), next.nodes))
	}
}

// look is a search of the position after so many moves.
type look struct {
	moves, nodes int
	thorough     bool
}

// nextLook returns the most telling look that has not been taken. Without nodes to spare, it
// only sees to it that each move that loses by force has a better one.
func (r *reviewer) nextLook(spare bool) (look, bool) {
	var wanted []look
	long, short := secondLook*r.Nodes, shortLook*r.Nodes
	if spare && r.game.Len() > 0 {
		wanted = append(wanted, look{moves: r.game.Len(), nodes: long}) // it tells who lost an unfinished game
	}
	for i, m := range r.moments() {
		switch {
		case spare && i == 0:
			wanted = append(wanted, r.looksAtTheTurn(m)...)
		case spare && (i < fewMoments || r.isBlunder(m.Move) && !r.isFatal(m.Move)):
			wanted = append(wanted, look{moves: m.Move, nodes: short}, look{moves: m.Move - 1, nodes: short})
		case r.isFatal(m.Move):
			wanted = append(wanted, look{moves: m.Move - 1, nodes: r.firstLook()})
		}
	}
	for _, l := range wanted {
		if r.checked[l.moves] < l.nodes && r.lines[l.moves].Forced == 0 && !r.after(l.moves).Over() {
			return l, true
		}
	}
	return look{}, false
}

// looksAtTheTurn returns those on which the leading moment rests, and then the one that may prove the loss sooner.
func (r *reviewer) looksAtTheTurn(lead Moment) []look {
	side, move := sideOf(lead.Move), lead.Move
	thorough := func(moves int) look { return look{moves: moves, nodes: secondLook * r.Nodes, thorough: true} }
	looks := []look{thorough(move), thorough(move - 1)}
	// The game may have been lost a move earlier, or the winner may have let it slip.
	if move > 2 && (r.chanceOf(side, move-1) < holdingChance || r.chanceOf(side, move-2) <= comeback) {
		looks = append(looks, thorough(move-2))
	}
	if lead.Lost && move < r.game.Len() {
		looks = append(looks, look{moves: move + 1, nodes: shortLook * r.Nodes})
	}
	if fatal := r.firstFatal(side, move); fatal > move {
		looks = append(looks, thorough(fatal-2))
	}
	return looks
}

// note keeps the line of a position, and what it proves of the positions beside it.
func (r *reviewer) note(moves int, line ai.Line) {
	if r.lines[moves].Forced != 0 && line.Forced == 0 { // an estimate never replaces a proof
		return
	}
	r.lines[moves] = line
	if line.Forced == 0 {
		return
	}
	// A move that leaves the opponent lost is a win, whatever the search before it saw.
	if moves > 1 && line.Forced < 0 && r.lines[moves-1].Forced <= 0 && r.moves[moves-1] != game.Pass {
		r.lines[moves-1] = precede(r.moves[moves-1], line)
	}
	// A move that passed its test has been refuted since, so another must be found.
	if before := r.lines[moves-1]; line.Forced > 0 && before.Forced == 0 && len(before.Moves) > 0 && before.Moves[0] == r.moves[moves-1] {
		delete(r.checked, moves-1)
	}
	// A proof holds for as long as the game follows it.
	if moves < r.game.Len() && r.moves[moves] == line.Moves[0] && r.lines[moves+1].Forced == 0 {
		next := follow(line)
		if len(next.Moves) == 0 && line.Forced > 1 { // the line stops short, but every defence loses
			next.Moves = r.lines[moves+1].Moves
		}
		if len(next.Moves) > 0 {
			r.note(moves+1, next)
		}
	}
}

func (r *reviewer) searcher(ctx context.Context) searcher {
	return searcher{engine: analyst, run: func(work func(analyzer)) { r.judge(ctx, work) }, known: r.known}
}

// known returns the line of a position that came up in the game.
func (r *reviewer) known(g game.Game) ai.Line {
	if n := g.Len(); n <= r.game.Len() && slices.Equal(g.Moves(), r.moves[:n]) {
		return r.lines[n]
	}
	return ai.Line{}
}

// judge runs one search, in its turn. All of a review's searches come through here.
func (r *reviewer) judge(ctx context.Context, work func(analyzer)) {
	search := func(ctx context.Context) {
		nodes := 0
		work(func(g game.Game, level ai.Level, lines int) ai.Analysis {
			analysis, _ := r.engine.Analyze(ctx, g, level, lines)
			nodes += int(analysis.Nodes)
			return analysis
		})
		if ctx.Err() == nil { // or a review would look less far whenever the workers are busy
			r.spent += nodes
		}
	}
	switch {
	case ctx.Err() != nil:
		return
	case r.Run != nil:
		r.Run(ctx, search)
	case r.Pool != nil:
		r.Pool.DoWhenIdle(ctx, search)
	default:
		search(ctx)
	}
	if r.Progress != nil {
		total := r.game.Len()*r.firstLook() + secondLooks*secondLook*r.Nodes
		r.Progress(min(r.spent, total), total)
	}
}

func (r *reviewer) summary(ctx context.Context) (review Review) {
	for moves := range r.lines {
		chance := math.Round(1000*r.chanceOf(game.Black, moves)) / 1000
		// A search that fails to find a proof again does not undo it: only a real slip by the winner does.
		if moves > 0 {
			last := review.Chances[moves-1]
			if (last == 0 || last == 1) && (r.lines[moves-1].Forced < 0 || math.Abs(chance-last) <= hopeless) {
				chance = last
			}
		}
		review.Chances = append(review.Chances, chance)
	}
	review.Moments = r.moments()
	if loser, proved := r.loser(); proved && len(review.Moments) > 0 && sideOf(review.Moments[0].Move) == loser {
		if move, found := r.hastening(r.searcher(ctx), review.Moments[0].Move); found {
			review.Moments = append(review.Moments, Moment{Move: move})
		}
	}
	for i := range review.Moments {
		r.describe(r.searcher(ctx), &review.Moments[i])
	}
	return review
}
