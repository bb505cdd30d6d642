package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/storage"
)

func (c *call) export(ctx context.Context) error {
	m, err := read(c, func(tx storage.Tx) (match.Match, error) {
		if _, named := c.Options["game"]; named {
			return c.visibleGame(tx)
		}
		m, err := tx.Current(c.place(), c.User)
		if errors.Is(err, storage.ErrNotFound) || err == nil && !m.Started() {
			return tx.Previous(c.place(), c.User)
		}
		return m, err
	})
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return errNoGame
	case err != nil:
		return err
	case m.Game.Len() == 0:
		return refusal{key: "refusal.empty-game"}
	}
	format := record.Format(cmp.Or(c.Options["format"], string(record.Moves)))
	return c.draw(ctx, c.reply.Whisper, func(options view.BoardOptions) (chat.Message, error) {
		return c.view.Export(m, format, options.TextOnly), nil
	})
}

// visibleGame returns the game that the option names, unless it may be in a channel that the caller cannot see.
func (c *call) visibleGame(tx storage.Tx) (match.Match, error) {
	m, err := c.numbered(tx)
	if err == nil && m.Place != c.place() && !slices.Contains(m.Users(), c.User) {
		err = refusal{key: "refusal.game-elsewhere"}
	}
	return m, err
}

// askedFor is the game that a request is about.
type askedFor struct {
	game game.Game
	// live is set if it is still being played here.
	live bool
	// remarks say how a record was read, where that could surprise.
	remarks chat.Text
}

// askedGame returns the game of a control, of the option game, moves or file, or else the caller's last here.
func (c *call) askedGame(ctx context.Context) (asked askedFor, err error) {
	given := slices.DeleteFunc([]string{"game", "moves", "file"}, func(name string) bool { return c.Options[name] == "" })
	switch {
	case len(given) > 1:
		return asked, refusal{key: "refusal.one-source"}
	case len(given) == 1 && given[0] != "game":
		asked, err = c.importGame(ctx)
	case len(given) == 0 && c.Options["number"] != "": // the file is not kept
		return asked, refusal{key: "refusal.number-needs-record"}
	default:
		var m match.Match
		m, err = read(c, c.storedGame)
		asked = askedFor{game: m.Game, live: m.Phase != match.Over}
		if cmp.Or(c.Options["number"], c.Options["rule"], c.Options["size"]) != "" {
			asked.remarks = c.view.Text("record.options-unused", nil)
		}
	}
	if err == nil && asked.game.Len() == 0 {
		err = refusal{key: "refusal.empty-game"}
	}
	return asked, err
}

func (c *call) storedGame(tx storage.Tx) (match.Match, error) {
	switch {
	case c.Command == "":
		return c.subject(tx)
	case c.Options["game"] != "":
		return c.visibleGame(tx)
	}
	m, err := tx.Previous(c.place(), c.User)
	if errors.Is(err, storage.ErrNotFound) {
		err = refusal{key: "refusal.no-finished-game"}
	}
	return m, err
}

// importGame reads the option moves or file. The rule and size are the caller's or the server's, unless the record has its own.
func (c *call) importGame(ctx context.Context) (askedFor, error) {
	settings, err := read(c, func(tx storage.Tx) (storage.Settings, error) { return tx.Settings(c.place()) })
	if err != nil {
		return askedFor{}, err
	}
	empty, err := emptyBoard(c.chosenTerms(settings))
	if err != nil {
		return askedFor{}, err
	}
	data := []byte(c.Options["moves"])
	if file, attached := c.Files["file"]; attached {
		if data, err = file.Read(ctx, record.MaxBytes); errors.Is(err, chat.ErrTooBig) {
			return askedFor{}, c.refuseRecord(&record.Error{Problem: record.TooLarge})
		} else if err != nil {
			c.options.Logger.Warn("a file was not downloaded", "channel", c.Channel, "error", err)
			return askedFor{}, refusal{key: "refusal.no-download"}
		}
	}
	var records []record.Record
	err = c.work.Read(ctx, c.Owner(), func() (err error) {
		records, err = record.Read(data, record.Defaults{Rule: empty.Rule(), Size: empty.Size()})
		return err
	})
	if err != nil {
		return askedFor{}, c.refuseRecord(err)
	}
	return c.pickRecord(records)
}

func (c *call) pickRecord(records []record.Record) (asked askedFor, _ error) {
	number, _ := strconv.Atoi(cmp.Or(c.Options["number"], "1"))
	args := text.Args{"Number": number, "Total": len(records)}
	if number > len(records) {
		return asked, refusal{"refusal.no-such-record", args}
	}
	picked := records[number-1]
	asked.game, args["Point"] = picked.Game, picked.Foul
	remark := func(applies bool, key string) {
		if applies {
			asked.remarks = text.Join("\n", asked.remarks, c.view.Text(key, args))
		}
	}
	remark(len(records) > 1 && c.Options["number"] == "", "record.several")
	remark(picked.Contradicted, "record.contradicted")
	remark(picked.Foul != nil, "record.foul")
	return asked, nil
}

func (c *call) refuseRecord(err error) error {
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
		return refusal{key, args}
	}
	args["Problem"] = c.view.Text(key, args)
	return refusal{"record.at-game", args}
}

func (c *call) remark(ctx context.Context, asked askedFor) {
	if len(asked.remarks) > 0 {
		c.whisper(ctx, chat.Message{Text: asked.remarks})
	}
}
