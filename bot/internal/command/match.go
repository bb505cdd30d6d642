package command

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Action returns an action of the caller's, in the position that their control names.
func (c *Call) Action(verb match.Verb) match.Action {
	return match.Action{Verb: verb, By: c.Player(), Admin: c.Admin, Position: c.Pressed.Position}
}

// Match returns the match that the call's control names, or else the caller's in this channel.
// It fails with match.Stale or ErrNoGame.
func (c *Call) Match(tx storage.Tx) (match.Match, error) {
	if c.Pressed.Subject.Kind != subject.Match {
		m, err := tx.Current(c.Place(), c.User)
		if errors.Is(err, storage.ErrNotFound) {
			err = ErrNoGame
		}
		return m, err
	}
	m, err := tx.Match(c.Pressed.Subject.Key())
	if errors.Is(err, storage.ErrNotFound) || err == nil && !m.Place.SharesServer(c.Place()) {
		err = match.Stale
	}
	return m, err
}

// Change commits a change to a match, and then shows it, so that nothing is shown that is not on disk.
func (c *Call) Change(ctx context.Context, change service.Change) error {
	m, err := c.Service.Commit(c.Event(), func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := change(tx, now)
		for _, feature := range c.Table.features {
			if err == nil && feature.Began != nil && HasJustBegun(m) {
				err = feature.Began(tx, m)
			}
		}
		return m, err
	})
	if err != nil {
		return err
	}
	if c.Pressed.Private && c.Pressed.Subject == subject.OfMatch(m.ID) { // a private question is answered, so its buttons go
		c.Update(ctx, c.View.Say("done."+string(m.Latest.Verb), nil))
	}
	for _, feature := range c.Table.features {
		if feature.Committed != nil {
			m = feature.Committed(ctx, c, m)
		}
	}
	return c.Show(ctx, m, view.Look{})
}

// HasJustBegun reports whether the latest change began a game with a person in it.
func HasJustBegun(m match.Match) bool {
	return m.Phase == match.Playing && !m.IsExhibition() && (m.Revision == 1 || m.Latest.Verb == match.Accept)
}

// Show answers with a match's board, or with the way to it if it belongs in another channel.
func (c *Call) Show(ctx context.Context, m match.Match, look view.Look) error {
	// Where a server has no language, a game keeps the one in which it began.
	occasion, board := delivery.Occasion{Language: c.ServerLanguage, FirstLanguage: c.View.Language()}, subject.OfMatch(m.ID)
	if !c.Can.SeatPeople {
		occasion.Language = c.View.Language()
	}
	switch {
	case m.Place.Channel == c.Channel:
		occasion.Reply, occasion.TextOnly, occasion.PadSize, occasion.Look = c.Reply, !c.Can.Attach, c.Can.PadSize, look
		if c.Pressed.Subject == board && !c.Pressed.Private {
			occasion.Pressed = c.Message
		}
	case m.Phase == match.Over:
		c.Whisper(ctx, c.View.Pointer(m))
	default:
		c.Post(ctx, c.Public.Pointer(m))
	}
	return c.Delivery.Show(ctx, board, occasion)
}
