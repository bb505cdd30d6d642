package newgame

import (
	"errors"
	"maps"
	"strconv"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// FitOpening makes some terms' opening suit their rule and size, by changing only what was not given.
func FitOpening(terms, given map[string]string) {
	var rule game.Rule
	opening := match.Opening(terms["opening"])
	size, err := strconv.Atoi(terms["size"])
	wrongRule := rule.UnmarshalText([]byte(terms["rule"])) == nil && !opening.Allows(rule)
	tooSmall := err == nil && size < opening.MinSize()
	if given["opening"] == "" && (wrongRule || tooSmall) {
		terms["opening"] = string(match.Free)
		return
	}
	if wrongRule && given["rule"] == "" {
		terms["rule"] = game.Renju.String()
	}
	if tooSmall && given["size"] == "" {
		terms["size"] = strconv.Itoa(game.DefaultSize)
	}
}

// CheckOpening refuses terms whose opening does not suit their rule or size.
func CheckOpening(terms map[string]string) error {
	empty, err := EmptyBoard(terms)
	if err != nil {
		return err
	}
	opening := match.Opening(terms["opening"])
	if refusal, ok := errors.AsType[match.Refusal](opening.Check(empty)); ok {
		return command.Refuse("refusal."+string(refusal), text.Args{"Opening": string(opening), "Size": opening.MinSize()})
	}
	return nil
}

// FitDefaults is FitOpening and CheckOpening for a server's defaults, to which some were just given.
func FitDefaults(levels command.Levels, settings storage.Settings, given map[string]string) error {
	terms := Defaults(levels, settings)
	before := maps.Clone(terms)
	FitOpening(terms, given)
	for name, value := range terms {
		if value != before[name] {
			settings.Defaults[name] = value
		}
	}
	return CheckOpening(terms)
}
