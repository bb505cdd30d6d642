package tournament

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/storage"
)

// nameTime is how long an export waits for the platform to name the players.
const nameTime = 8 * time.Second

// export sends the standings as CSV, and all games that have a move as one SGF file.
func export(ctx context.Context, c *command.Call) error {
	var t tournament
	var matches []match.Match
	err := c.Work.Read(ctx, c.Owner(), func() error {
		return c.Store.View(func(tx storage.Tx) (err error) {
			if t, err = find(c, tx); err == nil {
				matches, err = playedGames(tx, t.State.Matches)
			}
			return err
		})
	})
	switch {
	case err != nil:
		return err
	case t.State.round() == 0:
		return refuse("nothing-yet", nil)
	case !c.Can.Attach:
		return command.Refuse("refusal.no-files", nil)
	}
	v, names := speaker{c.View, t}, playerNames(ctx, c, t)
	send := func(extension string, data []byte) error {
		message := v.Say("tournament.export-"+extension, text.Args{"Name": v.EventName(t.State.Name), "Number": len(matches)})
		message.File = &chat.Attachment{Name: fmt.Sprintf("tournament-%d.%s", t.Subject.ID, extension), Data: data}
		return c.Reply.Whisper(ctx, message)
	}
	if err = send("csv", v.csv(names)); err == nil && len(matches) > 0 {
		err = send("sgf", v.sgf(matches, names))
	}
	if errors.Is(err, chat.ErrNoFiles) {
		return command.Refuse("refusal.no-files", nil)
	}
	c.LogFailure(err)
	return nil
}

func playedGames(tx storage.Tx, ids []match.ID) (matches []match.Match, _ error) {
	tx.Expect(ids)
	for _, id := range ids {
		switch m, err := tx.Match(id); {
		case errors.Is(err, storage.ErrNotFound): // a game without a stone is not kept
		case err != nil:
			return nil, err
		case m.Game.Len() > 0:
			matches = append(matches, m)
		}
	}
	return matches, nil
}

// playerNames returns the entrants' names by user. One whom the platform does not name in time is called by their seat's number.
func playerNames(ctx context.Context, c *command.Call, t tournament) map[string]string {
	ctx, cancel := context.WithTimeout(ctx, nameTime)
	defer cancel()
	names := c.UserNames(ctx, c.Platform, t.State.Users, func(string) match.Place { return t.Place })
	for i, user := range t.State.Users {
		names[user] = cmp.Or(names[user], c.View.String("page.nameless", text.Args{"Number": i + 1}))
	}
	maps.Copy(names, c.Names)
	names[""] = c.View.String("board.forgotten", nil)
	return names
}

func (v speaker) sgf(matches []match.Match, names map[string]string) []byte {
	sheets := make([]record.Sheet, len(matches))
	for i, m := range matches {
		sheets[i] = v.Sheet(m, names)
	}
	return record.WriteSGF(sheets...)
}

// cellWords show a round in the file. None begins with a sign, which a spreadsheet would take for a formula.
var cellWords = map[tourney.Outcome]string{
	tourney.Won: "won", tourney.Drew: "drew", tourney.Lost: "lost", tourney.WonByForfeit: "won-by-forfeit", tourney.Forfeited: "forfeited",
	tourney.Undecided: "playing", tourney.Bye: "bye", tourney.LateEntry: "late-entry",
}

// csv has a row for each player. Its columns are named in English, for programs to read.
func (v speaker) csv(names map[string]string) []byte {
	s := &v.t.State
	header := []string{"row", "place", "name", "status", "points"}
	for _, tieBreak := range tieBreaks[s.Event.Format] {
		header = append(header, tieBreak.column)
	}
	for round := range s.round() {
		header = append(header, fmt.Sprint("round_", round+1))
	}
	decimal := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	rows, records := s.Event.Standings(), [][]string{header}
	numbers := rowNumbers(rows)
	for i, row := range rows {
		fields := []string{strconv.Itoa(i + 1), strconv.Itoa(row.Place), asText(names[s.player(row.Seat).User]), string(row.Status), decimal(row.Points)}
		for _, tieBreak := range tieBreaks[s.Event.Format] {
			fields = append(fields, decimal(tieBreak.of(row)))
		}
		for _, cell := range row.Rounds {
			words := cellWords[cell.Outcome]
			if cell.Opponent != tourney.Nobody {
				words += " " + strconv.Itoa(numbers[cell.Opponent])
			}
			fields = append(fields, words)
		}
		records = append(records, fields)
	}
	out := bytes.NewBufferString("\ufeff")   // without the mark, Excel does not read UTF-8
	_ = csv.NewWriter(out).WriteAll(records) // a buffer cannot fail
	return out.Bytes()
}

// asText keeps a spreadsheet from reading a name as a formula, by an apostrophe before each sign
// that could begin one. In much of Europe a semicolon begins a new cell, so that counts too.
func asText(name string) string {
	parts := strings.Split(cleanName(name), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(norm.NFKC.String(part), ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
