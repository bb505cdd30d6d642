package command

import (
	"cmp"
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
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
	if errors.Is(err, storage.ErrNotFound) || err == nil && !c.Reaches(m) {
		err = match.Stale
	}
	return m, err
}

// IsHidden reports whether a match is someone else's private game.
func (c *Call) IsHidden(m match.Match) bool { return m.Private && m.Side(c.Player()) == game.None }

// WhispersLeak reports whether others may see a whisper here, so that a secret belongs in the PrivateChat.
func (c *Call) WhispersLeak() bool { return !c.Can.Whisper && c.PrivateChannel != "" }

// PrivateChat returns the place of Request.PrivateChannel.
func (c *Call) PrivateChat() match.Place {
	return match.Place{Platform: c.Platform, Channel: c.PrivateChannel}
}

// Change commits a change to a match, and then shows it, so that nothing is shown that is not on disk.
func (c *Call) Change(ctx context.Context, change service.Change) error {
	commit := c.Service.Commit
	if c.FromPage {
		commit = c.CommitFromPage
	}
	m, err := commit(c.Event(), func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := change(tx, now)
		if err == nil && HasJustBegun(m) {
			err = c.Table.Began(tx, m)
		}
		for _, feature := range c.Table.features {
			if err == nil && feature.Changed != nil {
				m, err = feature.Changed(tx, m, now)
			}
		}
		if err == nil && m.Revision == 1 {
			err = c.startDisplay(tx, m)
		}
		return m, err
	})
	if err != nil {
		return err
	}
	// A private question is answered, so its buttons go. In a private game it becomes the board instead.
	if c.Pressed.Private && c.Pressed.Subject == subject.OfMatch(m.ID) && !m.Private {
		c.Update(ctx, c.View.Say(doneKey(m), nil))
	}
	for _, feature := range c.Table.features {
		if feature.Committed != nil {
			m = feature.Committed(ctx, c, m)
		}
	}
	if err := c.Show(ctx, m, view.Look{}); err != nil {
		return err
	}
	return c.explainHidden(ctx, m)
}

// startDisplay notes what a worker or a page must know of a new match's place, which only a request is told.
func (c *Call) startDisplay(tx storage.Tx, m match.Match) error {
	display, err := tx.Display(m.ID)
	if err != nil {
		return err
	}
	display.PadSize, display.Parent = c.Can.PadSize, cmp.Or(c.Parent, c.Channel)
	display.AnswersOnly = c.Can.AnswersOnly
	display.AttachByURL = c.Can.AttachByURL
	if m.RematchOf != 0 {
		earlier, err := tx.Display(m.RematchOf)
		earlier.Rematch = m.ID
		if err := errors.Join(err, tx.PutDisplay(m.RematchOf, earlier)); err != nil {
			return err
		}
		if earlier.OneMessage {
			return c.TakeMessage(tx, m, earlier)
		}
		if display.AnswersOnly {
			display.Follows = cmp.Or(earlier.Board.Message, earlier.Follows)
		}
		if c.FromPage {
			display.AttachByURL = earlier.AttachByURL
			display.Language, display.TextOnly = earlier.Language, earlier.TextOnly
		}
	}
	if m.ByLink() {
		return c.startOwnBoards(tx, m)
	}
	return tx.PutDisplay(m.ID, display)
}

// doneKey names what a whisper says once its button has changed a match.
func doneKey(m match.Match) string {
	if m.Latest.Verb == match.Draw && m.Phase == match.Over { // the opponent had offered one too
		return "done." + string(match.AcceptDraw)
	}
	return "done." + string(m.Latest.Verb)
}

// HasJustBegun reports whether the latest change began a game with a person in it.
func HasJustBegun(m match.Match) bool {
	return m.Phase == match.Playing && !m.IsExhibition() && (m.Revision == 1 || m.Latest.Verb == match.Accept)
}

// Show answers with a match's board, or with the way to it if it belongs in another channel.
func (c *Call) Show(ctx context.Context, m match.Match, look view.Look) error {
	if c.FromPage { // the page follows the match by itself, and a worker shows it in the chat
		return nil
	}
	// Where a server has no language, a game keeps the one in which it began.
	occasion, board := delivery.Occasion{Language: c.ServerLanguage, FirstLanguage: c.View.Language()}, subject.OfMatch(m.ID)
	if !c.Can.SeatPeople || m.Private || m.Place.IsPrivate() {
		occasion.Language = c.View.Language()
	}
	switch {
	case c.IsHidden(m): // an admin has ended it
		c.Whisper(ctx, c.View.Say("private-game.aborted", nil))
		occasion = delivery.Occasion{}
	case m.PlaceOf(c.User).Channel == c.Channel:
		occasion.Reply, occasion.User, occasion.Can, occasion.Look = c.Reply, c.User, c.Can, look
		if c.Pressed.Subject == board && (m.Private || !c.Pressed.Private) {
			occasion.Pressed = c.Message
		}
	case m.Place == c.PrivateChat():
		c.Whisper(ctx, c.View.ToPrivateChat("private-game.in-chat"))
	case m.Phase == match.Over || m.Private:
		c.Whisper(ctx, c.View.Pointer(m))
	default:
		c.Post(ctx, c.Public.Pointer(m))
	}
	err := c.Delivery.Show(ctx, subject.OfBoard(m, c.User), occasion)
	if errors.Is(err, storage.ErrNotFound) && view.MaySetUp(m) { // A second start has already taken the untouched game's place.
		c.Whisper(ctx, c.View.Say("done.setup", nil))
		return nil
	}
	return err
}

// CatchUp updates a private board on which a control was used, if it has fallen behind
// its game. That happens after a restart, when only a request can reach a whisper.
func (c *Call) CatchUp(ctx context.Context) error {
	if c.Pressed.Subject.Kind != subject.Match || c.Message == "" {
		return nil
	}
	var behind bool
	m, err := Read(c, func(tx storage.Tx) (match.Match, error) {
		m, err := c.Match(tx)
		if err != nil || !m.Private {
			return m, err
		}
		display, err := tx.Display(m.ID)
		behind = display.Board.Message == c.Message && display.Revision < m.Revision
		return m, err
	})
	switch {
	case errors.Is(err, match.Stale):
		return nil
	case err != nil || !behind:
		return err
	}
	return c.Show(ctx, m, view.Look{})
}

// LastWhisper implements chat.WhisperNamer, for the platforms whose Reply does.
func (a answer) LastWhisper() string {
	if namer, ok := a.Reply.(chat.WhisperNamer); ok {
		return namer.LastWhisper()
	}
	return ""
}
