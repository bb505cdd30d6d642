package study

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// Each of these people has a button on the teacher's list, which has three rows for them.
const (
	mostAllowed = 10
	mostAsking  = 5
)

// more opens the tools for those who may use them, and tells anyone else what they can do.
func more(ctx context.Context, c *command.Call) error {
	b, err := command.Find(c, findOpen)
	switch {
	case err != nil:
		return err
	case b.State.allows(c.User):
		return show(ctx, c, b, view.Look{Page: view.ToolsPage})
	}
	offerVisit(ctx, c, b)
	return nil
}

func offerVisit(ctx context.Context, c *command.Call, b board) {
	c.Whisper(ctx, c.View.SharedVisit(b.Subject, b.State.SharedBoard, mayClose(c, b)))
}

// askToJoin puts the caller on the teacher's list. On a full list they take the place of whoever has waited longest.
func askToJoin(ctx context.Context, c *command.Call) error {
	var b board
	err := c.Commit(func(tx storage.Tx, now time.Time) (err error) {
		s := &b.State
		if b, err = findOpen(c, tx); err != nil || s.allows(c.User) || slices.Contains(s.Asking, c.User) {
			return err
		}
		if s.Asking = append(s.Asking, c.User); len(s.Asking) > mostAsking {
			err, s.Asking = boards.DeleteEntry(tx, b, s.Asking[0]), s.Asking[1:]
		}
		return errors.Join(err, boards.PutEntry(tx, b, c.User, struct{}{}), b.Announce(tx, now))
	})
	if err != nil {
		return err
	}
	key := "study.asked"
	if b.State.allows(c.User) {
		key = "study.already-allowed"
	}
	c.TurnPage(ctx, c.View.Say(key, nil))
	return nil
}

// checkTeacher refuses a caller who may not say who uses the board.
func checkTeacher(c *command.Call, b board) error {
	switch {
	case c.User != b.State.Teacher:
		return command.Refuse("refusal.study-not-teacher", nil)
	case !c.Can.SeatPeople:
		return command.Refuse("refusal.study-alone", nil)
	default:
		return nil
	}
}

func showPeople(ctx context.Context, c *command.Call) error {
	b, err := command.Find(c, findOpen)
	if err != nil {
		return err
	}
	if !b.State.allows(c.User) { // everyone sees the open tools, so an onlooker may press this to ask
		offerVisit(ctx, c, b)
		return nil
	}
	if err := checkTeacher(c, b); err != nil {
		return err
	}
	c.TurnPage(ctx, c.View.SharedPeople(b.Subject, b.State.SharedBoard, c.Can.PickPeople))
	return nil
}

func changePeople(ctx context.Context, c *command.Call) error {
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		b, err := findOpen(c, tx)
		if err = cmp.Or(err, checkTeacher(c, b)); err != nil {
			return err
		}
		switch user := cmp.Or(c.Pressed.Arg, c.Choice); {
		case c.Pressed.Intent == view.AllowAll:
			b.State.Everyone = c.Pressed.Arg == view.On
		case user == "" || user == c.User:
		case c.Pressed.Intent == view.RemoveUser:
			b.State.drop(user)
			err = boards.DeleteEntry(tx, b, user)
		default:
			err = allow(c, tx, &b, user)
		}
		if err != nil {
			return err
		}
		return b.Announce(tx, now)
	})
	if err != nil {
		return err
	}
	return showPeople(ctx, c)
}

func allow(c *command.Call, tx storage.Tx, b *board, user string) error {
	s := &b.State
	switch {
	case slices.Contains(s.Allowed, user):
		return nil
	case c.Accounts[user] != chat.Person:
		return command.Refuse("refusal.study-not-a-person", nil)
	case c.Pressed.Arg != "" && !slices.Contains(s.Asking, user): // they may have had their data deleted since
		return command.Refuse("refusal.study-not-asking", nil)
	case len(s.Allowed) >= mostAllowed:
		return command.Refuse("refusal.study-too-many-people", text.Args{"Max": mostAllowed})
	}
	s.drop(user)
	s.Allowed = append(s.Allowed, user)
	return boards.PutEntry(tx, *b, user, struct{}{})
}

func (s *state) drop(user string) {
	is := func(other string) bool { return other == user }
	s.Allowed, s.Asking = slices.DeleteFunc(s.Allowed, is), slices.DeleteFunc(s.Asking, is)
}

// forget closes the study of a teacher, since nobody else could say who may use it.
func forget(tx storage.Tx, about subject.Subject, user string, now time.Time) error {
	b, err := boards.Get(tx, about.ID)
	if err != nil {
		return err
	}
	if b.State.drop(user); b.State.Teacher == user {
		b.State.Teacher = ""
		err = end(tx, &b)
	}
	return errors.Join(err, b.Announce(tx, now))
}
