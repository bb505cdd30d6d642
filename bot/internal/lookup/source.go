package lookup

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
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
	Game game.Game
	// Live is set if it is still being played here.
	Live bool
	// Private is set if only the caller may see it.
	Private bool
	// Remarks say how it was read, where that could surprise.
	Remarks chat.Text
}

var errEmpty = command.Refuse("refusal.empty-game", nil)

// FromControl returns the game of the match that the call's control names.
func FromControl(c *command.Call) (Found, error) { return stored(command.Read(c, c.Match)) }

// FromOptions returns the game of the option game, moves or file, or else the caller's last here.
func FromOptions(ctx context.Context, c *command.Call) (Found, error) {
	given := slices.DeleteFunc([]string{"game", "moves", "file"}, func(name string) bool { return c.Options[name] == "" })
	switch {
	case len(given) > 1:
		return Found{}, command.Refuse("refusal.one-source", nil)
	case len(given) == 1 && given[0] != "game":
		return importGame(ctx, c)
	case len(given) == 0 && c.Options["number"] != "": // the file is not kept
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
	return Found{Game: m.Game, Live: m.Phase != match.Over, Private: m.Private}, err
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

// importGame reads the option moves or file. The rule and size are the caller's or the server's, unless the record has its own.
func importGame(ctx context.Context, c *command.Call) (Found, error) {
	settings, err := command.Read(c, func(tx storage.Tx) (storage.Settings, error) { return tx.Settings(c.Place()) })
	if err != nil {
		return Found{}, err
	}
	empty, err := newgame.EmptyBoard(newgame.ChosenTerms(c, settings))
	if err != nil {
		return Found{}, err
	}
	data := []byte(c.Options["moves"])
	if file, attached := c.Files["file"]; attached {
		if data, err = file.Read(ctx, record.MaxBytes); errors.Is(err, chat.ErrTooBig) {
			return Found{}, refuseRecord(c, &record.Error{Problem: record.TooLarge})
		} else if err != nil {
			c.Logger.Warn("a file was not downloaded", "channel", c.Channel, "error", err)
			return Found{}, command.Refuse("refusal.no-download", nil)
		}
	}
	var records []record.Record
	err = c.Work.Read(ctx, c.Owner(), func() (err error) {
		records, err = record.Read(data, record.Defaults{Rule: empty.Rule(), Size: empty.Size()})
		return err
	})
	if err != nil {
		return Found{}, refuseRecord(c, err)
	}
	return pickRecord(c, records)
}

func pickRecord(c *command.Call, records []record.Record) (found Found, _ error) {
	number, _ := strconv.Atoi(cmp.Or(c.Options["number"], "1"))
	args := text.Args{"Number": number, "Total": len(records)}
	if number > len(records) {
		return found, command.Refuse("refusal.no-such-record", args)
	}
	picked := records[number-1]
	if picked.Game.Len() == 0 {
		return found, errEmpty
	}
	found.Game, args["Point"] = picked.Game, picked.Foul
	remark := func(applies bool, key string) {
		if applies {
			found.Remarks = text.Join("\n", found.Remarks, c.View.Text(key, args))
		}
	}
	remark(len(records) > 1 && c.Options["number"] == "", "record.several")
	remark(picked.Contradicted, "record.contradicted")
	remark(picked.Foul != nil && picked.Game.Rule() == game.Renju, "record.foul")
	remark(picked.Foul != nil && picked.Game.Rule() == game.Omok, "record.foul-omok")
	return found, nil
}

func refuseRecord(c *command.Call, err error) error {
	fault, ok := errors.AsType[*record.Error](err)
	if !ok {
		return err
	}
	args := text.Args{
		"Game": fault.Game, "Move": fault.Move, "Typed": text.Excerpt(fault.Text),
		"KB": record.MaxBytes >> 10, "Games": record.MaxGames, "Depth": record.MaxDepth, "Min": game.MinSize, "Max": game.MaxSize,
	}
	key := "record." + string(fault.Problem)
	if fault.Game <= 1 {
		return command.Refuse(key, args)
	}
	args["Problem"] = c.View.Text(key, args)
	return command.Refuse("record.at-game", args)
}
