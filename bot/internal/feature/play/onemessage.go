package play

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// inOneMessage returns all the controls of a place that is one message. They change it only by showing the board.
func (s starter) inOneMessage() []command.Control {
	rows := []command.Control{command.On(subject.None, takeOffer, view.Join)}
	add := func(run command.Handler, intents ...view.Intent) {
		rows = append(rows, command.On(subject.Match, forPlayers(run), intents...))
	}
	add(tapOnBoard, view.Intent(match.Move), view.MoveInColumn, view.TapPoint)
	add(playPoint, view.PlayPoint, view.ConfirmPoint)
	add(pass, view.Pass)
	add(look, view.PickColumn, view.Pan)
	add(acceptChallenge, view.Intent(match.Accept))
	add(askResignOnBoard, view.AskResign, view.KeepPlaying)
	add(resignOwnSide, view.Intent(match.Resign))
	add(s.rematch, view.Rematch)
	add(tellResult, view.TellResult)
	for _, verb := range append(match.Choices(),
		match.Decline, match.Withdraw, match.Undo, match.AcceptUndo, match.DeclineUndo, match.Draw, match.AcceptDraw, match.DeclineDraw,
	) {
		add(acts(verb), view.Intent(verb))
	}
	return rows
}

// forPlayers lets only those who play in this message use a control. Anyone can tap it, and their app can send any data.
func forPlayers(run command.Handler) command.Handler {
	return func(ctx context.Context, c *command.Call) error {
		m, err := command.Read(c, func(tx storage.Tx) (match.Match, error) { return tx.Match(c.Pressed.Subject.Key()) })
		switch {
		case errors.Is(err, storage.ErrNotFound):
			return match.Finished
		case err != nil:
			return err
		case m.Place.Platform != c.Platform || m.Place.Channel != c.Channel || c.Pressed.Private:
			return match.Stale
		case m.Side(c.Player()) == game.None:
			return match.Onlooker
		}
		c.Server = m.Place.Server // the message settles it, whatever each player's app calls the chat
		err = run(ctx, c)
		if errors.As(err, new(match.Refusal)) {
			c.LogFailure(mendMessage(ctx, c, err))
		}
		return err
	}
}

// mendMessage brings the message up to date if a refusal may come from its being behind. No command can bring the board back here.
func mendMessage(ctx context.Context, c *command.Call, refusal error) error {
	m, err := command.Read(c, func(tx storage.Tx) (match.Match, error) { return service.GivenUp(tx, c.Place()) })
	switch {
	case err == nil:
		return c.Show(ctx, m, view.Look{})
	case !errors.Is(err, storage.ErrNotFound):
		return err
	case errors.Is(refusal, match.Finished), errors.Is(refusal, match.NoOffer): // a minor edit may have been left out
		return c.Store.Update(func(tx storage.Tx) error { return service.Refresh(tx, c.Place(), c.Clock.Now()) })
	default:
		return nil
	}
}

// tapOnBoard is tap, with the preview on the board itself.
func tapOnBoard(ctx context.Context, c *command.Call) error {
	tapped := cmp.Or(c.Pressed.Arg, c.Choice)
	if c.Profile.Confirm != view.On {
		return play(ctx, c, tapped)
	}
	m, point, err := tryPoint(c, tapped)
	if err != nil {
		return err
	}
	return c.Show(ctx, m, view.Look{Ghost: point.String()})
}

// askResignOnBoard opens or closes the question. Either player may close it, since it hides their buttons too.
func askResignOnBoard(ctx context.Context, c *command.Call) error {
	c.Pressed.Position = 0
	m, err := allowed(c, match.Resign)
	if err != nil {
		return err
	}
	var look view.Look
	if c.Pressed.Intent == view.AskResign {
		look.Resigning = m.Side(c.Player())
	}
	return c.Show(ctx, m, look)
}

func resignOwnSide(ctx context.Context, c *command.Call) error {
	return change(ctx, c, func(_ storage.Tx, m match.Match, now time.Time) (match.Match, error) {
		if m.Side(c.Player()).String() != c.Pressed.Arg {
			return m, match.NotYourAnswer
		}
		return m.Apply(c.Action(match.Resign), now)
	})
}

func tellResult(ctx context.Context, c *command.Call) error {
	m, err := command.Read(c, c.Match)
	switch {
	case err != nil:
		return err
	case m.Phase != match.Over || !m.Started():
		return match.Stale
	}
	c.Whisper(ctx, c.View.Result(m))
	return nil
}
