// Package open is the feature that hands out the links to a game's board page.
package open

import (
	"context"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/pass"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// New returns the feature.
func New() command.Feature {
	return command.Feature{Controls: []command.Control{command.On(subject.Match, open, view.OpenPage)}}
}

func open(ctx context.Context, c *command.Call) error {
	id := c.Pressed.Subject.Key()
	switch {
	case c.Passes.URL == "":
		return command.Refuse("open.off", nil)
	case !c.Can.Whisper && c.PrivateChannel == "":
		return command.Refuse("open.no-secret", nil)
	case !c.Can.Whisper:
		c.Whisper(ctx, c.View.LinksInPrivate(id))
		return nil
	}
	links, err := linksFor(ctx, c, id)
	if errors.Is(err, storage.ErrNotFound) || errors.Is(err, chat.ErrNoPage) { // one refusal for both, so that nobody can probe for games by number
		return command.Refuse("open.not-yours", nil)
	}
	if err != nil {
		return err
	}
	c.Whisper(ctx, c.View.Links(id, links))
	return nil
}

func linksFor(ctx context.Context, c *command.Call, id match.ID) (view.PageLinks, error) {
	links, viewer := view.PageLinks{SeatLife: pass.LinkLife}, chat.Viewer{Game: id, Platform: c.Platform, User: c.User}
	m, err := command.Read(c, func(tx storage.Tx) (match.Match, error) { return tx.Match(id) })
	if err != nil {
		return links, err
	}
	seated := pass.IsSeated(m, viewer)
	var watchers chat.Pass
	switch {
	case seated && pass.IsSecret(m):
	case seated || m.Place.SharesServer(c.Place()):
		watchers, err = c.Passes.Issue(chat.Viewer{Game: id})
	default: // anyone can write the link that leads to the private chat
		watchers, err = c.Passes.IssueToBystander(ctx, viewer, "")
	}
	links.Watchers = watchers.URL
	if err != nil || !seated {
		return links, err
	}
	if c.Message == "" { // they came by such a link, and have no Open button here
		links.Page = c.Passes.PageOf(m)
	}
	err = c.Commit(func(tx storage.Tx, now time.Time) (err error) {
		links.Seat, err = c.Passes.Link(tx, viewer, now)
		return err
	})
	return links, err
}
