package study

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/record"
	"gomokubot/game/variation"
	"gomokubot/storage"
)

// abandonedAfter is how long a study must lie unused before anyone may close it.
const abandonedAfter = 24 * time.Hour

var errTaken = command.Refuse("refusal.study-taken", nil)

// opener counts the studies that each member has begun.
type opener struct{ begun *fair.Meter }

// open begins a study. Without options it brings the channel's open one back into sight.
func (o opener) open(ctx context.Context, c *command.Call) error {
	if c.Can.AnswersOnly || c.Can.NoMenus {
		return command.Refuse("refusal.study-not-here", nil)
	}
	b, err := command.Find(c, findOpen)
	switch {
	case err == nil && len(c.Options) == 0:
		return show(ctx, c, b, view.Look{})
	case err == nil:
		return errTaken
	case !errors.Is(err, errNone):
		return err
	}
	if err := c.CheckHourly(o.begun); err != nil {
		return err
	}
	tree, remarks, err := firstTree(ctx, c)
	if err != nil {
		return err
	}
	err = c.Commit(func(tx storage.Tx, now time.Time) (err error) {
		if _, err := findOpen(c, tx); !errors.Is(err, errNone) {
			return cmp.Or(err, errTaken)
		}
		if b, err = boards.Begin(tx, c.Place(), now, state{SharedBoard: view.SharedBoard{Tree: tree, Position: 1, Teacher: c.User}}); err != nil {
			return err
		}
		// A worker may be the first to show it.
		display := storage.Display{PadSize: c.Can.PadSize, TextOnly: !c.Can.Attach, Language: c.Public.Language()}
		return errors.Join(boards.PutEntry(tx, b, c.User, struct{}{}), tx.PutDisplay(b.Subject.Key(), display), use(tx, &b, now))
	})
	if err != nil {
		return err
	}
	o.begun.Spend(c.Owner().Member, 1, c.Clock.Now())
	defer c.Remark(ctx, remarks)
	return show(ctx, c, b, view.Look{})
}

// firstTree returns what the options name, and what the caller should know of how it was read.
func firstTree(ctx context.Context, c *command.Call) (tree variation.Tree, remarks chat.Text, _ error) {
	settings, err := command.Find(c, newgame.AllowedSettings)
	if err != nil {
		return tree, nil, err
	}
	if cmp.Or(c.Options["game"], c.Options["moves"], c.Options["file"], c.Options["number"]) == "" {
		empty, err := newgame.EmptyBoard(newgame.ChosenTerms(c, settings))
		return variation.New(empty), nil, err
	}
	found, err := lookup.WithVariations(ctx, c)
	switch {
	case err != nil:
		return tree, nil, err
	case found.Live:
		return tree, nil, command.Refuse("refusal.not-finished", nil)
	case found.Private && !c.Place().IsPrivate():
		return tree, nil, command.Refuse("refusal.study-private-game", nil)
	}
	var omitted record.Omitted
	err = c.Work.Read(ctx, c.Owner(), func() error {
		tree, omitted = found.Tree()
		return nil
	})
	remarks = found.Remarks
	remark := func(applies bool, key string, args text.Args) {
		if applies {
			remarks = text.Join("\n", remarks, c.View.Text(key, args))
		}
	}
	remark(omitted.Unplayable > 0, "study.omitted-lines", nil)
	remark(omitted.Moves, "study.omitted-moves", text.Args{"Max": variation.MaxMoves})
	remark(omitted.Marks, "study.omitted-marks", text.Args{"Max": variation.MaxMarks})
	remark(omitted.Comments, "study.omitted-comments", nil)
	return tree, remarks, err
}

func mayClose(c *command.Call, b board) bool {
	return c.User == b.State.Teacher || c.Admin || c.Clock.Now().Sub(b.State.Used) >= abandonedAfter
}

func findClosable(c *command.Call, tx storage.Tx) (board, error) {
	b, err := findOpen(c, tx)
	if err == nil && !mayClose(c, b) {
		err = command.Refuse("refusal.study-not-yours-to-close", nil)
	}
	return b, err
}

func askClose(ctx context.Context, c *command.Call) error {
	b, err := command.Find(c, findClosable)
	if err != nil {
		return err
	}
	return show(ctx, c, b, view.Look{Page: view.ClosePage})
}

func closeBoard(ctx context.Context, c *command.Call) error {
	var b board
	err := c.Commit(func(tx storage.Tx, now time.Time) (err error) {
		if b, err = findClosable(c, tx); err != nil {
			return err
		}
		return errors.Join(end(tx, &b), use(tx, &b, now))
	})
	if err != nil {
		return err
	}
	if c.Pressed.Private {
		c.Update(ctx, c.View.Say("study.closed", nil))
	}
	return show(ctx, c, b, view.Look{})
}

// end leaves only what can still be exported, and the teacher's name.
func end(tx storage.Tx, b *board) (err error) {
	for _, user := range append(b.State.Allowed, b.State.Asking...) {
		err = errors.Join(err, boards.DeleteEntry(tx, *b, user))
	}
	b.State.SharedBoard = view.SharedBoard{Tree: b.State.Tree, Position: b.State.Position, Teacher: b.State.Teacher, Closed: true}
	return err
}
