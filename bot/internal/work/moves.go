package work

import (
	"context"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/coach"
	"gomokubot/bot/internal/fair"
	"gomokubot/game"
	"gomokubot/game/match"
)

const (
	// clearingTime is what the searches of a long queue are shortened to fit in.
	clearingTime = 3 * time.Second
	// shortestSearch still sees every short combination.
	shortestSearch = 10 * time.Millisecond
	// moveGrace is how long a move is searched before it gives way to more urgent work.
	moveGrace = 100 * time.Millisecond
)

// Position is one in which the AI is to act. Such work is never refused: it fails only if its context ends.
type Position struct {
	Owner fair.Owner
	Game  game.Game
	Level ai.Level
	Seed  uint64
	// Exhibition is set if no person plays.
	Exhibition bool
	// Budget is nil unless the game has a clock.
	Budget *Budget
}

// Budget bounds the search for one turn, and counts it. Waiting for a worker is not counted.
type Budget struct {
	Limit time.Duration
	spent time.Duration
}

// Spent returns how long the search has run. A nil Budget counts nothing.
func (b *Budget) Spent() time.Duration {
	if b == nil {
		return 0
	}
	return b.spent
}

// Choose returns the AI's move.
func (w *Workers) Choose(ctx context.Context, p Position) (game.Point, error) {
	return decide(ctx, w, p, ai.Choose)
}

// ChooseAdaptive returns the move of the level that follows its opponent.
func (w *Workers) ChooseAdaptive(ctx context.Context, p Position, opponent coach.Adaptive) (game.Point, error) {
	p.Level.Threads = 1
	return decide(ctx, w, p, opponent.Choose)
}

// Open returns what the AI does with its turn in a match's opening.
func (w *Workers) Open(ctx context.Context, p Position, m match.Match) ([]match.Action, error) {
	p.Level.Threads = 1
	return decide(ctx, w, p, func(ctx context.Context, _ game.Game, level ai.Level, seed uint64) ([]match.Action, error) {
		return ai.Open(ctx, m, level, seed)
	})
}

// decide runs a search that gives its best answer so far when it is interrupted.
func decide[T any](ctx context.Context, w *Workers, p Position, search func(context.Context, game.Game, ai.Level, uint64) (T, error)) (none T, _ error) {
	task := fair.Task{Owner: p.Owner, Class: fair.Live, Slots: p.Level.Threads, Interruptible: true, Grace: moveGrace}
	switch {
	case p.Exhibition:
		task.Class, task.Slots, task.Grace = fair.Idle, 1, shortestSearch
	case w.isSpent(p.Owner):
		task.Class = fair.Asked
	}
	turn := w.long.Join(task)
	defer func() { w.charge(p.Owner, turn.Leave()) }()
	working, err := turn.Wait(ctx)
	if err != nil {
		return none, err
	}
	p.Level.Threads = turn.Slots
	if others := turn.Share() - 1; others > 0 {
		p.Level.Time = min(p.Level.Time, max(clearingTime*time.Duration(w.long.Slots())/time.Duration(others), shortestSearch))
	}
	if budget := p.Budget; budget != nil {
		p.Level.Time = min(p.Level.Time, max(budget.Limit, shortestSearch))
		began := time.Now()
		defer func() { budget.spent += time.Since(began) }()
	}
	return search(working, p.Game, p.Level, p.Seed)
}
