package posted

import (
	"context"
	"crypto/subtle"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/solving"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

var (
	errGone    = command.Refuse("refusal.posted-gone", nil)
	errMovedOn = command.Refuse("refusal.posted-moved-on", nil)
)

// attempt is a member's entry in a post.
type attempt struct {
	Game game.Game `json:"game"`
	// Position rises with each change, and so tells an old control.
	Position uint32 `json:"position"`
	// Place and Touched are where and when the member last worked on it.
	Place   match.Place `json:"place"`
	Touched time.Time   `json:"touched"`
	// Missed is set by a wrong move before Solved is. Neither changes once the post is closed.
	Missed bool `json:"missed,omitzero"`
	Solved bool `json:"solved,omitzero"`
}

// solver is the caller at a post.
type solver struct {
	post    post
	attempt attempt
	series  series
	streak  streak
}

// find returns the caller at the post of their control. Outside its server, only the post's own button lets them in.
func find(c *command.Call, tx storage.Tx) (s solver, err error) {
	if s.post, err = posts.Get(tx, c.Pressed.Subject.ID); err == nil {
		s.series, err = allSeries.Get(tx, s.post.State.Series)
	}
	if errors.Is(err, storage.ErrNotFound) || err == nil && s.post.Place.Platform != c.Platform {
		return s, errGone
	} else if err != nil {
		return s, err
	}
	if s.attempt, err = posts.Entry(tx, s.post, c.User); errors.Is(err, storage.ErrNotFound) {
		invited := c.Pressed.Intent == view.Solve && subtle.ConstantTimeCompare([]byte(c.Pressed.Arg), []byte(s.post.State.Secret)) == 1
		if !invited && !s.post.Place.SharesServer(c.Place()) {
			return s, errGone
		}
		s.attempt = attempt{Game: s.post.State.Puzzle.Game, Position: 1}
	} else if err != nil {
		return s, err
	}
	s.streak, err = streakOf(tx, s.series, c.User)
	return s, err
}

// findAtPosition also refuses a control of an earlier position.
func findAtPosition(c *command.Call, tx storage.Tx) (solver, error) {
	s, err := find(c, tx)
	if err == nil && c.Pressed.Intent != view.Solve && c.Pressed.Position != s.attempt.Position {
		err = errMovedOn
	}
	return s, err
}

// inPrivate returns a handler that leads to the private chat wherever others could see its answer.
func inPrivate(run func(context.Context, *command.Call, solver) error) command.Handler {
	return func(ctx context.Context, c *command.Call) error {
		s, err := command.Find(c, findAtPosition)
		switch {
		case err != nil:
			return err
		case c.WhispersLeak():
			c.Whisper(ctx, c.View.SolveInPrivate(shown(s.post)))
			return nil
		}
		return run(ctx, c, s)
	}
}

// advance commits a step of the caller's attempt, sends the points that they type here to it from now on, and shows it.
func advance(ctx context.Context, c *command.Call, news view.PuzzleNews, step func(storage.Tx, *solver, time.Time) error) error {
	var s solver
	err := c.Commit(func(tx storage.Tx, now time.Time) (err error) {
		if s, err = findAtPosition(c, tx); err != nil {
			return err
		}
		if err := step(tx, &s, now); err != nil {
			return err
		}
		s.attempt.Place, s.attempt.Touched = c.Place(), now
		return errors.Join(posts.PutEntry(tx, s.post, c.User, s.attempt), solving.SetOwnAside(tx, c.Place(), c.User))
	})
	if err != nil {
		return err
	}
	return show(ctx, c, s, news)
}

func show(ctx context.Context, c *command.Call, s solver, news view.PuzzleNews) error {
	a := s.attempt
	own := view.PostedAttempt{Game: a.Game, Position: a.Position, Missed: a.Missed, Solved: a.Solved, Streak: s.streak.Length, Best: s.streak.Best}
	own.Playing, _ = command.Read(c, func(tx storage.Tx) (bool, error) { return solving.HasGameHere(c, tx), nil }) // it is only a tip
	return c.Draw(ctx, c.Turn, func(options view.BoardOptions) (chat.Message, error) {
		options.Look = view.LookOf(c.Pressed, c.Choice)
		return c.View.PostedAttempt(shown(s.post), own, news, options)
	})
}

func begin(ctx context.Context, c *command.Call, _ solver) error {
	return advance(ctx, c, view.PuzzleNews{}, func(tx storage.Tx, s *solver, now time.Time) error { return adopt(c, tx, &s.post, now) })
}

func showAgain(ctx context.Context, c *command.Call, s solver) error {
	return show(ctx, c, s, view.PuzzleNews{})
}

func tryMove(ctx context.Context, c *command.Call, s solver) error {
	if s.attempt.Game.Over() {
		return errMovedOn
	}
	g, news, err := solving.Try(ctx, c, s.attempt.Game)
	if err != nil {
		return err
	}
	if news.Tapped != nil {
		return show(ctx, c, s, news)
	}
	return advance(ctx, c, news, func(tx storage.Tx, s *solver, now time.Time) error {
		s.attempt.Game = g
		s.attempt.Position++
		switch {
		case s.attempt.Solved || s.post.State.Stage == closed:
			return nil
		case news.Refutation != nil:
			s.attempt.Missed, s.streak.Length = true, 0
			return allSeries.PutEntry(tx, s.series, c.User, s.streak)
		case g.Over():
			s.attempt.Solved = true
			s.streak.add(s.post.State.Puzzle.Number, s.attempt.Missed)
			return errors.Join(allSeries.PutEntry(tx, s.series, c.User, s.streak), count(tx, &s.post, s.attempt, 1, now))
		default:
			return nil
		}
	})
}

// count adds a solver to a post, or with -1 takes them off.
func count(tx storage.Tx, p *post, a attempt, by int, now time.Time) error {
	if p.State.Solvers += by; !a.Missed {
		p.State.FirstTries += by
	}
	return refresh(tx, p, now)
}

// uncount keeps a member who deletes their data, and solves again, from counting twice.
func uncount(tx storage.Tx, about subject.Subject, user string, now time.Time) error {
	p, err := posts.Get(tx, about.ID)
	if err != nil {
		return err
	}
	a, err := posts.Entry(tx, p, user)
	if err != nil || !a.Solved || p.State.Stage == closed {
		return err
	}
	return count(tx, &p, a, -1, now)
}

func rewind(_ storage.Tx, s *solver, _ time.Time) error {
	s.attempt.Game = s.post.State.Puzzle.Game
	s.attempt.Position++
	return nil
}

func startOver(ctx context.Context, c *command.Call, _ solver) error {
	return advance(ctx, c, view.PuzzleNews{}, rewind)
}

func giveUp(ctx context.Context, c *command.Call, s solver) error {
	solution := shown(s.post).Solution
	if solution == nil {
		return refuseOpen(s.post)
	}
	return advance(ctx, c, view.PuzzleNews{Solution: solution}, rewind)
}

// showSolution works even where whispers leak, since the puzzle is closed.
func showSolution(ctx context.Context, c *command.Call) error {
	s, err := command.Find(c, find)
	if err != nil {
		return err
	}
	if s.post.State.Stage != closed {
		return refuseOpen(s.post)
	}
	return c.Draw(ctx, c.Reply.Whisper, func(options view.BoardOptions) (chat.Message, error) {
		return c.View.PostedPosition(shown(s.post), options)
	})
}
