package vote

import (
	"cmp"
	"errors"
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/solving"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

var (
	errOver     = command.Refuse("vote.over", nil)
	errThinking = command.Refuse("vote.ai-to-move", nil)
)

// liveHere returns the channel's live game.
func liveHere(c *command.Call, tx storage.Tx) (poll, error) {
	p, err := games.Latest(tx, c.Place())
	if errors.Is(err, storage.ErrNotFound) || err == nil && !p.State.isLive() {
		err = command.Refuse("vote.none", nil)
	}
	return p, err
}

func liveInServer(tx storage.Tx, place match.Place) ([]poll, error) {
	all, err := games.InServer(tx, place)
	return slices.DeleteFunc(all, func(p poll) bool { return !p.State.isLive() }), err
}

// pressed returns the game that the call's control names.
func pressed(c *command.Call, tx storage.Tx) (poll, error) {
	p, err := games.Get(tx, c.Pressed.Subject.ID)
	if errors.Is(err, storage.ErrNotFound) || err == nil && p.Place != c.Place() {
		err = errOver
	}
	return p, err
}

// pressedLive is pressed for a game that must be going on.
func pressedLive(c *command.Call, tx storage.Tx) (poll, error) {
	p, err := pressed(c, tx)
	if err == nil && !p.State.isLive() {
		err = errOver
	}
	return p, err
}

// pressedOpen is pressedLive for a control that must be for the move to come.
func pressedOpen(c *command.Call, tx storage.Tx) (poll, error) {
	p, err := pressedLive(c, tx)
	switch move := int(c.Pressed.Position); {
	case err != nil:
		return p, err
	case move < p.State.move() && (move%2 == 1) == (p.State.Side == game.Black):
		return p, command.Refuse("vote.closed", text.Args{"Number": move})
	case move != p.State.move() && !p.State.aiToMove(): // it was shown while the AI thought
		return p, command.Refuse("vote.ai-has-moved", nil)
	default:
		return p, nil
	}
}

// focus takes a typed move as a vote, unless it replies to something else, or
// the caller has a game of their own here, or had one until just now.
func focus(c *command.Call, tx storage.Tx) (command.Focus, bool) {
	p, err := liveHere(c, tx)
	if err != nil || solving.HasGameHere(c, tx) || lookup.JustFinished(c, tx) {
		return command.Focus{}, false
	}
	replied, _ := view.DecodeControl(c.RepliedTo)
	forOther := replied.Subject.Kind != subject.None && replied.Subject != p.Subject
	control := view.Control{Intent: view.PlayPoint, Subject: p.Subject, Position: uint32(p.State.move())}
	return command.Focus{Control: control, Game: p.State.Game}, !forOther
}

func completePoint(c *command.Call, typed string) ([]chat.Choice, error) {
	p, err := command.Find(c, liveHere)
	if err != nil {
		return nil, err
	}
	return view.Completions(p.State.Game, typed), nil
}

// IsMeant reports whether a request is for a channel's game, as far as the request alone tells.
func IsMeant(c *command.Call) bool {
	control, _ := view.DecodeControl(cmp.Or(c.Control, c.Quoted))
	return control.Subject.Kind == subject.Vote || c.Command == view.VoteCommand
}

// TakesMove reports whether a request is a typed move that would be a vote.
func TakesMove(c *command.Call) bool {
	if c.Command != "move" || c.Quoted != "" {
		return false
	}
	focus, ok := c.Table.Focus(c)
	return ok && focus.Control.Subject.Kind == subject.Vote
}
