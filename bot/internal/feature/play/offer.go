package play

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/typed"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// offerLife keeps an old message from seating someone who has long left.
	offerLife = 24 * time.Hour
	// maxOfferWords is enough for every term with its name.
	maxOfferWords = 14
)

// offerOptions are an offer's terms.
var offerOptions = []command.Option{
	newgame.RuleOption, newgame.SizeOption, command.Choice("color", "color", view.Colors...), newgame.OpeningOption, newgame.ClockOption,
}

// offerLanguage is the offer's, which its board keeps.
var offerLanguage = command.Option{Name: "language", Values: text.Languages()}

// Offers returns the games that the caller can send into a chat: one for each rule, unless their words name one. It stores nothing.
func Offers(c *command.Call, words string) (offers []chat.Offer, err error) {
	chosen, unread := readTerms(c, words)
	rules := newgame.RuleOption.Values
	if rule := chosen["rule"]; rule != "" {
		rules = []string{rule}
	}
	rules, unfit := fitOffers(c, rules, chosen)
	for _, rule := range rules {
		// The friend is there when the game begins and the sender may not be, so the friend moves first.
		c.Options = map[string]string{"rule": rule, "color": "white"}
		maps.Copy(c.Options, chosen)
		offer, err := command.Find(c, newOffer)
		if err != nil {
			return nil, err
		}
		offer.Description = unfit + offer.Description
		switch {
		case unread == "":
		case strings.HasPrefix(rule, strings.ToLower(unread)): // it is still being typed
			offers = slices.Insert(offers, 0, offer)
			continue
		default:
			offer.Description = c.View.String("inline.unread", text.Args{"Word": text.Excerpt(unread)}) + "\n" + offer.Description
		}
		offers = append(offers, offer)
	}
	return offers, nil
}

// fitOffers returns those of some rules that allow the chosen opening. If that cannot be played at all, it takes
// it out of the terms and returns a line that says so, since an inline query has no other way to be refused.
func fitOffers(c *command.Call, rules []string, chosen map[string]string) (fitting []string, why string) {
	opening := match.Opening(chosen["opening"])
	fitting = slices.DeleteFunc(slices.Clone(rules), func(name string) bool {
		var rule game.Rule
		return rule.UnmarshalText([]byte(name)) == nil && !opening.Allows(rule)
	})
	key := "setup.opening-needs-renju"
	if size, err := strconv.Atoi(chosen["size"]); err == nil && size < opening.MinSize() {
		key = "setup.opening-needs-room"
	} else if len(fitting) > 0 {
		return fitting, ""
	}
	chosen["opening"] = string(match.Free)
	return rules, c.View.String(key, text.Args{"Opening": c.View.String("opening."+string(opening), nil), "Size": opening.MinSize()}) + "\n"
}

// readTerms reads as many of the first words as it can, and returns the one at which it had to stop.
func readTerms(c *command.Call, line string) (terms map[string]string, unread string) {
	commands := c.Table.Describe(c.View)
	start := commands[slices.IndexFunc(commands, func(c chat.Command) bool { return c.Name == "start" })]
	start.Options = slices.DeleteFunc(slices.Clone(start.Options), func(o chat.Option) bool {
		return o.Name != newgame.RatedOption.Name && !slices.ContainsFunc(offerOptions, func(term command.Option) bool { return term.Name == o.Name })
	})
	words := strings.Fields(line)
	for n := min(len(words), maxOfferWords); ; n-- {
		terms, complaint := typed.Reader{Printer: c.View.Printer}.Options(start, strings.Join(words[:n], " "))
		if complaint == nil {
			return terms, append(words, "")[n]
		}
	}
}

func newOffer(c *command.Call, tx storage.Tx) (chat.Offer, error) {
	p, err := newgame.Terms(c, tx)
	if err != nil {
		return chat.Offer{}, err
	}
	now := c.Clock.Now()
	p.Place.Server, p.Guest, p.Color = "unknown", match.Player{}, colors[c.Options["color"]] // an inline query does not say which chat it is for
	m, err := match.New(p, now)
	settings, unread := tx.Settings(c.Place())
	if err := errors.Join(err, unread); err != nil {
		return chat.Offer{}, err
	}
	lapses := now.Add(offerLife).Round(time.Minute)
	terms := newgame.ChosenTerms(c, settings)
	terms[offerLanguage.Name] = c.View.Language()
	return c.View.Offer(m, p.Color != game.None, lapses, encodeOffer(terms, lapses)), nil
}

// takeOffer begins an offer's game. The transaction that does so marks the message, so of two taps at once only one can.
func takeOffer(ctx context.Context, c *command.Call) error {
	terms, lapses, ok := decodeOffer(c.Pressed.Arg)
	if !ok || c.Sender == "" {
		return match.Stale
	}
	c.Options = terms
	err := c.Change(ctx, func(tx storage.Tx, now time.Time) (m match.Match, err error) {
		sent := lapses.Add(-offerLife - time.Minute/2) // at the earliest, since lapses is rounded
		forgotten, unread := tx.MayBeForgotten(c.Platform, c.Sender, sent)
		switch held, err := tx.Held(c.Place()); {
		case err != nil || unread != nil:
			return m, errors.Join(err, unread)
		case held != 0:
			return m, match.Taken
		case !now.Before(lapses) || forgotten:
			return m, command.Refuse("inline.lapsed", nil)
		case c.Sender == c.User:
			return m, match.OwnOpponent
		}
		if m, err = proposeFromSender(c, tx, now); err != nil {
			return m, err
		}
		if m, err = m.Apply(match.Action{Verb: match.Accept, By: c.Player()}, now); err != nil {
			return m, err
		}
		board := storage.Post{Channel: c.Channel, Message: c.Message}
		return m, c.TakeMessage(tx, m, storage.Display{
			Board: board, PadSize: c.Can.PadSize, AttachByURL: c.Can.AttachByURL, Language: terms[offerLanguage.Name],
		})
	})
	if err == nil {
		c.NewGames.Spend(c.Owner().Member, 1, c.Clock.Now())
	}
	if errors.Is(err, match.Taken) { // the offer may still be what the message shows
		c.LogFailure(mendMessage(ctx, c, err))
	}
	return err
}

// proposeFromSender returns the open challenge that an offer stands for, if both players have room for it.
func proposeFromSender(c *command.Call, tx storage.Tx, now time.Time) (match.Match, error) {
	p, err := newgame.Terms(c, tx)
	if err != nil {
		return match.Match{}, err
	}
	sendersGames, err := tx.Playing(c.Place(), c.Sender)
	if err != nil {
		return match.Match{}, err
	}
	if most := c.MostGames.Player; most > 0 && len(sendersGames) >= most {
		return match.Match{}, command.Refuse("inline.sender-full", text.Args{"Max": most})
	}
	p.Host, p.Guest, p.Color = match.Player{User: c.Sender}, match.Player{}, colors[c.Options["color"]]
	return newgame.Propose(c, tx, p, now)
}
