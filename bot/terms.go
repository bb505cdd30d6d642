package bot

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

var clocks = map[string]time.Duration{
	"1m": time.Minute, "5m": 5 * time.Minute, "1h": time.Hour, "1d": 24 * time.Hour, "3d": 3 * 24 * time.Hour, "7d": 7 * 24 * time.Hour,
}

func clockNames() []string {
	return slices.SortedFunc(maps.Keys(clocks), func(a, b string) int { return cmp.Compare(clocks[a], clocks[b]) })
}

// termNames are the options of a new game for which a server can set its own default.
var termNames = []string{"difficulty", "rule", "size", "opening", "clock"}

// defaults returns the value of each of termNames in a server.
func (b *Bot) defaults(settings storage.Settings) map[string]string {
	values := map[string]string{
		"difficulty": b.options.DefaultLevel, "rule": game.Freestyle.String(), "size": strconv.Itoa(game.DefaultSize),
		"opening": string(match.Free), "clock": "3d",
	}
	maps.Copy(values, settings.Defaults)
	if _, ok := b.options.Levels[values["difficulty"]]; !ok {
		values["difficulty"] = b.options.DefaultLevel
	}
	return values
}

// allowedSettings returns the server's settings, if they let a game start in this channel.
func (c *call) allowedSettings(tx storage.Tx) (storage.Settings, error) {
	settings, err := tx.Settings(c.place())
	if allowed := settings.Channels; len(allowed) > 0 && !slices.Contains(allowed, c.Channel) && !slices.Contains(allowed, c.Parent) {
		return settings, refusal{"refusal.wrong-channel", text.Args{"Channels": view.Channels(allowed...)}}
	}
	return settings, err
}

// terms makes a proposal of the command's options and the server's defaults, with
// the AI as its guest and a random color.
func (c *call) terms(tx storage.Tx) (match.Proposal, error) {
	settings, err := c.allowedSettings(tx)
	if err != nil {
		return match.Proposal{}, err
	}
	values := c.chosenTerms(settings)
	p := match.Proposal{
		Place: c.place(), Host: c.player(), Guest: match.Player{Level: values["difficulty"]},
		Opening: match.Opening(values["opening"]), Clock: clocks[values["clock"]],
	}
	p.Game, err = emptyBoard(values)
	return p, err
}

// chosenTerms returns the value of each of termNames: the command's, or else the server's.
func (c *call) chosenTerms(settings storage.Settings) map[string]string {
	values := c.defaults(settings)
	maps.Copy(values, c.Options)
	return values
}

func emptyBoard(terms map[string]string) (game.Game, error) {
	var rule game.Rule
	size, err := strconv.Atoi(terms["size"])
	if err := errors.Join(err, rule.UnmarshalText([]byte(terms["rule"]))); err != nil {
		return game.Game{}, err
	}
	return game.New(rule, size)
}
