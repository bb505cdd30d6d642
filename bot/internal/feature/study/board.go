package study

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/game/variation"
	"gomokubot/storage"
)

const (
	// life is how long a study is kept after it was last used.
	life = 30 * 24 * time.Hour

	pruneTask storage.Task = "study-prune"
)

type state struct {
	view.SharedBoard
	// Used is when someone who may change the board last did.
	Used time.Time `json:"used"`
}

type board = activity.Activity[state]

// An entry holds nothing: it lets delete-my-data find whoever the state names.
var boards = activity.Kind[state, struct{}]{Subject: subject.SharedBoard}

var (
	errNone    = command.Refuse("refusal.study-none", nil)
	errMovedOn = command.Refuse("refusal.study-moved-on", nil)
)

// show makes a tree's position the board's, and so puts the pads that have been shown out of date.
func (s *state) show(tree variation.Tree) {
	if !slices.Equal(tree.Game().Moves(), s.Tree.Game().Moves()) {
		s.Advice = nil
	}
	s.Tree = tree
	s.Position++
}

func (s state) allows(user string) bool {
	return s.Everyone || user == s.Teacher || slices.Contains(s.Allowed, user)
}

// find returns the study that the call's control names, or else the channel's latest.
func find(c *command.Call, tx storage.Tx) (b board, err error) {
	if c.Pressed.Subject.Kind == subject.SharedBoard {
		b, err = boards.Get(tx, c.Pressed.Subject.ID)
	} else {
		b, err = boards.Latest(tx, c.Place())
	}
	if errors.Is(err, storage.ErrNotFound) || err == nil && b.Place != c.Place() {
		err = errNone
	}
	return b, err
}

func findOpen(c *command.Call, tx storage.Tx) (board, error) {
	b, err := find(c, tx)
	if err == nil && b.State.Closed {
		err = errNone
	}
	return b, err
}

// findEditable also refuses a caller who may not change the board, and a control from another position.
func findEditable(c *command.Call, tx storage.Tx) (board, error) {
	b, err := findOpen(c, tx)
	switch {
	case err != nil:
	case !b.State.allows(c.User):
		err = command.Refuse("refusal.study-not-allowed", nil)
	case c.Pressed.Position != 0 && c.Pressed.Position != b.State.Position:
		err = errMovedOn
	}
	return b, err
}

// edit commits a change by someone who may make it, and answers with the board. The change may choose how that looks.
func edit(ctx context.Context, c *command.Call, change func(*state, *view.Look) error) error {
	var b board
	var look view.Look
	if c.Pressed.Arg == string(view.ToolsPage) {
		look.Page = view.ToolsPage
	}
	err := c.Commit(func(tx storage.Tx, now time.Time) (err error) {
		if b, err = findEditable(c, tx); err != nil {
			return err
		}
		if err := change(&b.State, &look); err != nil {
			return err
		}
		return use(tx, &b, now)
	})
	if errors.Is(err, errMovedOn) && c.Message != "" && !c.Pressed.Private {
		c.LogFailure(c.Delivery.Sweep(b.Subject, storage.Post{Channel: c.Channel, Message: c.Message}))
	}
	if err != nil {
		return err
	}
	return show(ctx, c, b, look)
}

// use saves a change that the request will show, and keeps the study for longer.
func use(tx storage.Tx, b *board, now time.Time) error {
	b.State.Used = now
	return errors.Join(b.Announce(tx, now.Add(service.HeadStart)), tx.Schedule(b.Subject.Job(pruneTask, "", now.Add(life))))
}

// show answers a control on the board in its place, and anything else with the board anew.
func show(ctx context.Context, c *command.Call, b board, look view.Look) error {
	occasion := delivery.Occasion{Reply: c.Reply, User: c.User, Can: c.Can, Look: look, Language: c.ServerLanguage, FirstLanguage: c.View.Language()}
	if !c.Pressed.Private {
		occasion.Pressed = c.Message
	}
	return c.Delivery.Show(ctx, b.Subject, occasion)
}

func card(tx storage.Tx, about subject.Subject) (delivery.Card, error) {
	b, err := boards.Get(tx, about.ID)
	card := b.Card()
	card.Reader = b.State.Teacher
	card.Compose = func(v view.View, options view.BoardOptions) (chat.Message, error) {
		return v.SharedBoard(b.Subject, b.State.SharedBoard, options)
	}
	card.Manner = func(delivery.Situation) delivery.Manner {
		return delivery.Manner{AnswerInPlace: true, AnnounceInPlace: true, Pace: service.HeadStart}
	}
	if b.State.Closed { // its message is only ever edited
		card.Posting = func() error { return chat.ErrGone }
	}
	return card, err
}

// repost gives each of a server's open studies a new message.
func repost(tx storage.Tx, server match.Place, now time.Time) error {
	all, err := boards.InServer(tx, server)
	for _, b := range all {
		if !b.State.Closed {
			err = errors.Join(err, b.Repost(tx, now))
		}
	}
	return err
}

func export(ctx context.Context, c *command.Call) error {
	b, err := command.Find(c, find)
	if err != nil {
		return err
	}
	return c.Draw(ctx, c.Reply.Whisper, func(options view.BoardOptions) (chat.Message, error) {
		message, fits := c.View.SharedExport(b.Subject, b.State.Tree, options.TextOnly)
		if !fits {
			return message, command.Refuse("refusal.study-no-files", nil)
		}
		return message, nil
	})
}

type pruner struct{ *command.Env }

func (p pruner) prune(_ context.Context, job jobs.Job) error {
	return p.Store.Update(func(tx storage.Tx) error {
		b, err := boards.Get(tx, job.Subject.ID)
		if err != nil || b.State.Used.Add(life).After(p.Clock.Now()) { // it was used just now, which has moved the job
			return err
		}
		return b.Delete(tx)
	})
}
