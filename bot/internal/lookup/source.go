package lookup

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/storage"
)

// SourceOptions are those that FromOptions reads.
var SourceOptions = []command.Option{
	command.GameOption, command.MovesOption, {Name: "file", Kind: chat.FileOption}, newgame.RuleOption, newgame.SizeOption,
	{Name: "number", Kind: chat.IntegerOption, Min: 1, Max: record.MaxGames},
}

// Found is a game that has moves.
type Found struct {
	record.Record
	// Opening is that of a game which was played here.
	Opening match.Opening
	// Live is set if it is still being played here.
	Live bool
	// Private is set if only the caller may see it.
	Private bool
	// Remarks say how it was read, where that could surprise.
	Remarks chat.Text
}

var errEmpty = command.Refuse("refusal.empty-game", nil)

// FromControl returns the game of the match or the activity that the call's control names.
func FromControl(c *command.Call) (Found, error) {
	if c.Pressed.Subject.Kind.IsActivity() {
		played, err := command.Read(c, c.PressedGame)
		return Found{Record: record.Record{Game: played.Game}, Live: played.Live}, err
	}
	return stored(command.Read(c, c.Match))
}

// FromOptions returns the game of the option game, moves or file, or else the caller's last here.
func FromOptions(ctx context.Context, c *command.Call) (Found, error) {
	return fromOptions(ctx, c, false)
}

// WithVariations is FromOptions for a game whose Tree is wanted.
func WithVariations(ctx context.Context, c *command.Call) (Found, error) {
	return fromOptions(ctx, c, true)
}

func fromOptions(ctx context.Context, c *command.Call, variations bool) (Found, error) {
	given := slices.DeleteFunc([]string{"game", "moves", "file"}, func(name string) bool { return c.Options[name] == "" })
	switch {
	case len(given) > 1:
		return Found{}, command.Refuse("refusal.one-source", nil)
	case len(given) == 1 && given[0] != "game":
		return importGame(ctx, c, variations)
	case len(given) == 0 && c.Options["number"] != "": // an earlier upload is not kept, so there is no record to pick from
		return Found{}, command.Refuse("refusal.number-needs-record", nil)
	}
	found, err := stored(command.Find(c, namedOrLast))
	if cmp.Or(c.Options["number"], c.Options["rule"], c.Options["size"]) != "" {
		found.Remarks = c.View.Text("record.options-unused", nil)
	}
	return found, err
}

func stored(m match.Match, err error) (Found, error) {
	if err == nil && m.Game.Len() == 0 {
		err = errEmpty
	}
	return Found{Record: record.Record{Game: m.Game}, Opening: m.Opening, Live: m.Phase != match.Over, Private: m.Private}, err
}

func namedOrLast(c *command.Call, tx storage.Tx) (match.Match, error) {
	if c.Options["game"] != "" {
		return Visible(c, tx)
	}
	m, err := tx.Previous(c.Place(), c.User)
	if errors.Is(err, storage.ErrNotFound) {
		err = command.Refuse("refusal.no-finished-game", nil)
	}
	return m, err
}
