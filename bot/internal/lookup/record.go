package lookup

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/storage"
)

// importGame reads the option moves or file. The rule and size are the caller's or the server's, unless the record has its own.
func importGame(ctx context.Context, c *command.Call, variations bool) (Found, error) {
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
	var entries []record.Entry
	err = c.Work.Read(ctx, c.Owner(), func() error {
		entries = record.ReadEach(data, record.Defaults{Rule: empty.Rule(), Size: empty.Size(), RuleGiven: c.Options["rule"] != "", Variations: variations})
		return nil
	})
	if err != nil {
		return Found{}, err
	}
	return pickRecord(c, entries)
}

// pickRecord takes the game of the option number, or else the first that has been read and has moves.
func pickRecord(c *command.Call, entries []record.Entry) (Found, error) {
	number, err := strconv.Atoi(c.Options["number"])
	asked := err == nil
	if !asked {
		number = 1 + max(0, slices.IndexFunc(entries, func(e record.Entry) bool { return e.Err == nil && e.Game.Len() > 0 }))
	}
	args := text.Args{"Number": number, "Total": len(entries)}
	switch {
	case len(entries) == 1 && entries[0].Err != nil: // whatever the number
		return Found{}, refuseRecord(c, entries[0].Err)
	case number > len(entries):
		return Found{}, command.Refuse("refusal.no-such-record", args)
	}
	picked := entries[number-1]
	switch {
	case picked.Err != nil:
		return Found{}, refuseRecord(c, picked.Err)
	case picked.Game.Len() == 0:
		return Found{}, errEmpty
	}
	found := Found{Record: picked.Record, Remarks: remarksOn(c, picked.Record)}
	if len(entries) > 1 && !asked {
		found.Remarks = text.Join("\n", c.View.Text("record.several", args), unread(c, entries), found.Remarks)
	}
	return found, nil
}

// unread explains the first game that could not be read, if there is one.
func unread(c *command.Call, entries []record.Entry) chat.Text {
	first, bad := 0, 0
	for i, e := range slices.Backward(entries) {
		if e.Err != nil {
			first, bad = i, bad+1
		}
	}
	if bad == 0 {
		return nil
	}
	return c.View.Text("record.unread", text.Args{"Bad": bad, "Game": first + 1, "Problem": c.View.Text(problemWords(entries[first].Err))})
}

// remarksOn says how a game was read.
func remarksOn(c *command.Call, r record.Record) (remarks chat.Text) {
	remark := func(applies bool, key string, args text.Args) {
		if applies {
			remarks = text.Join("\n", remarks, c.View.Text(key, args))
		}
	}
	remark(r.Contradicted, "record.contradicted", nil)
	remark(r.Foul != nil && r.Game.Rule() == game.Renju, "record.foul", text.Args{"Point": r.Foul})
	remark(r.Foul != nil && r.Game.Rule() == game.Omok, "record.foul-omok", text.Args{"Point": r.Foul})
	for _, note := range r.Notes {
		remark(true, "record-note."+string(note.Kind), text.Args{
			"Typed": text.Excerpt(note.Text), "Rule": c.View.String("rule."+note.Rule.String(), nil), "End": "*", // which is markup in a message
		})
	}
	return remarks
}

func problemWords(fault *record.Error) (key string, _ text.Args) {
	key = "record." + string(fault.Problem)
	if fault.Problem == record.Binary && fault.Text != "" {
		key = "record.binary-named"
	}
	return key, text.Args{
		"Game": fault.Game, "Move": fault.Move, "Typed": text.Excerpt(fault.Text),
		"KB": record.MaxBytes >> 10, "Games": record.MaxGames, "Depth": record.MaxDepth, "Min": game.MinSize, "Max": game.MaxSize,
	}
}

func refuseRecord(c *command.Call, fault *record.Error) error {
	key, args := problemWords(fault)
	if fault.Game <= 1 {
		return command.Refuse(key, args)
	}
	args["Problem"] = c.View.Text(key, args)
	return command.Refuse("record.at-game", args)
}
