package tournament

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

func findGoing(c *command.Call, tx storage.Tx) (tournament, error) {
	t, err := findOwn(c, tx)
	if err == nil && t.State.isOver() {
		err = refuse("over", nil)
	}
	return t, err
}

// chooseCancel offers the caller's tournaments in other channels if none is going here.
// One whose channel is gone would otherwise count toward the limits for months.
func chooseCancel(ctx context.Context, c *command.Call) error {
	others, err := command.Read(c, func(tx storage.Tx) ([]tournament, error) { return goingElsewhere(c, tx) })
	switch {
	case err != nil:
		return err
	case len(others) == 0:
		return askCancel(ctx, c)
	}
	const perRow = 5
	question := c.View.Say("tournament.cancel-which", nil)
	for i, t := range others {
		number := strconv.Itoa(i + 1)
		question.Text = lines(question.Text, text.Join(" · ", plain(number+". "+c.View.EventName(t.State.Name)), view.Channels(t.Place.Channel)))
		control := view.Control{Intent: askCancelIntent, Subject: t.Subject, Private: true}
		question.Buttons = append(question.Buttons, chat.Button{Label: number, NewRow: i%perRow == 0, Data: control.Encode()})
	}
	c.Whisper(ctx, question)
	return nil
}

// goingElsewhere returns those that the caller may manage, the oldest first, or none if one is going here.
func goingElsewhere(c *command.Call, tx storage.Tx) (others []tournament, _ error) {
	all, err := kind.InServer(tx, c.Place())
	for _, a := range all {
		switch {
		case a.State.isOver():
		case a.Place.Channel == c.Channel || a.Place.Channel == c.Parent:
			return nil, nil
		case a.State.mayManage(c):
			others = append(others, tournament{a})
		}
	}
	slices.SortFunc(others, func(a, b tournament) int { return cmp.Compare(a.Subject.ID, b.Subject.ID) })
	return others, err
}

func askCancel(ctx context.Context, c *command.Call) error {
	t, err := command.Find(c, findGoing)
	if err != nil {
		return err
	}
	question := c.View.Say("tournament.confirm-cancel", text.Args{"Name": c.View.EventName(t.State.Name)})
	question.Buttons = []chat.Button{
		{Label: c.View.String("button.tournament.call-off", nil), Style: chat.Destructive, Data: view.Control{Intent: cancelIntent, Subject: t.Subject, Private: true}.Encode()},
		{Label: c.View.String("button.tournament.keep", nil), Data: view.Control{Intent: view.Cancel, Private: true}.Encode()},
	}
	c.TurnPage(ctx, question)
	return nil
}

func cancel(ctx context.Context, c *command.Call) error {
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		t, err := findGoing(c, tx)
		if err != nil {
			return err
		}
		return errors.Join(t.stop(c.Env, tx, cancelled, now), t.save(tx, now, now))
	})
	if err == nil {
		c.Update(ctx, c.View.Say("tournament.stopped.cancelled", nil))
	}
	return err
}

// stop ends the tournament, and its games with it.
func (t *tournament) stop(env *command.Env, tx storage.Tx, why stop, now time.Time) (err error) {
	for _, at := range t.State.Tables {
		err = errors.Join(err, overrule(env, tx, at, now))
	}
	t.State.Stopped, t.State.Tables = why, nil
	t.repost()
	return err
}
