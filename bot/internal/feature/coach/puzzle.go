package coach

import (
	"context"
	"slices"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/solving"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/training"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

var errOldPuzzle = command.Refuse("refusal.old-puzzle", nil)

func ownTraining(c *command.Call, tx storage.Tx) (storage.Training, error) {
	return tx.Training(c.Platform, c.User)
}

func puzzle(ctx context.Context, c *command.Call) error {
	difficulty, given := c.Options["difficulty"]
	if !given {
		return train(ctx, c, 0, view.PuzzleNews{}, training.Resume)
	}
	t, err := command.Find(c, ownTraining)
	if err != nil {
		return err
	}
	return nextPuzzle(ctx, c, t, coach.Difficulty(difficulty), false)
}

// nextPuzzle asks first if it would end a streak, unless the player has agreed to that.
func nextPuzzle(ctx context.Context, c *command.Call, t storage.Training, difficulty coach.Difficulty, agreed bool) error {
	if training.LeavingEndsStreak(t) && !agreed {
		return train(ctx, c, t.Position, view.PuzzleNews{Leaving: difficulty}, func(t storage.Training, _ time.Time) storage.Training { return t })
	}
	return train(ctx, c, t.Position, view.PuzzleNews{}, func(t storage.Training, _ time.Time) storage.Training { return training.Next(t, difficulty) })
}

// puzzleHere gives the focus to the caller's puzzle if it is open here, and they have no game here.
func puzzleHere(c *command.Call, tx storage.Tx) (command.Focus, bool) {
	if solving.HasGameHere(c, tx) {
		return command.Focus{}, false
	}
	t, err := ownTraining(c, tx)
	control := view.Control{Intent: view.PlayPoint, Subject: subject.Subject{Kind: subject.Puzzle}, Position: t.Position}
	return command.Focus{Control: control, Game: t.Attempt.Game}, err == nil && t.Attempt.Open && t.Attempt.Place == c.Place()
}

// setPuzzlesAside keeps a move that comes just after a game's end from going to an older puzzle.
func setPuzzlesAside(tx storage.Tx, begun match.Match) error {
	for _, user := range begun.Users() {
		if err := solving.SetOwnAside(tx, begun.Place, user); err != nil {
			return err
		}
	}
	return nil
}

// inPuzzle returns a handler that refuses a control of an earlier position.
func inPuzzle(run func(context.Context, *command.Call, storage.Training) error) command.Handler {
	return func(ctx context.Context, c *command.Call) error {
		t, err := command.Find(c, ownTraining)
		if err != nil {
			return err
		}
		if t.Position != c.Pressed.Position {
			return errOldPuzzle
		}
		return run(ctx, c, t)
	}
}

func showAgain(ctx context.Context, c *command.Call, t storage.Training) error {
	return showPuzzle(ctx, c, t, view.PuzzleNews{})
}

func tryAgain(ctx context.Context, c *command.Call, t storage.Training) error {
	return train(ctx, c, t.Position, view.PuzzleNews{}, func(t storage.Training, _ time.Time) storage.Training {
		t.Attempt.Open = !t.Attempt.Game.Over()
		return t
	})
}

func pressNext(ctx context.Context, c *command.Call, t storage.Training) error {
	if agreed := coach.Difficulty(c.Pressed.Arg); slices.Contains(coach.Difficulties(), agreed) {
		return nextPuzzle(ctx, c, t, agreed, true)
	}
	return nextPuzzle(ctx, c, t, coach.PuzzleAt(t.Attempt.Number).Difficulty(), false)
}

func tryMove(ctx context.Context, c *command.Call, t storage.Training) error {
	if !t.Attempt.Open {
		return errOldPuzzle
	}
	if err := checkNotPosted(c, t); err != nil {
		return err
	}
	g, news, err := solving.Try(ctx, c, t.Attempt.Game)
	if err != nil {
		return err
	}
	if news.Tapped != nil {
		return showPuzzle(ctx, c, t, news)
	}
	news.Practised = !t.Attempt.Counts
	return train(ctx, c, t.Position, news, func(t storage.Training, _ time.Time) storage.Training {
		if t.Attempt.Game = g; news.Refutation != nil || g.Over() {
			return training.Finish(t, news.Refutation == nil)
		}
		return t
	})
}

// checkNotPosted holds back a puzzle that is open in the caller's server, unless they have found its first move already.
func checkNotPosted(c *command.Call, t storage.Training) error {
	if g := t.Attempt.Game; g.Len() == coach.PuzzleAt(t.Attempt.Number).Game.Len() {
		return c.Store.View(func(tx storage.Tx) error { return c.Table.Withhold(c, tx, g) })
	}
	return nil
}

func revealSolution(ctx context.Context, c *command.Call, t storage.Training) error {
	if err := checkNotPosted(c, t); err != nil {
		return err
	}
	g := t.Attempt.Game
	solution, err := c.Work.Solution(ctx, c.Owner(), g)
	if err == nil && solution == nil { // the player's own way was very long
		g = coach.PuzzleAt(t.Attempt.Number).Game
		solution, err = c.Work.Solution(ctx, c.Owner(), g)
	}
	if err != nil {
		return err
	}
	return train(ctx, c, t.Position, view.PuzzleNews{Solution: solution}, func(t storage.Training, _ time.Time) storage.Training {
		t.Attempt.Game = g
		return training.Finish(t, false)
	})
}

// train commits a step of the caller's training, unless it has left the given position, and shows the result.
func train(ctx context.Context, c *command.Call, from uint32, news view.PuzzleNews, step func(storage.Training, time.Time) storage.Training) error {
	var t storage.Training
	err := c.Commit(func(tx storage.Tx, now time.Time) (err error) {
		if t, err = ownTraining(c, tx); err != nil {
			return err
		}
		if from != 0 && t.Position != from {
			return errOldPuzzle
		}
		t = step(t, now)
		t.Position++
		t.Attempt.Place = c.Place()
		return tx.PutTraining(c.Platform, c.User, t)
	})
	if err != nil {
		return err
	}
	return showPuzzle(ctx, c, t, news)
}

func showPuzzle(ctx context.Context, c *command.Call, t storage.Training, news view.PuzzleNews) error {
	return c.Draw(ctx, c.Turn, func(options view.BoardOptions) (chat.Message, error) {
		options.Look = view.LookOf(c.Pressed, c.Choice)
		return c.View.Puzzle(t, news, options)
	})
}
