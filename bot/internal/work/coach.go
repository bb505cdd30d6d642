package work

import (
	"context"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/fair"
	"gomokubot/game"
)

// Hint returns a hint for the side to move. It fails with ErrBusy or a SpentError.
func (w *Workers) Hint(ctx context.Context, owner fair.Owner, g game.Game) (coach.Hint, error) {
	return consult(ctx, w, owner, g, coach.Suggest)
}

// Defend answers a move in a puzzle. It fails with ErrBusy or a SpentError.
func (w *Workers) Defend(ctx context.Context, owner fair.Owner, g game.Game) (coach.Defence, error) {
	return consult(ctx, w, owner, g, coach.Defend)
}

// Solution returns a puzzle's winning line, or nil if none is proved. It fails with ErrBusy or a SpentError.
func (w *Workers) Solution(ctx context.Context, owner fair.Owner, g game.Game) ([]game.Point, error) {
	return consult(ctx, w, owner, g, coach.Solution)
}

// Pose makes a puzzle of a position. It fails as coach.Pose does, or with ErrBusy or a SpentError.
func (w *Workers) Pose(ctx context.Context, owner fair.Owner, g game.Game) (puzzle coach.Puzzle, solution []game.Point, _ error) {
	err := w.runAsked(ctx, owner, true, func(ctx context.Context) (err error) {
		puzzle, solution, err = coach.Pose(ctx, g)
		return err
	})
	return puzzle, solution, err
}

// OwedSolution is Solution for a job, which no allowance holds up. It fails only if ctx ends.
func (w *Workers) OwedSolution(ctx context.Context, owner fair.Owner, g game.Game) (solution []game.Point, err error) {
	turn := w.long.Join(fair.Task{Owner: owner, Class: fair.Asked, Interruptible: true})
	defer turn.Leave()
	if !runToEnd(ctx, turn, func(ctx context.Context) { solution, err = coach.Solution(ctx, g) }) {
		return nil, ctx.Err()
	}
	return solution, err
}

// consult runs a search whose answer is good only if it was not interrupted.
func consult[T any](ctx context.Context, w *Workers, owner fair.Owner, g game.Game, search func(context.Context, game.Game) (T, error)) (answer T, _ error) {
	err := w.runAsked(ctx, owner, true, func(ctx context.Context) (err error) {
		answer, err = search(ctx, g)
		return err
	})
	return answer, err
}

// Review judges a game, and settles the reservation. The zero Reservation is for a review whose
// owner is no longer known. progress must not block. It fails only if ctx ends.
func (w *Workers) Review(ctx context.Context, reservation Reservation, g game.Game, dictated int, progress func(done, total int)) (coach.Review, error) {
	turn := w.long.Join(fair.Task{Owner: reservation.owner, Class: fair.Asked, Interruptible: true})
	defer func() {
		if used := turn.Leave(); reservation.settle != nil {
			reservation.settle(used)
		}
	}()
	return coach.ReviewGame(ctx, g, coach.ReviewOptions{
		Dictated: dictated,
		Progress: progress,
		Run:      func(_ context.Context, search func(context.Context)) { runToEnd(ctx, turn, search) },
	})
}

// ReviewsAtOnce is how many reviews may be in the making, each with tables of its own.
// It is more than one server may order, so that another's review can always begin.
func (w *Workers) ReviewsAtOnce() int { return w.long.Slots() + 7 }
