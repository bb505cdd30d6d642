package bot

import (
	"context"
	"slices"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/training"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

var errOldPuzzle = refusal{key: "refusal.old-puzzle"}

func (c *call) ownTraining(tx storage.Tx) (storage.Training, error) {
	return tx.Training(c.Platform, c.User)
}

func (c *call) puzzle(ctx context.Context) error {
	difficulty, given := c.Options["difficulty"]
	if !given {
		return c.train(ctx, 0, view.PuzzleNews{}, training.Resume)
	}
	t, err := read(c, c.ownTraining)
	if err != nil {
		return err
	}
	return c.nextPuzzle(ctx, t, coach.Difficulty(difficulty), false)
}

// nextPuzzle asks first if it would end a streak, unless the player has agreed to that.
func (c *call) nextPuzzle(ctx context.Context, t storage.Training, difficulty coach.Difficulty, agreed bool) error {
	if training.LeavingEndsStreak(t) && !agreed {
		return c.train(ctx, t.Position, view.PuzzleNews{Leaving: difficulty}, func(t storage.Training, _ time.Time) storage.Training { return t })
	}
	return c.train(ctx, t.Position, view.PuzzleNews{}, func(t storage.Training, _ time.Time) storage.Training { return training.Next(t, difficulty) })
}

// puzzleHere returns the puzzle that the caller's typed moves go to: an open one, where they have no game.
func (c *call) puzzleHere() (t storage.Training, ok bool) {
	t, err := read(c, func(tx storage.Tx) (storage.Training, error) {
		if m, err := tx.Current(c.place(), c.User); err == nil && m.Started() {
			return t, nil
		}
		return c.ownTraining(tx)
	})
	return t, err == nil && t.Attempt.Open && t.Attempt.Place == c.place()
}

// setPuzzlesAside keeps a move that comes just after a game's end from going to an older puzzle.
func setPuzzlesAside(tx storage.Tx, begun match.Match) error {
	for _, user := range begun.Users() {
		t, err := tx.Training(begun.Place.Platform, user)
		if err == nil && t.Attempt.Place == begun.Place {
			t.Attempt.Place = match.Place{}
			err = tx.PutTraining(begun.Place.Platform, user, t)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *call) pressInPuzzle(ctx context.Context) error {
	t, err := read(c, c.ownTraining)
	if err != nil {
		return err
	}
	if t.Position != c.control.Position {
		return errOldPuzzle
	}
	switch c.control.Intent {
	case view.PuzzleNext:
		if agreed := coach.Difficulty(c.control.Arg); slices.Contains(coach.Difficulties(), agreed) {
			return c.nextPuzzle(ctx, t, agreed, true)
		}
		return c.nextPuzzle(ctx, t, coach.PuzzleAt(t.Attempt.Number).Difficulty(), false)
	case view.PuzzleAgain:
		return c.train(ctx, t.Position, view.PuzzleNews{}, func(t storage.Training, _ time.Time) storage.Training {
			t.Attempt.Open = !t.Attempt.Game.Over()
			return t
		})
	case view.PuzzleSolution:
		return c.revealSolution(ctx, t)
	case view.PlayPoint:
		return c.tryMove(ctx, t, c.control.Arg, false)
	case view.Intent(match.Move), view.MoveInColumn:
		return c.tryMove(ctx, t, c.Choice, c.boardOptions().Preferences.Confirm == view.On)
	default: // a column was picked, or a question answered with no
		return c.showPuzzle(ctx, t, view.PuzzleNews{})
	}
}

func (c *call) tryMove(ctx context.Context, t storage.Training, typed string, confirm bool) error {
	if !t.Attempt.Open {
		return errOldPuzzle
	}
	g := t.Attempt.Game
	point, err := game.ParsePoint(typed, g.Size())
	if err == nil {
		g, err = g.Play(point)
	}
	if err != nil {
		return refuseMove(err, t.Attempt.Game, typed, point)
	}
	if confirm {
		return c.showPuzzle(ctx, t, view.PuzzleNews{Tapped: &point})
	}
	var defence coach.Defence
	if !g.Over() {
		defence, err = c.work.Defend(ctx, c.Owner(), g)
	}
	if err != nil {
		return err
	}
	news := view.PuzzleNews{Practised: !t.Attempt.Counts}
	if g.Winner() == game.None && !defence.StillLost {
		news.Refutation = append([]game.Point{point}, defence.Line...)
	}
	return c.train(ctx, t.Position, news, func(t storage.Training, _ time.Time) storage.Training {
		switch {
		case news.Refutation != nil:
			return training.Finish(t, false)
		case g.Over():
			t.Attempt.Game = g
			return training.Finish(t, true)
		}
		t.Attempt.Game, _ = g.Play(defence.Line[0]) // the engine's moves are legal
		return t
	})
}

func (c *call) revealSolution(ctx context.Context, t storage.Training) error {
	g := t.Attempt.Game
	solution, err := c.work.Solution(ctx, c.Owner(), g)
	if err == nil && solution == nil { // the player's own way was very long
		g = coach.PuzzleAt(t.Attempt.Number).Game
		solution, err = c.work.Solution(ctx, c.Owner(), g)
	}
	if err != nil {
		return err
	}
	return c.train(ctx, t.Position, view.PuzzleNews{Solution: solution}, func(t storage.Training, _ time.Time) storage.Training {
		t.Attempt.Game = g
		return training.Finish(t, false)
	})
}

// train commits a step of the caller's training, unless it has left the given position, and shows the result.
func (c *call) train(ctx context.Context, from uint32, news view.PuzzleNews, step func(storage.Training, time.Time) storage.Training) error {
	var t storage.Training
	err := c.service.Update(c.event(), func(tx storage.Tx, now time.Time) (err error) {
		if t, err = c.ownTraining(tx); err != nil {
			return err
		}
		if from != 0 && t.Position != from {
			return errOldPuzzle
		}
		t = step(t, now)
		t.Position++
		t.Attempt.Place = c.place()
		return tx.PutTraining(c.Platform, c.User, t)
	})
	if err != nil {
		return err
	}
	return c.showPuzzle(ctx, t, news)
}

func (c *call) showPuzzle(ctx context.Context, t storage.Training, news view.PuzzleNews) error {
	return c.draw(ctx, c.turn, func(options view.BoardOptions) (chat.Message, error) {
		if c.control.Intent == view.PickColumn {
			options.Column = view.Column(c.Choice)
		}
		return c.view.Puzzle(t, news, options)
	})
}
