package coach

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gomokubot/ai"
	"gomokubot/game"
)

// Review is what the engine makes of a game.
type Review struct {
	// Chances are black's, from 0 to 1, before the first move and after each.
	Chances []float64 `json:"chances"`
	// Moments are the few moves that decided the game, the weightiest first.
	Moments []Moment `json:"moments,omitempty"`
}

// Verdict is what was wrong with a move.
type Verdict string

// Only a proof makes a win "forced".
const (
	AllowedWin Verdict = "allowed-win"
	MissedWin  Verdict = "missed-win"
	LostGround Verdict = "lost-ground"
)

// Moment is a move that cost its side much.
type Moment struct {
	// Move counts from 1.
	Move    int     `json:"move"`
	Verdict Verdict `json:"verdict"`
	// Better is the engine's move. Holds is set if it left a game worth playing.
	Better game.Point `json:"better"`
	Holds  bool       `json:"holds,omitzero"`
	// Line follows the move that was played for AllowedWin, and otherwise starts with Better.
	Line []game.Point `json:"line"`
	// WinIn is how many moves the forced win takes at most, if there is one.
	WinIn int `json:"win_in,omitzero"`

	weight float64
}

// ReviewOptions bound a review.
type ReviewOptions struct {
	// Nodes is the budget for a first look at each position; 0 means DefaultReviewNodes. A game
	// of more than 100 moves shares what 100 would get. A few positions get ten times as much.
	Nodes int
	// Pool, unless nil, makes the review wait for idle workers.
	Pool *ai.Pool
	// Run, unless nil, runs each search in place of Pool. It may end the context that it gives
	// the search, but must then run the search again, unless ctx has ended too.
	Run func(ctx context.Context, search func(context.Context))
	// Progress, unless nil, is told how much is done, of at most how much.
	Progress func(done, total int)
}

// ReviewVersion rises with each change to the engine or the reviewer that makes stored reviews out of date.
const ReviewVersion = 1

// DefaultReviewNodes is a few hundredths of a second.
const DefaultReviewNodes = 15_000

const (
	fullBudgetMoves = 100
	mostMoments     = 3
	// mostSecondLooks bounds the positions that get secondLook times the nodes.
	mostSecondLooks, secondLook = 12, 10
	// leastDrop is the loss of winning chances that makes a move worth naming.
	leastDrop = 0.15
	// holdingChance is the least at which a move is said to hold.
	holdingChance = 0.25
	// shownEstimate is how much of a line that is no proof is worth drawing.
	shownEstimate = 5
)

// ReviewGame judges every position of a game, and looks again, for longer, before
// and after each move that it is about to name. It fails only if ctx ends.
func ReviewGame(ctx context.Context, g game.Game, options ReviewOptions) (Review, error) {
	r := reviewer{ReviewOptions: options, game: g, engine: ai.NewEngine(0), lines: make([]ai.Line, g.Len()+1), checked: map[int]bool{}}
	r.Nodes = cmp.Or(r.Nodes, DefaultReviewNodes)
	// It works back from the end, so that the engine's table already knows where the game was heading.
	for moves := g.Len(); moves > 0 && ctx.Err() == nil; moves-- {
		r.judge(ctx, moves, 1, func(ctx context.Context, position game.Game) ai.Line {
			return bestLine(ctx, r.engine, position, r.Nodes*fullBudgetMoves/max(g.Len(), fullBudgetMoves))
		})
	}
	for len(r.checked) < mostSecondLooks && ctx.Err() == nil {
		moves, found := r.unchecked()
		if !found {
			break
		}
		r.checked[moves] = true
		r.judge(ctx, moves, secondLook, func(ctx context.Context, position game.Game) ai.Line {
			return soundLine(ctx, r.engine, position, secondLook*r.Nodes)
		})
	}
	if err := ctx.Err(); err != nil {
		return Review{}, err
	}
	return r.summary(), nil
}

// reviewer is a review being made.
type reviewer struct {
	ReviewOptions
	game   game.Game
	engine *ai.Engine
	// lines holds the best line after each number of moves, and checked those that have had a second look.
	lines   []ai.Line
	checked map[int]bool
	done    int
}

func (r *reviewer) after(moves int) game.Game { return r.game.Undo(r.game.Len() - moves) }

func (r *reviewer) judge(ctx context.Context, moves, effort int, search func(context.Context, game.Game) ai.Line) {
	position := r.after(moves)
	if position.Over() {
		return
	}
	var line ai.Line
	work := func(ctx context.Context) { line = search(ctx, position) }
	switch {
	case r.Run != nil:
		r.Run(ctx, work)
	case r.Pool != nil:
		r.Pool.DoWhenIdle(ctx, work)
	default:
		work(ctx)
	}
	if line.Forced != 0 || r.lines[moves].Forced == 0 { // an estimate never replaces a proof
		r.lines[moves] = line
	}
	// A move that leaves the opponent lost is a win, whatever the search before it saw.
	if before := &r.lines[moves-1]; moves > 1 && line.Forced < 0 && before.Forced <= 0 {
		*before = precede(r.game.Moves()[moves-1], line)
	}
	if r.done += effort; r.Progress != nil {
		r.Progress(r.done, r.game.Len()+mostSecondLooks*secondLook)
	}
}

// unchecked returns a position on which a named move rests, and which has had only a first look.
func (r *reviewer) unchecked() (moves int, found bool) {
	for _, moment := range r.moments() {
		for _, moves := range []int{moment.Move, moment.Move - 1} {
			if !r.checked[moves] && r.lines[moves].Forced == 0 {
				return moves, true
			}
		}
	}
	return 0, false
}

// chance is that of the side to move.
func (r *reviewer) chance(moves int) float64 {
	switch {
	case moves == r.game.Len() && r.game.Winner() != game.None:
		return 0
	case moves == 0 && r.game.Len() > 0:
		return 1 - r.chance(1)
	default:
		return r.lines[moves].Chance()
	}
}

// bestLater returns the best chance that the side to move has in the rest of the game.
func (r *reviewer) bestLater(moves int) (best float64) {
	for later := moves + 1; later <= r.game.Len(); later++ {
		if chance := r.chance(later); (later-moves)%2 == 0 {
			best = max(best, chance)
		} else {
			best = max(best, 1-chance)
		}
	}
	return best
}

func (r *reviewer) moments() (moments []Moment) {
	for i, played := range r.game.Moves() {
		drop, fatal := r.chance(i)-(1-r.chance(i+1)), r.lines[i].Forced >= 0 && r.lines[i+1].Forced > 0
		if i == 0 || drop < leastDrop && !fatal || r.lines[i].Moves[0] == played {
			continue
		}
		// What a side loses and never wins back decides a game, more than the size of a swing.
		moment, regained := describe(r.lines[i], r.lines[i+1]), r.bestLater(i)
		moment.Move, moment.weight = i+1, max(r.chance(i)-regained, 0)+drop/10
		if fatal && regained < 0.5 { // a proof counts for more than an estimate
			moment.weight += drop
		}
		moments = append(moments, moment)
	}
	slices.SortStableFunc(moments, func(a, b Moment) int { return cmp.Compare(b.weight, a.weight) })
	return moments[:min(len(moments), mostMoments)]
}

func (r *reviewer) summary() (review Review) {
	for moves := range r.lines {
		chance := r.chance(moves)
		if moves%2 == 1 {
			chance = 1 - chance
		}
		review.Chances = append(review.Chances, math.Round(1000*chance)/1000)
	}
	review.Moments = r.moments()
	for i := range review.Moments {
		moment := &review.Moments[i]
		moment.Holds = moment.Holds && r.checked[moment.Move-1]
	}
	return review
}

func describe(before, after ai.Line) Moment {
	m := Moment{Verdict: LostGround, Better: before.Moves[0], Holds: before.Chance() >= holdingChance, Line: before.Moves}
	switch {
	case before.Forced > 0:
		m.Verdict, m.WinIn = MissedWin, movesOf(before.Forced)
	case after.Forced > 0:
		m.Verdict, m.WinIn, m.Line = AllowedWin, movesOf(after.Forced), after.Moves
	default:
		m.Line = m.Line[:min(len(m.Line), shownEstimate)]
	}
	return m
}
