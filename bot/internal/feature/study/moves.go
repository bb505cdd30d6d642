package study

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/variation"
	"gomokubot/storage"
)

// tap places a stone or a mark, from the pad, a menu or the picture.
func tap(ctx context.Context, c *command.Call) error {
	typed := cmp.Or(c.Pressed.Arg, c.Choice)
	return edit(ctx, c, func(s *state, look *view.Look) error {
		if !s.Marking {
			return s.play(typed)
		}
		if p, err := game.ParsePoint(typed, s.Tree.Game().Size()); err == nil {
			*look = view.LookAt(p, s.Tree.Game(), c.Can.PadSize)
		}
		return s.mark(typed)
	})
}

func playPoint(ctx context.Context, c *command.Call) error {
	return edit(ctx, c, func(s *state, _ *view.Look) error { return s.play(c.Pressed.Arg) })
}

// place takes typed stones and then marks: all of them, or none.
func place(ctx context.Context, c *command.Call) error {
	stones, marks := c.Options["stones"], c.Options["marks"]
	return edit(ctx, c, func(s *state, _ *view.Look) error {
		if stones+marks == "" {
			return command.Refuse("refusal.study-no-points", nil)
		}
		return cmp.Or(s.play(stones), s.mark(marks))
	})
}

// focus gives the study a typed move that replies to its board, or that nothing else could take.
func focus(c *command.Call, tx storage.Tx) (command.Focus, bool) {
	b, err := findOpen(c, tx)
	if err != nil {
		return command.Focus{}, false
	}
	found := command.Focus{Control: view.Control{Intent: view.PlayPoint, Subject: b.Subject}, Game: b.State.Tree.Game()}
	if replied, _ := view.DecodeControl(c.RepliedTo); replied.Subject.Kind != subject.None || !b.State.allows(c.User) {
		return found, replied.Subject == b.Subject
	}
	own, ownErr := tx.Playing(c.Place(), c.User)
	votes, err := c.LiveActivityGames(tx)
	return found, ownErr == nil && err == nil && len(own) == 0 && !lookup.JustFinished(c, tx) &&
		!slices.ContainsFunc(votes, func(g command.ActivityGame) bool { return g.Place == c.Place() })
}

// typedWord is a pass, a point, the number of a move in a list, or something else that ParsePoint will judge.
var typedWord = regexp.MustCompile(`(?i)--|pass|\pL ?\d+|\d+[.)]|[\pL\d]+`)

// words splits a list of points. Text in which it finds none is one word, so that it gets its refusal.
func words(typed string) []string {
	if _, err := game.ParsePoint(typed, game.MaxSize); (err == nil || errors.Is(err, game.ErrTwoNumbers)) && !strings.Contains(typed, game.Pass.String()) {
		return []string{typed}
	}
	found := slices.DeleteFunc(typedWord.FindAllString(norm.NFKC.String(typed), -1), func(word string) bool { return strings.ContainsAny(word, ".)") })
	if len(found) == 0 && typed != "" {
		return []string{typed}
	}
	return found
}

func (s *state) play(typed string) error {
	for _, word := range words(typed) {
		g, p := s.Tree.Game(), game.Pass
		var next variation.Tree
		var err error
		if word != p.String() && !strings.EqualFold(word, "pass") {
			p, err = game.ParsePoint(word, g.Size())
		}
		if err == nil {
			next, err = s.Tree.Play(p)
		}
		if err != nil {
			return refuse(err, g, word, p)
		}
		s.show(next)
	}
	return nil
}

// mark leaves the position counter alone, so that several people can mark at once.
func (s *state) mark(typed string) error {
	for _, word := range words(typed) {
		p, err := game.ParsePoint(word, s.Tree.Game().Size())
		if err == nil {
			s.Tree, err = s.Tree.Mark(p)
		}
		if err != nil {
			return refuse(err, s.Tree.Game(), word, p)
		}
	}
	return nil
}

var errOver = command.Refuse("refusal.study-over", nil)

func refuse(err error, g game.Game, typed string, p game.Point) error {
	switch {
	case errors.Is(err, game.ErrOver):
		return errOver
	case errors.Is(err, game.ErrTooManyPasses):
		return command.Refuse("refusal.study-too-many-passes", nil)
	case errors.Is(err, variation.ErrFull):
		return command.Refuse("refusal.study-full", text.Args{"Max": variation.MaxMoves})
	case errors.Is(err, variation.ErrTooManyMarks):
		return command.Refuse("refusal.study-too-many-marks", text.Args{"Max": variation.MaxMarks})
	default:
		return command.RefuseMove(err, g, typed, p)
	}
}

// look turns the pad or opens a page. Only those who may use the controls can change them.
func look(ctx context.Context, c *command.Call) error {
	c.Pressed.Position = 0 // it changes nothing
	b, err := command.Find(c, findEditable)
	if err != nil {
		return err
	}
	return show(ctx, c, b, view.LookOf(c.Pressed, c.Choice))
}

func step(ctx context.Context, c *command.Call) error {
	by := map[view.Intent]int{
		view.StepToStart: -variation.MaxMoves, view.StepBack: -1, view.StepForward: 1, view.StepToEnd: variation.MaxMoves,
	}[c.Pressed.Intent]
	return edit(ctx, c, func(s *state, _ *view.Look) error {
		next := s.Tree.Seek(s.Tree.Game().Len() + by)
		switch {
		case next.Game().Len() != s.Tree.Game().Len():
			s.show(next)
			return nil
		case by < 0:
			return command.Refuse("refusal.study-at-start", nil)
		default:
			return command.Refuse("refusal.study-at-end", nil)
		}
	})
}

func chooseLine(ctx context.Context, c *command.Call) error {
	return edit(ctx, c, func(s *state, _ *view.Look) error {
		line, err := strconv.Atoi(c.Choice)
		next, ok := s.Tree.Follow(line)
		if err != nil || !ok {
			return errMovedOn
		}
		s.show(next)
		return nil
	})
}

func promoteLine(ctx context.Context, c *command.Call) error {
	return edit(ctx, c, func(s *state, _ *view.Look) error {
		s.show(s.Tree.Promote())
		return nil
	})
}

// deleteMoves asks first, unless only the move that is shown would go.
func deleteMoves(ctx context.Context, c *command.Call) error {
	return edit(ctx, c, func(s *state, look *view.Look) error {
		if c.Pressed.Intent == view.AskDelete && s.Tree.Following() > 0 {
			look.Page = view.DeletePage
		} else {
			s.show(s.Tree.Delete())
		}
		return nil
	})
}

func setMarking(ctx context.Context, c *command.Call) error {
	return edit(ctx, c, func(s *state, _ *view.Look) error {
		if marking := c.Pressed.Arg == view.On; marking != s.Marking {
			s.Marking = marking
			s.Position++
		}
		return nil
	})
}

func clearMarks(ctx context.Context, c *command.Call) error {
	return edit(ctx, c, func(s *state, _ *view.Look) error {
		s.Tree = s.Tree.ClearMarks()
		return nil
	})
}
