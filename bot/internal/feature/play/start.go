package play

import (
	"context"
	"errors"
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
				command.Choice("color", "color", view.Colors...), newgame.OpeningOption, newgame.ClockOption, command.MovesOption,
				privateOption, newgame.RatedOption,
			}},
			{Group: command.MainGroup, Name: "find", Needs: command.People, Run: find, Options: []command.Option{
				newgame.RuleOption, newgame.SizeOption, newgame.OpeningOption, newgame.ClockOption, newgame.RatedOption,
			}},
			s.inviteCommand(),
		},
		Controls: []command.Control{
			command.On(subject.None, s.playNow, view.Play),
			command.On(subject.None, s.playAlone, view.PlayAlone),
			command.On(subject.None, s.invite, view.Invite),
			command.On(subject.Match, openSetup, view.Setup),
			command.On(subject.Match, editDraft, view.SetField, view.OpenField),
			command.On(subject.Match, s.startDraft, view.StartDraft),
			command.On(subject.Match, s.rematch, view.Rematch),
			command.On(subject.Match, s.playAgain, view.PlayAgain),
		},
		InOneMessage: s.inOneMessage(),
		Began:        newgame.NoteLevel,
		Committed:    s.committed,
	}
}

// starter begins matches.
type starter struct {
	// challenges counts those that have not been accepted, from one person to another, in all channels.
	challenges *fair.Meter
}

func (s starter) start(ctx context.Context, c *command.Call) (err error) {
	if c.Invitation != "" {
		return join(ctx, c)
	}
	var from lookup.Found
	if c.Options["moves"] != "" {
		if from, err = lookup.FromOptions(ctx, c); err != nil {
			return err
		}
	}
	replace := c.MayReplace || len(c.Options) > 0
	err = s.begin(ctx, c, replace, func(tx storage.Tx) (match.Proposal, error) { return proposal(c, tx, from.Game) })
	if err == nil {
		c.Remark(ctx, text.Join("\n", from.Remarks, unusedOptions(c)))
	}
	return err
}

// playNow is start with no options, except that it brings back a game that is going.
func (s starter) playNow(ctx context.Context, c *command.Call) error {
	m, err := command.Read(c, c.Match)
	switch {
	case errors.Is(err, command.ErrNoGame):
		return s.start(ctx, c)
	case err != nil:
		return err
	}
	return c.Show(ctx, m, view.Look{})
}

// begin starts a match. With replace, that takes the place of an untouched game against the AI, which a refusal leaves as it was.
func (s starter) begin(ctx context.Context, c *command.Call, replace bool, terms func(storage.Tx) (match.Proposal, error)) error {
	var left newgame.Leftovers
	err := c.Change(ctx, func(tx storage.Tx, now time.Time) (m match.Match, err error) {
		p, err := terms(tx)
		if err == nil && replace {
			left, err = newgame.DropUntouched(c, tx, c.Place(), p.Place)
		}
		if err != nil {
			return m, err
		}
		if m, err = s.propose(c, tx, p, now); err != nil {
			return m, err
		}
		return m, left.HandTo(tx, m)
	})
	if err == nil {
		left.Delete(ctx, c)
	}
	return err
}

// proposal reads the options of start.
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
	err = keepPrivate(c, &p)
	return p, err
}

// unusedOptions says which of the options given mean nothing against this opponent.
func unusedOptions(c *command.Call) chat.Text {
	var remarks []chat.Text
	_, timed := match.TimeControlNamed(c.Options["clock"])
	for _, option := range []struct {
		name, remark string
		unused       bool
	}{
		{"clock", "private.no-clock", againstAI(c) && !timed},
		{"rated", "casual.not-with-ai", againstAI(c)},
		{"difficulty", "private.no-difficulty", !againstAI(c)},
	} {
		if option.unused && c.Options[option.name] != "" {
			remarks = append(remarks, c.View.Text(option.remark, nil))
		}
	}
	return text.Join("\n", remarks...)
}

func againstAI(c *command.Call) bool {
	opponent := c.Options["opponent"]
	return opponent == "" || c.Accounts[opponent] == chat.Self
}

// colors leaves a random one as game.None.
var colors = map[string]game.Color{"black": game.Black, "white": game.White}

// seatPlayers reads the options opponent and color.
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
		p.Color = colors[color]
	}
	return nil
}

// propose is newgame.Propose, and refuses a challenge that would pester its target.
func (s starter) propose(c *command.Call, tx storage.Tx, p match.Proposal, now time.Time) (match.Match, error) {
	m, err := newgame.Propose(c, tx, p, now)
	if err == nil && m.Phase == match.Challenged && s.challenges.Wait(challengeKey(m), now) > 0 {
		err = command.Refuse("refusal.too-many-challenges", text.Args{"Opponent": c.View.Player(p.Guest)})
	}
	return m, err
}

// committed closes a set-up card before the game that it has started is shown.
func (s starter) committed(ctx context.Context, c *command.Call, m match.Match) match.Match {
	s.count(c, m)
	if c.Pressed.Intent == view.StartDraft {
		c.Update(ctx, c.View.Say("done.setup", nil))
	}
	return m
}

// count notes a new match, and a new challenge. It forgives all challenges once one is accepted.
func (s starter) count(c *command.Call, m match.Match) {
	if m.Revision == 1 {
		c.NewGames.Spend(c.Owner().Member, 1, m.Updated)
	}
	switch {
	case m.Phase == match.Challenged && !m.IsOpen():
		s.challenges.Spend(challengeKey(m), 1, m.Updated)
	case m.Latest.Verb == match.Accept:
		s.challenges.Forgive(challengeKey(m))
	}
}

func challengeKey(m match.Match) string {
	return fair.OwnerAt(m.Place, m.Player(m.Host).User).Member + " " + m.Guest().User
}
