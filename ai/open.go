package ai

import (
	"context"
	"slices"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
)

const (
	// earlyStones is how many stones say little about a game that has more swaps to come.
	earlyStones = 3
	// earlyDraws is how many ways to place those are compared. With more, the same few openings would always win.
	earlyDraws = 3
	// zoneLines is how many of a zone's best moves are drawn from, if they are within nearScore of the best.
	zoneLines, nearScore = 3, 20
)

// Open returns the next actions of the player to move in a match's opening, in order. It knows no opening by name:
// it reads Match.Turn, and tries actions on a copy. Where the opponent may then pick a side, it leaves the sides
// as even as it can; where it may pick one, it takes the better. The seed settles the choice among equals.
//
// It uses one thread. Of the level it uses only the time, the nodes and a greater depth. When those are spent or ctx
// ends, it decides by what it has seen so far. A move that the opening leaves free is made as by Choose.
func Open(ctx context.Context, m match.Match, level Level, seed uint64) ([]match.Action, error) {
	if m.Phase != match.Playing {
		return nil, game.ErrOver
	}
	o := newOpener(ctx, level, seed)
	defer o.engine.release()
	o.level.Network = true // at every level, since the linear weights misjudge a few stones

	m.Deadline = time.Time{} // whether there is time left is for the caller to say
	p := plan{Match: m}
	switch turn := m.Turn(); {
	case turn.Choices != nil:
		p = o.pickSide(p)
	case turn.Task == match.Declaring:
		count, _ := o.declaration(m.Game, 1)
		p = p.do(match.Action{Verb: match.Declare, Count: count})
	case turn.Task == match.Offering:
		p = o.offerFifths(p)
	case turn.Task == match.Keeping:
		p = o.keepFifth(p)
	default:
		p = o.placeOrSwap(ctx, p, level)
	}
	return p.actions, p.err
}

// plan is a match after some actions of one player. After an error it takes no more.
type plan struct {
	match.Match
	actions []match.Action
	err     error
}

func (p plan) do(a match.Action) plan {
	if p.err == nil {
		a.By = p.ToMove()
		p.Match, p.err = p.Apply(a, p.Updated)
		p.actions = append(slices.Clip(p.actions), a)
	}
	return p
}

func (p plan) may(verb match.Verb) bool    { return slices.Contains(p.Turn().Instead, verb) }
func (p plan) choose(verb match.Verb) plan { return p.do(match.Action{Verb: verb}) }

func (p plan) place(points ...game.Point) plan {
	for _, point := range points {
		p = p.do(match.Action{Verb: match.Move, Point: point})
	}
	return p
}

// reach places the stones that a later position has more.
func (p plan) reach(g game.Game) plan { return p.place(g.Moves()[p.Game.Len():]...) }

func (o *opener) pickSide(p plan) plan {
	turn := p.Turn()
	decision := o.takeOrAdd(p.Game, turn.Until-p.Game.Len())
	// To add stones is to take no color.
	chosen := slices.IndexFunc(turn.Choices, func(verb match.Verb) bool { return verb.Takes() == decision.Take })
	return p.choose(turn.Choices[chosen]).place(decision.Stones...)
}

// placeOrSwap takes a turn that asks for stones. What it aims for depends on what follows them.
func (o *opener) placeOrSwap(ctx context.Context, p plan, level Level) plan {
	if p.may(match.OfferTen) {
		ten := p.choose(match.OfferTen)
		if fifths := o.fifths(p.Game, nil, ten.Declared, 3); fifths[len(fifths)-1].score > 0 {
			return o.offerFifths(ten)
		}
	}
	after := o.drawStones(p)
	if p.may(match.SwapColors) && o.wantsSwap(p.Game, !after.SidesOpen()) {
		return p.choose(match.SwapColors)
	}
	points := p.Turn().Points(p.Game)
	switch {
	case after.err != nil || len(points) == 1 && after.Game.Len() == p.Game.Len()+1:
		return after
	case after.SidesOpen():
		return o.placeEvenly(p, after)
	case points != nil:
		best := o.best(p.Game, points, zoneLines, 1)
		least := best[0].score - nearScore
		best = slices.DeleteFunc(best, func(move scored) bool { return move.score < least })
		return p.place(best[o.engine.random.IntN(len(best))].point)
	case after.Turn().Points(after.Game) != nil: // a plain search would fear replies that the zone rules out
		return p.reach(o.leastGain(o.candidates(p, narrowRounds[0]), narrowRounds, func(g game.Game, parts int) int {
			return o.best(g, after.Turn().Points(g), 1, parts)[0].score
		}).game)
	}
	o.engine.release() // the level has tables of its own size
	level.Threads, level.Time, level.Nodes = 1, time.Until(o.left.Deadline), int(o.left.Nodes)
	point, _ := o.engine.Choose(ctx, p.Game, level) // the game is not over
	return p.place(point)
}

// wantsSwap reports whether the side to move would rather have the other. Unless
// this is the last swap, a small lead means nothing, and it tosses a coin.
func (o *opener) wantsSwap(g game.Game, last bool) bool {
	switch {
	case last:
		return o.score(g, 2) < 0 // the other half is for the move
	case g.Len() < earlyStones:
		return o.toss()
	}
	score := o.score(g, 4)
	return score < -evenScore || score <= evenScore && o.toss()
}

// placeEvenly places stones after which the opponent may pick a side. after is any way to place them.
func (o *opener) placeEvenly(p, after plan) plan {
	stones := after.Game.Len() - p.Game.Len()
	switch {
	case after.Turn().Choices != nil:
		return p.reach(o.balance(p.Game, stones).game)
	case after.Game.Len() <= earlyStones:
		games := make([]game.Game, earlyDraws)
		for i := range games {
			games[i] = o.drawStones(p).Game
		}
		return p.reach(o.leastGain(games, narrowRounds, o.lead).game)
	case after.Turn().Task == match.Declaring:
		return p.reach(o.leastGain(o.candidates(p, narrowRounds[0]), narrowRounds, func(g game.Game, parts int) int {
			_, lead := o.declaration(g, parts)
			return lead
		}).game)
	case after.may(match.OfferTen):
		// Black must have a fifth that is good enough to be even, but not ten.
		count := after.choose(match.OfferTen).Declared
		return p.reach(o.leastGain(o.candidates(p, narrowRounds[0]), narrowRounds, func(g game.Game, parts int) int {
			fifths := o.fifths(g, nil, count, parts)
			return max(-fifths[0].score, fifths[count-1].score, -evenScore)
		}).game)
	}
	best := o.leastGain(o.candidates(p, wideRounds[0]), wideRounds, o.lead)
	if best.gain > evenScore && p.may(match.SwapColors) { // the opponent will find no even stone either
		return p.choose(match.SwapColors)
	}
	return p.reach(best.game)
}

// drawStones places at random all the stones that the turn asks for.
func (o *opener) drawStones(p plan) plan {
	for step := p.Step; ; {
		points := p.Turn().Points(p.Game)
		if points == nil {
			points = p.Game.Legal()
		}
		p = p.place(points[o.engine.random.IntN(len(points))])
		if p.err != nil || step == "" || p.Step != step || p.Turn().Task != match.Placing {
			return p
		}
	}
}

// candidates returns n ways to place one stone: half the most promising, and half drawn from the next ones.
func (o *opener) candidates(p plan, n int) []game.Game {
	points := o.byLooks(p.Game)
	if allowed := p.Turn().Points(p.Game); allowed != nil {
		points = slices.DeleteFunc(points, func(point game.Point) bool { return !slices.Contains(allowed, point) })
	}
	if len(points) > n {
		rest := points[n/2 : min(3*n, len(points))]
		o.engine.random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
		points = points[:n]
	}
	return afterEach(p.Game, points)
}

// afterEach returns the game after each of some legal moves.
func afterEach(g game.Game, points []game.Point) []game.Game {
	games := make([]game.Game, len(points))
	for i, p := range points {
		games[i], _ = g.Play(p)
	}
	return games
}
