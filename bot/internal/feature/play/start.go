package play

import (
	"context"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// A challenge pings its target, so withdrawing and repeating one is a way to pester.
const (
	challengeBurst    = 3
	challengeInterval = 10 * time.Minute
)

// Starting returns the part of the feature in which games begin.
func Starting(levels command.Levels) command.Feature {
	s := starter{fair.NewMeter(challengeBurst, challengeBurst*challengeInterval)}
	return command.Feature{
		Commands: []command.Command{
			{Group: command.MainGroup, Name: "start", Run: s.start, Options: []command.Option{
				{Name: "opponent", Kind: chat.UserOption}, newgame.DifficultyOption(levels), newgame.RuleOption, newgame.SizeOption,
				command.Choice("color", "color", "black", "white", "random"), newgame.OpeningOption, newgame.ClockOption, command.MovesOption,
				privateOption,
			}},
			{Group: command.MainGroup, Name: "find", Needs: command.People, Run: find, Options: []command.Option{
				newgame.RuleOption, newgame.SizeOption, newgame.OpeningOption, newgame.ClockOption,
			}},
		},
		Controls:  []command.Control{command.On(subject.Match, s.rematch, view.Rematch)},
		Committed: s.count,
	}
}

// starter begins matches.
type starter struct {
	// challenges counts those that have not been accepted, from one person to another, in all channels.
	challenges *fair.Meter
}

func (s starter) start(ctx context.Context, c *command.Call) (err error) {
	var from lookup.Found
	if c.Options["moves"] != "" {
		if from, err = lookup.FromOptions(ctx, c); err != nil {
			return err
		}
	}
	err = c.Change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		p, err := proposal(c, tx, from.Game)
		if err != nil {
			return match.Match{}, err
		}
		return s.propose(c, tx, p, now)
	})
	if err == nil {
		c.Remark(ctx, text.Join("\n", from.Remarks, unusedOptions(c)))
	}
	return err
}

// proposal reads the options of start, and makes room for the game.
func proposal(c *command.Call, tx storage.Tx, position game.Game) (match.Proposal, error) {
	p, err := newgame.Terms(c, tx)
	if err != nil {
		return p, err
	}
	if err := seatPlayers(c, &p); err != nil {
		return p, err
	}
	if position.Len() > 0 {
		if err := newgame.SetPosition(c, tx, &p, position); err != nil {
			return p, err
		}
	}
	if err := keepPrivate(c, &p); err != nil {
		return p, err
	}
	return p, newgame.DropUntouched(c, tx)
}

// unusedOptions says which of the options given mean nothing against this opponent.
func unusedOptions(c *command.Call) chat.Text {
	switch {
	case againstAI(c) && c.Options["clock"] != "":
		return c.View.Text("private.no-clock", nil)
	case !againstAI(c) && c.Options["difficulty"] != "":
		return c.View.Text("private.no-difficulty", nil)
	default:
		return nil
	}
}

func againstAI(c *command.Call) bool {
	opponent := c.Options["opponent"]
	return opponent == "" || c.Accounts[opponent] == chat.Self
}

// seatPlayers reads the options opponent and color. A random color is left as game.None.
func seatPlayers(c *command.Call, p *match.Proposal) error {
	switch opponent := c.Options["opponent"]; {
	case againstAI(c):
		p.Color = game.Black
	case c.Accounts[opponent] == chat.OtherBot:
		return command.Refuse("refusal.bot-opponent", nil)
	default:
		p.Guest = match.Player{User: opponent}
	}
	if color, ok := c.Options["color"]; ok {
		p.Color = map[string]game.Color{"black": game.Black, "white": game.White}[color]
	}
	return nil
}

// rematch proposes the game again, or accepts if the opponent already has.
func (s starter) rematch(ctx context.Context, c *command.Call) error {
	var finished match.Match
	err := change(ctx, c, func(tx storage.Tx, m match.Match, now time.Time) (match.Match, error) {
		finished = m
		proposal, err := finished.Rematch(c.Player())
		if err != nil {
			return finished, err
		}
		if _, err := newgame.AllowedSettings(c, tx); err != nil {
			return finished, err
		}
		theirs, err := tx.Current(c.Place(), proposal.Guest.User)
		if err == nil && theirs.Phase == match.Challenged && theirs.RematchOf == finished.ID {
			return accept(c, tx, theirs, 0, now)
		}
		return s.propose(c, tx, proposal, now)
	})
	if err == nil && finished.BeganFromPosition() {
		c.Whisper(ctx, c.View.Say("private.empty-rematch", nil))
	}
	return err
}

// propose is newgame.Propose, and refuses a challenge that would pester its target.
func (s starter) propose(c *command.Call, tx storage.Tx, p match.Proposal, now time.Time) (match.Match, error) {
	m, err := newgame.Propose(c, tx, p, now)
	if err == nil && m.Phase == match.Challenged && s.challenges.Wait(challengeKey(m), now) > 0 {
		err = command.Refuse("refusal.too-many-challenges", text.Args{"Opponent": c.View.Player(p.Guest)})
	}
	return m, err
}

// count notes a new match, and a new challenge. It forgives all challenges once one is accepted.
func (s starter) count(_ context.Context, c *command.Call, m match.Match) match.Match {
	if m.Revision == 1 {
		c.NewGames.Spend(c.Owner().Member, 1, m.Updated)
	}
	switch {
	case m.Phase == match.Challenged && !m.IsOpen():
		s.challenges.Spend(challengeKey(m), 1, m.Updated)
	case m.Latest.Verb == match.Accept:
		s.challenges.Forgive(challengeKey(m))
	}
	return m
}

func challengeKey(m match.Match) string {
	return fair.OwnerAt(m.Place, m.Player(m.Host).User).Member + " " + m.Guest().User
}
