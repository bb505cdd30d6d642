package bot

import (
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// refuse tells the caller why their request came to nothing.
func refuse(ctx context.Context, c *command.Call, cause error) (outcome string) {
	explanation, isRefusal := explain(c, cause)
	outdated := errors.Is(cause, match.Stale) || errors.Is(cause, match.Finished)
	if outdated {
		c.LogFailure(c.CatchUp(ctx))
	}
	c.Whisper(ctx, explanation)
	if outdated {
		sweep(c)
	}
	if isRefusal {
		return "refused"
	}
	c.Logger.Error("a request failed", "command", c.Command, "control", c.Control, "error", cause)
	return "failed"
}

// explain returns what to tell the player about an error. One that it does not know is for the host's log alone.
func explain(c *command.Call, err error) (message chat.Message, isRefusal bool) {
	if errors.Is(err, storage.ErrSeatTaken) || errors.Is(err, match.NotStarted) {
		return explainBusy(c, err), true
	}
	if errors.Is(err, match.NotYourTurn) && c.Command == "" { // they have the board before them
		return c.View.Say("refusal.tap-out-of-turn", nil), true
	}
	if errors.Is(err, match.NeedsServer) && c.Can.Invite {
		return c.View.OfferToInvite("refusal.needs-link"), true
	}
	if errors.Is(err, match.NeedsServer) && c.InstallLink != "" {
		return c.View.OfferToInstall(c.InstallLink), true
	}
	if code, ok := errors.AsType[match.Refusal](err); ok {
		return chat.Message{Text: c.View.Text("refusal."+string(code), nil)}, true
	}
	if r, ok := errors.AsType[command.Refusal](err); ok && r.OffersInvite {
		return c.View.OfferToInvite(r.Key), true
	} else if ok && r.Then != "" {
		return chat.Message{Text: text.Join(" ", c.View.Text(r.Key, r.Args), c.View.Text(r.Then, nil))}, true
	} else if ok {
		return chat.Message{Text: c.View.Text(r.Key, r.Args)}, true
	}
	if spent, ok := errors.AsType[work.SpentError](err); ok {
		return c.View.Say("refusal.ai-time", text.Args{"When": view.Moment(c.Clock.Now().Add(spent.Wait + time.Minute))}), true
	}
	switch {
	case errors.Is(err, command.ErrNoGame):
		return explainNoGame(c), true
	case errors.Is(err, work.ErrBusy):
		return c.View.Say("refusal.overloaded", nil), true
	case errors.Is(err, storage.ErrDamaged): // the store has set it aside, and that is logged
		return c.View.Say("refusal.damaged", nil), true
	case errors.Is(err, storage.ErrHalted): // the host has been told once, which is enough
		return c.View.Say("refusal.halted", nil), true
	case errors.Is(err, storage.ErrFull):
		return c.View.Say("refusal.disk-full", nil), false
	default:
		return c.View.Say("refusal.failure", nil), false
	}
}

// explainBusy offers to withdraw the caller's challenge, if that is what stands in the way.
func explainBusy(c *command.Call, cause error) chat.Message {
	if c.Options["private"] == "true" && c.PrivateChannel != "" && !c.Can.Whisper {
		return c.View.ToPrivateChat("private-game.busy")
	}
	m, err := command.Read(c, func(tx storage.Tx) (match.Match, error) { return tx.Current(c.Place(), c.User) })
	if err != nil || m.Phase != match.Challenged {
		return chat.Message{Text: c.View.Text("refusal.busy", nil)}
	}
	words := c.View.Text("refusal.busy-challenging", nil)
	if errors.Is(cause, match.NotStarted) {
		words = c.View.Text("refusal.not-started", nil)
	}
	return chat.Message{Text: words, Buttons: []chat.Button{c.View.WithdrawButton(m)}}
}

// explainNoGame leads to the caller's games elsewhere in the server, such as in a thread of this channel.
func explainNoGame(c *command.Call) chat.Message {
	const mostShown = 3
	games, err := command.Read(c, func(tx storage.Tx) ([]view.Listed, error) {
		live, err := lookup.LiveGames(c, tx)
		if err != nil {
			return nil, err
		}
		live = slices.DeleteFunc(live, func(m match.Match) bool { return !m.Started() || m.IsExhibition() })
		return lookup.WithBoards(tx, live[:min(len(live), mostShown)])
	})
	if err != nil || len(games) == 0 {
		return c.View.Say("refusal.no-game", nil)
	}
	return c.View.Elsewhere(games, c.Player())
}

// sweep takes away the board whose control was just refused, if it is a leftover.
func sweep(c *command.Call) {
	if c.Pressed.Subject.Kind != subject.Match || c.Pressed.Private || c.Message == "" || c.Can.OneMessage {
		return
	}
	m, err := command.Read(c, c.Match)
	if err != nil { // it is gone, or in another server
		return
	}
	err = c.Delivery.Sweep(subject.OfBoard(m, c.User), storage.Post{Channel: c.Channel, Message: c.Message})
	if err != nil && !errors.Is(err, storage.ErrNotFound) { // it may have been pruned since
		c.Logger.Error("a leftover board was not retired", "match", c.Pressed.Subject.ID, "error", err)
	}
}
