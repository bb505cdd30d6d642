// Package newgame turns a request into a new match, for every feature that starts one.
package newgame

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

var clocks = map[string]time.Duration{
	"1m": time.Minute, "5m": 5 * time.Minute, "1h": time.Hour, "1d": 24 * time.Hour, "3d": 3 * 24 * time.Hour, "7d": 7 * 24 * time.Hour,
}

// clockNames lists the clocks for a move, and then those for the whole game.
func clockNames() []string {
	names := slices.SortedFunc(maps.Keys(clocks), func(a, b string) int { return cmp.Compare(clocks[a], clocks[b]) })
	for _, control := range match.TimeControls() {
		names = append(names, control.String())
	}
	return names
}

// The options of a new game, besides its level.
var (
	RuleOption    = command.Choice("rule", "rule", game.Rules()...)
	SizeOption    = command.Option{Name: "size", Kind: chat.IntegerOption, Min: game.MinSize, Max: game.MaxSize}
	OpeningOption = command.Choice("opening", "opening", match.Openings()...)
	ClockOption   = command.Choice("clock", "clock", clockNames()...)
	RatedOption   = command.Option{Name: "rated", Kind: chat.BooleanOption}
)

// DifficultyOption returns the option that names a level.
func DifficultyOption(levels command.Levels) command.Option {
	return levels.Option("difficulty", levels.Names())
}

// TermNames are the options of a new game for which a server can set its own default.
var TermNames = []string{"difficulty", "rule", "size", "opening", "clock"}

// Defaults returns the value of each of TermNames in a server.
func Defaults(levels command.Levels, settings storage.Settings) map[string]string {
	values := map[string]string{
		"rule": game.Freestyle.String(), "size": strconv.Itoa(game.DefaultSize), "opening": string(match.Free), "clock": "3d",
	}
	maps.Copy(values, settings.Defaults)
	values["difficulty"], _ = SetLevel(levels, settings)
	return values
}

// AllowedSettings returns the server's settings, if they let a game start in this channel.
func AllowedSettings(c *command.Call, tx storage.Tx) (storage.Settings, error) {
	settings, err := tx.Settings(c.Place())
	if allowed := settings.Channels; len(allowed) > 0 && !slices.Contains(allowed, c.Channel) && !slices.Contains(allowed, c.Parent) {
		return settings, command.Refuse("refusal.wrong-channel", text.Args{"Channels": view.Channels(allowed...)})
	}
	return settings, err
}

// Terms makes a proposal of the command's options and the server's defaults, with
// the AI as its guest and a random color.
func Terms(c *command.Call, tx storage.Tx) (match.Proposal, error) {
	settings, err := AllowedSettings(c, tx)
	if err != nil {
		return match.Proposal{}, err
	}
	level, err := chosenLevel(c, tx, settings)
	if err != nil {
		return match.Proposal{}, err
	}
	values := ChosenTerms(c, settings)
	if err := CheckOpening(values); err != nil {
		return match.Proposal{}, err
	}
	p, err := OnTerms(values)
	p.Place, p.Host, p.Guest = c.Place(), c.Player(), match.Player{Level: level}
	p.TimesAI = c.Options["clock"] != "" // a server's default is for games between members
	return p, err
}

// OnTerms returns a proposal that has some terms, and no place or players yet.
func OnTerms(values map[string]string) (p match.Proposal, err error) {
	p = match.Proposal{Opening: match.Opening(values["opening"]), Clock: clocks[values["clock"]], Casual: values[RatedOption.Name] == "false"}
	p.Time, _ = match.TimeControlNamed(values["clock"])
	p.Game, err = EmptyBoard(values)
	return p, err
}

// ChosenTerms returns the value of each of TermNames: the command's, or else the server's.
func ChosenTerms(c *command.Call, settings storage.Settings) map[string]string {
	values := Defaults(c.Levels, settings)
	maps.Copy(values, c.Options)
	FitOpening(values, c.Options)
	return values
}

// EmptyBoard returns a game with the rule and size of some terms.
func EmptyBoard(terms map[string]string) (game.Game, error) {
	var rule game.Rule
	size, err := strconv.Atoi(terms["size"])
	if err := errors.Join(err, rule.UnmarshalText([]byte(terms["rule"]))); err != nil {
		return game.Game{}, err
	}
	return game.New(rule, size)
}
