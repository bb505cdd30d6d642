// Package live is the feature that lists the games going on in a server, for people who want to watch.
package live

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/pass"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// mostRead bounds the work in a server whose host has set no limit on its games.
	mostRead = 2000
	// quietAfter is how long a game goes without news before it is listed behind the others.
	quietAfter = 15 * time.Minute
)

// New returns the feature.
func New() command.Feature {
	return command.Feature{
		Commands: []command.Command{{Group: command.ClubGroup, Name: "live", Run: list}},
		Controls: []command.Control{command.On(subject.None, list, view.LivePage)},
	}
}

func list(ctx context.Context, c *command.Call) error {
	if c.Place().IsPrivate() {
		return command.Refuse("live.needs-server", nil)
	}
	var shown view.LiveGames
	err := c.Work.Read(ctx, c.Owner(), func() (err error) {
		shown, err = command.Find(c, readPage)
		return err
	})
	if err != nil {
		return err
	}
	for i := range shown.Games {
		if err := offerPage(c, &shown.Games[i]); err != nil {
			return err
		}
	}
	c.TurnPage(ctx, c.View.Live(shown))
	return nil
}

func readPage(c *command.Call, tx storage.Tx) (view.LiveGames, error) {
	all, err := tx.LiveInServer(c.Place(), mostRead)
	if err != nil {
		return view.LiveGames{}, err
	}
	// The caller's own private game is left out too, since a whisper may become public.
	all = slices.DeleteFunc(all, func(m match.Match) bool { return m.Phase != match.Playing || pass.IsSecret(m) })
	now := c.Clock.Now()
	slices.SortFunc(all, func(a, b match.Match) int { return cmp.Or(order(a, now)-order(b, now), cmp.Compare(b.ID, a.ID)) })

	page, err := view.PageAt(c.Pressed.Arg, len(all), view.GamesPerPage)
	if err != nil {
		return view.LiveGames{}, err
	}
	listed, err := lookup.WithBoards(tx, all[page.From:page.To])
	shown := view.LiveGames{Page: page}
	for _, l := range listed {
		shown.Games = append(shown.Games, view.LiveGame{Listed: l, Quiet: isQuiet(l.Match, now)})
	}
	votes, unread := c.LiveActivityGames(tx)
	for _, vote := range votes {
		if vote.Place.SharesServer(c.Place()) && !slices.Contains(shown.Votes, vote.Place.Channel) {
			shown.Votes = append(shown.Votes, vote.Place.Channel)
		}
	}
	return shown, errors.Join(err, unread)
}

func isQuiet(m match.Match, now time.Time) bool { return now.Sub(m.Updated) > quietAfter }

// order puts first what is best to watch. It is coarse, so that games seldom change pages while someone turns them.
func order(m match.Match, now time.Time) (group int) {
	if isQuiet(m, now) {
		group += 2
	}
	if m.Kind() != match.BetweenPeople {
		group++
	}
	return group
}

// offerPage adds the way to a game's board page, if it has one and the caller may have it.
func offerPage(c *command.Call, g *view.LiveGame) error {
	switch page := c.Passes.PageOf(g.Match); {
	case page == nil:
	case !c.Can.Whisper: // others may see the list, so it gets the board's own button, which checks who presses it
		g.Page = page
	case surelySees(c, g.Listed):
		watchers, err := c.Passes.Issue(chat.Viewer{Game: g.Match.ID})
		if err != nil && !errors.Is(err, chat.ErrNoPage) { // the game may just have been deleted
			return err
		}
		g.Watchers = watchers.URL
	}
	return nil
}

// surelySees reports whether the caller is known to see a game's board. A platform does not say which other
// channels they may read. For a game there they follow the link to the board, which the platform guards.
func surelySees(c *command.Call, g view.Listed) bool {
	inSight := func(channel string) bool { return channel != "" && (channel == c.Channel || channel == c.Parent) }
	return inSight(g.Match.Place.Channel) || g.Display.PublicThread && inSight(g.Display.Parent) || g.Match.Side(c.Player()) != game.None
}
