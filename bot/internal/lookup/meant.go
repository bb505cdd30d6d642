package lookup

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// InMeantGame wraps the handler of a command that is about "my game". Games by link share a chat, so among them the
// command becomes the control with an intent: in the game that it replies to, in the only one, or in one that the caller picks.
func InMeantGame(intent view.Intent, run command.Handler) command.Handler {
	return func(ctx context.Context, c *command.Call) error {
		if !c.Can.Invite || c.Quoted != "" || cmp.Or(c.Options["player"], c.User) != c.User {
			return run(ctx, c)
		}
		here, err := command.Read(c, func(tx storage.Tx) (games, error) { return gamesHere(c, tx, intent) })
		if err != nil {
			return err
		}
		if !here.haveLink() {
			return run(ctx, c)
		}
		control := view.Control{Intent: intent, Arg: c.Options["point"]}
		if quoted, ok := repliedTo(c); ok {
			control.Subject = quoted
			return c.Table.Press(ctx, c, control)
		}
		var puzzle *view.Control
		if intent == view.PlayPoint {
			if focus, ok := c.Table.Focus(c); ok {
				puzzle = &focus.Control
			}
		}
		switch {
		case len(here.live) == 0 && (puzzle == nil || !here.overtaken):
			return run(ctx, c)
		case len(here.live) == 1 && !here.overtaken && !here.puzzled && puzzle == nil:
			control.Subject = subject.OfMatch(here.live[0].ID)
			return c.Table.Press(ctx, c, control)
		}
		return ask(ctx, c, here, control, puzzle)
	}
}

// repliedTo returns the match whose board the request replies to. A list's or a question's controls are private, and name several.
func repliedTo(c *command.Call) (subject.Subject, bool) {
	control, ok := view.DecodeControl(c.RepliedTo)
	return control.Subject, ok && control.Subject.Kind == subject.Match && !control.Private
}

// games is all that a command in a private chat could be meant for.
type games struct {
	live []match.Match
	// last is the latest to have finished, if any has.
	last match.Match
	// overtaken is set if last ended after the caller's latest action in the live game. They may not know yet, and so may mean last.
	overtaken bool
	// puzzled is set if a point could be meant for a puzzle, or for whatever else it replies to.
	puzzled bool
}

func (g games) haveLink() bool {
	return g.last.ByLink() || slices.ContainsFunc(g.live, match.Match.ByLink)
}

// typingTime is how long after a game's end a point may still be meant for it. It is used where the time of the caller's last action is not known.
const typingTime = time.Minute

// JustFinished reports whether a point that the caller types may be meant for a game of theirs that has ended here.
func JustFinished(c *command.Call, tx storage.Tx) bool {
	last, err := tx.Previous(c.Place(), c.User)
	return err == nil && c.Clock.Now().Sub(last.Updated) < typingTime
}

func gamesHere(c *command.Call, tx storage.Tx, intent view.Intent) (g games, err error) {
	if g.live, err = LiveGames(c, tx); err != nil {
		return g, err
	}
	g.live = slices.DeleteFunc(g.live, func(m match.Match) bool {
		return m.IsExhibition() || !m.Started() && intent != view.ShowBoard
	})
	if g.last, err = tx.Previous(c.Place(), c.User); err != nil && !errors.Is(err, storage.ErrNotFound) {
		return g, err
	}
	if intent == view.ShowBoard { // the wrong board does no harm
		return g, nil
	}
	if intent == view.PlayPoint && !slices.ContainsFunc(g.live, match.Match.HasAI) { // a game against the AI goes before a puzzle
		t, err := tx.Training(c.Platform, c.User)
		if g.puzzled = t.Attempt.Place == c.Place() || c.RepliedTo != ""; err != nil {
			return g, err
		}
	}
	acted, err := lastActed(c, tx, g.live)
	g.overtaken = g.last.Updated.After(acted)
	return g, err
}

func lastActed(c *command.Call, tx storage.Tx, live []match.Match) (time.Time, error) {
	switch {
	case len(live) == 0:
		return c.Clock.Now().Add(-typingTime), nil
	case live[0].HasAI(): // the AI answers at once, so the last change is about when the caller acted
		return live[0].Updated, nil
	default:
		return service.LastActed(tx, live[0], c.Player())
	}
}

// ask offers the games in which the control could work.
func ask(ctx context.Context, c *command.Call, here games, control view.Control, puzzle *view.Control) error {
	choices := here.live
	switch control.Intent {
	case view.Intent(match.Undo):
		if here.overtaken && here.last.MayUndoLoss() {
			choices = append(choices, here.last)
		}
	case view.PlayPoint:
		point, err := game.ParsePoint(control.Arg, game.MaxSize) // what was typed may not fit in a control
		if err != nil && view.IsTypedMove(control.Arg) && slices.ContainsFunc(choices, match.Match.SidesOpen) {
			return command.Refuse("refusal.step-needs-board", nil)
		} else if err != nil {
			return command.RefuseMove(err, someGame(here), control.Arg, point)
		}
		control.Arg = point.String()
		choices = slices.DeleteFunc(choices, func(m match.Match) bool { return m.ToMove() != c.Player() })
		if len(choices) == 0 && puzzle == nil {
			return match.NotYourTurn
		}
	}
	c.Whisper(ctx, c.View.WhichGame(control, choices, c.Player(), puzzle))
	return nil
}

// someGame returns a board by which to explain a point.
func someGame(here games) game.Game { return append(slices.Clone(here.live), here.last)[0].Game }

// LeaveFinishedPuzzle notes that the caller has gone on to a game by link, so that their points are no longer in doubt.
func LeaveFinishedPuzzle(c *command.Call, tx storage.Tx) error {
	t, err := tx.Training(c.Platform, c.User)
	if err != nil || t.Attempt.Open || t.Attempt.Place != c.Place() {
		return err
	}
	t.Attempt.Place = match.Place{}
	return tx.PutTraining(c.Platform, c.User, t)
}

// LatestByLink returns, in a chat that has games by link, the game that the request replies to, or else the one that
// has changed last. Elsewhere it fails with storage.ErrNotFound.
func LatestByLink(c *command.Call, tx storage.Tx) (match.Match, error) {
	if !c.Can.Invite {
		return match.Match{}, storage.ErrNotFound
	}
	here, err := gamesHere(c, tx, "")
	if err != nil || !here.haveLink() {
		return match.Match{}, cmp.Or(err, storage.ErrNotFound)
	}
	if quoted, ok := repliedTo(c); ok {
		if m, err := tx.Match(quoted.Key()); err == nil && c.Reaches(m) {
			return m, nil
		}
	}
	return slices.MaxFunc(append(here.live, here.last), func(a, b match.Match) int { return a.Updated.Compare(b.Updated) }), nil
}
