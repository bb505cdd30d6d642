package play

import (
	"cmp"
	"context"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// toSetUp returns the match that a control names, if the caller may still replace it.
// The position does not matter, so the AI's first stone does not outdate a card.
func toSetUp(c *command.Call, tx storage.Tx) (match.Match, error) {
	m, err := c.Match(tx)
	switch {
	case err != nil:
		return m, err
	case m.Side(c.Player()) == game.None:
		return m, match.Onlooker
	case m.Phase == match.Over:
		return m, match.Finished
	case m.Place != c.Place():
		return m, match.Stale
	case !view.MaySetUp(m):
		return m, command.Refuse("refusal.set-up-late", nil)
	}
	return m, nil
}

// openSetup shows a card with the game's own terms.
func openSetup(ctx context.Context, c *command.Call) error {
	m, err := command.Find(c, toSetUp)
	if err != nil {
		return err
	}
	if c.Can.NoMenus {
		c.Whisper(ctx, c.View.Say("setup.typed", nil))
		return nil
	}
	draft := view.Draft{Level: m.Guest().Level, Rule: m.Game.Rule(), Size: m.Game.Size(), Opponent: view.TheAI, Time: m.Timer.Control, Opening: m.Opening}
	if !c.Levels.Has(draft.Level) {
		draft.Level = c.Levels.Default
	}
	if m.Host == game.White {
		draft.Color = m.Host.String()
	}
	c.Whisper(ctx, setupCard(c, m, draft, view.NoField))
	return nil
}

func setupCard(c *command.Call, m match.Match, draft view.Draft, opened view.Field) chat.Message {
	return c.View.SetupCard(m, draft, view.SetupOptions{Levels: newgame.DifficultyOption(c.Levels).Choices(c.View), Can: c.Can, Opened: opened})
}

// editDraft opens one of a card's menus, or takes a pick from it.
func editDraft(ctx context.Context, c *command.Call) error {
	m, err := command.Find(c, toSetUp)
	if err != nil {
		return err
	}
	draft, field, ok := view.DraftOf(c.Pressed, c.Levels.Names())
	if ok && c.Pressed.Intent == view.SetField {
		choice := c.Choice
		if field == view.OpponentField {
			if choice, err = pickedOpponent(c); err != nil {
				return err
			}
		}
		draft, ok = draft.With(field, choice, c.Levels.Names())
		field = view.NoField
	}
	if !ok || !mayChallenge(c, m, draft.Opponent) {
		return match.Stale
	}
	c.Update(ctx, setupCard(c, m, draft, field))
	return nil
}

// pickedOpponent takes the bot itself, in a menu of people, for the AI.
func pickedOpponent(c *command.Call) (string, error) {
	switch {
	case c.Choice == c.User || c.Accounts[c.Choice] == chat.OtherBot:
		return "", command.Refuse("refusal.pick-another", nil)
	case c.Accounts[c.Choice] == chat.Self:
		return view.TheAI, nil
	default:
		return c.Choice, nil
	}
}

// mayChallenge reports whether a card for the match can have offered an opponent.
func mayChallenge(c *command.Call, m match.Match, opponent string) bool {
	return opponent == view.TheAI || opponent == view.Anyone && c.Can.Invite ||
		c.Can.SeatPeople && !m.Private && (opponent == view.Anyone || c.Can.PickPeople)
}

// startDraft replaces the untouched game with the card's. What the card does not show stays as it was.
func (s starter) startDraft(ctx context.Context, c *command.Call) error {
	return s.begin(ctx, c, true, func(tx storage.Tx) (match.Proposal, error) {
		m, err := toSetUp(c, tx)
		if err != nil {
			return match.Proposal{}, err
		}
		draft, _, ok := view.DraftOf(c.Pressed, c.Levels.Names())
		if !ok || !mayChallenge(c, m, draft.Opponent) {
			return match.Proposal{}, match.Stale
		}
		p, err := newgame.Terms(c, tx)
		if err != nil {
			return p, err
		}
		switch draft.Opponent {
		case view.TheAI:
			p.Guest = match.Player{Level: draft.Level}
		case view.Anyone:
			openToAnyone(c, &p)
		default:
			p.Guest = match.Player{User: draft.Opponent}
		}
		if draft.Time != (match.TimeControl{}) {
			p.Time, p.TimesAI = draft.Time, true
		}
		p.Color, p.Opening, p.Private = colors[draft.ChosenColor()], cmp.Or(draft.Opening, match.Free), m.Private
		p.Game, err = game.New(draft.Rule, draft.Size)
		if p.Opening.Check(p.Game) != nil { // as the card has said
			p.Opening = match.Free
		}
		return p, err
	})
}
