package play

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func (s starter) inviteCommand() command.Command {
	return command.Command{Group: command.MainGroup, Name: string(view.Invite), Only: "telegram", Run: s.invite, Options: []command.Option{
		newgame.RuleOption, newgame.SizeOption, inviteColorOption(), newgame.OpeningOption, newgame.ClockOption, newgame.RatedOption,
	}}
}

func inviteColorOption() command.Option {
	option := command.Choice("color", "color", view.Colors...)
	option.About = "invite-color"
	return option
}

// invite makes a challenge link.
func (s starter) invite(ctx context.Context, c *command.Call) error {
	switch {
	case !c.Can.Invite && c.PrivateChannel != "":
		c.Whisper(ctx, c.View.InviteElsewhere())
		return nil
	case !c.Can.Invite:
		return command.Refuse("refusal.unknown-command", nil)
	}
	return s.begin(ctx, c, true, func(tx storage.Tx) (match.Proposal, error) {
		p, err := newgame.Terms(c, tx)
		p.Color = colors[c.Options["color"]]
		openToAnyone(c, &p)
		return p, err
	})
}

// openToAnyone leaves the guest's seat free: for whoever is in the place, or where nobody is, for whoever gets the link.
func openToAnyone(c *command.Call, p *match.Proposal) {
	p.Guest = match.Player{}
	if c.Can.Invite {
		p.Link = &match.Link{Secret: rand.Text(), HostChat: c.Channel}
	}
}

// errOwnLink means that a link leads to a live match which the caller is in already.
var errOwnLink = errors.New("the link is the caller's own")

// join seats the caller in the match of the link that they have followed. If two follow it at once, the later transaction finds the seat taken.
func join(ctx context.Context, c *command.Call) error {
	if !c.Can.Invite {
		return command.Refuse("refusal.link-here", nil)
	}
	var linked match.Match
	var left newgame.Leftovers
	err := c.Change(ctx, func(tx storage.Tx, now time.Time) (m match.Match, err error) {
		if linked, err = followLink(c, tx, now); err != nil {
			return m, err
		}
		if m, err = linked.Join(c.Player(), c.Channel, now); err != nil {
			return m, err
		}
		if left, err = newgame.DropUntouched(c, tx, c.Place()); err != nil {
			return m, err
		}
		return m, cmp.Or(newgame.CheckOwnRoom(c, tx), c.StartOwnBoard(tx, m))
	})
	switch {
	case err == nil:
		left.Delete(ctx, c)
	case errors.Is(err, errOwnLink):
		if linked.IsOpen() {
			c.Whisper(ctx, c.View.Say("refusal.link-own", nil))
		}
		return c.Show(ctx, linked, view.Look{})
	}
	return err
}

// followLink returns the match of the call's link. Only someone who has the secret learns anything about it.
func followLink(c *command.Call, tx storage.Tx, now time.Time) (match.Match, error) {
	id, secret := view.ReadInvitation(c.Invitation)
	m, err := tx.Match(id)
	switch {
	case errors.Is(err, storage.ErrNotFound), err == nil && (m.Place.Platform != c.Platform || !m.HasSecret(secret)):
		return m, refuseLink("refusal.link-bad")
	case err != nil:
		return m, err
	case m.Outcome.Reason == match.Withdrawn:
		return m, refuseLink("refusal.link-withdrawn")
	case m.Outcome.Reason == match.Expired, m.IsOpen() && !now.Before(m.Deadline):
		return m, refuseLink("refusal.link-expired")
	case m.Side(c.Player()) != game.None:
		return m, errOwnLink
	case !m.IsOpen():
		return m, refuseLink("refusal.link-used")
	default:
		return m, nil
	}
}

// refuseLink adds the button that makes a new link, since a dead one may be a newcomer's first contact with the bot.
func refuseLink(key string) error { return command.Refusal{Key: key, OffersInvite: true} }

// proposedRematch returns the rematch, if any, that the opponent has proposed to the caller.
func proposedRematch(c *command.Call, tx storage.Tx, finished match.Match, opponent match.Player) (_ match.Match, found bool, _ error) {
	if !finished.ByLink() {
		theirs, err := tx.Current(c.Place(), opponent.User)
		return theirs, err == nil && theirs.Phase == match.Challenged && theirs.RematchOf == finished.ID, nil
	}
	live, err := tx.Playing(c.Place(), c.User)
	i := slices.IndexFunc(live, func(m match.Match) bool { return m.RematchOf == finished.ID })
	switch {
	case err != nil || i < 0:
		return match.Match{}, false, err
	case live[i].Phase != match.Challenged || live[i].Guest() != c.Player(): // a match by link takes no seat, so nothing else would refuse a second rematch
		return live[i], false, command.Refuse("refusal.rematch-exists", nil)
	default:
		return live[i], true, nil
	}
}

// showBoard brings back the board of one of the caller's games.
func showBoard(ctx context.Context, c *command.Call) error {
	m, err := command.Read(c, c.Match)
	if err != nil {
		return err
	}
	if m.Side(c.Player()) == game.None {
		return match.Onlooker
	}
	return c.Show(ctx, m, view.Look{})
}
