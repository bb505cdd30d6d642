package tournament

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

const (
	longestName = 60
	// mostInServer is how many tournaments a server may have going, and mostOfMember how many of those one who is no admin.
	mostInServer, mostOfMember = 10, 2
	// usualClock lets a tournament finish in an evening. A server's default comes before it only if an admin has set one.
	usualClock = "10+5"
)

func create(ctx context.Context, c *command.Call) error {
	if err := cmp.Or(checkPlace(c), c.CheckHourly(c.NewGames)); err != nil {
		return err
	}
	var t tournament
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		s, err := proposed(c, tx, now)
		if err = cmp.Or(err, checkRoom(c, tx)); err != nil {
			return err
		}
		if t.Activity, err = kind.Begin(tx, c.Place(), now, s); err != nil {
			return err
		}
		display := storage.Display{PadSize: c.Can.PadSize, Parent: cmp.Or(c.Parent, c.Channel), Language: cmp.Or(c.ServerLanguage, c.View.Language())}
		return errors.Join(tx.PutDisplay(t.Subject.Key(), display), kind.PutEntry(tx, t.Activity, c.User, struct{}{}), t.save(tx, now, now.Add(service.HeadStart)))
	})
	if err != nil {
		return err
	}
	c.NewGames.Spend(c.Owner().Member, 1, t.Created)
	if err := showCard(ctx, c, t); err != nil {
		return err
	}
	if _, isDelay := readDelay(strings.ToLower(c.Options["starts"])); !t.State.Next.IsZero() && !isDelay { // a delay does not depend on the zone, so it needs no confirming
		starts := t.State.Next
		c.Whisper(ctx, c.View.Say("tournament.read-as", text.Args{"Time": starts.Format(withZone), "When": view.Moment(starts)}))
	}
	return nil
}

// proposed reads the options of create.
func proposed(c *command.Call, tx storage.Tx, now time.Time) (state, error) {
	settings, err := newgame.AllowedSettings(c, tx)
	if err != nil {
		return state{}, err
	}
	chosen := newgame.ChosenTerms(c, settings)
	s := state{
		Name: cleanName(c.Options["name"]), Organiser: c.User, MayThread: c.Can.OpenThreads && c.Parent == "",
		Terms: map[string]string{
			"rule": chosen["rule"], "size": chosen["size"], "opening": chosen["opening"],
			"clock": cmp.Or(c.Options["clock"], settings.Defaults["clock"], usualClock),
		},
	}
	if utf8.RuneCountInString(s.Name) > longestName {
		return s, refuse("long-name", text.Args{"Max": longestName})
	}
	rounds, _ := strconv.Atoi(c.Options["rounds"])
	if s.Event, err = tourney.New(cmp.Or(tourney.Format(c.Options["format"]), tourney.Swiss), rounds); err != nil {
		return s, inWords(err)
	}
	if typed, given := c.Options["starts"]; given {
		s.Next, err = startTime(typed, now)
	} else {
		s.Lapses = now.Add(startWithin)
	}
	return s, cmp.Or(err, newgame.CheckOpening(s.Terms))
}

// cleanName puts a name on one line, without the characters that could reverse the direction of the text around it.
func cleanName(typed string) string {
	return strings.Join(strings.FieldsFunc(typed, func(r rune) bool {
		return unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Bidi_Control)
	}), " ")
}

// checkRoom refuses one tournament too many in the channel, in the server, or of the caller's.
func checkRoom(c *command.Call, tx storage.Tx) error {
	all, err := kind.InServer(tx, c.Place())
	going, own := 0, 0
	for _, a := range all {
		switch {
		case a.State.isOver():
			continue
		case a.Place == c.Place():
			return refuse("one-at-a-time", nil)
		case a.State.Organiser == c.User:
			own++
		}
		going++
	}
	switch {
	case going >= mostInServer:
		return refuse("server-full", text.Args{"Max": mostInServer})
	case own >= mostOfMember && !c.Admin:
		return refuse("own-full", text.Args{"Max": mostOfMember})
	default:
		return err
	}
}

// showCard answers with the card, or with the way to it if it belongs in another channel.
func showCard(ctx context.Context, c *command.Call, t tournament) error {
	var occasion delivery.Occasion
	if t.Place == c.Place() {
		occasion = delivery.Occasion{Reply: c.Reply, User: c.User, Can: c.Can, Language: c.ServerLanguage, FirstLanguage: c.View.Language()}
	} else {
		c.Whisper(ctx, c.View.Say("tournament.card-in", text.Args{"Channel": view.Channels(t.Place.Channel)}))
	}
	return c.Delivery.Show(ctx, t.Subject, occasion)
}
