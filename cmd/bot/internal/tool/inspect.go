package tool

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/transform"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/lines"
	"gomokubot/internal/plaintext"
)

// Inspect judges the move list on each line. It answers an empty or a bad one too, so that output and input stay in step.
func Inspect(defaults record.Defaults, in io.Reader, out io.Writer) error {
	encoder := json.NewEncoder(out)
	for line, err := range lines.Read(transform.NewReader(in, plaintext.Decoder(nil)), record.MaxBytes) {
		var answer any
		switch {
		case errors.Is(err, lines.ErrTooLong):
			err = fmt.Errorf("%w: write one move list on each line, in at most %d KiB", err, record.MaxBytes>>10)
		case err != nil:
			return err
		default:
			answer, err = judgeLine(strings.TrimSpace(line), defaults)
		}
		if err != nil {
			answer = rejection{err.Error()}
		}
		if err := encoder.Encode(answer); err != nil {
			return err
		}
	}
	return nil
}

// InspectFiles judges each game in each file. A bad game gets a line, like a bad list. A file that cannot be read is a failure.
func InspectFiles(paths []string, defaults record.Defaults, out io.Writer) error {
	encoder := json.NewEncoder(out)
	for _, path := range paths {
		data, err := readAtMost(path, record.MaxBytes+1) // enough to be refused as too large
		if err != nil {
			return err
		}
		for _, e := range record.ReadEach(data, defaults) {
			var answer any
			if e.Err != nil {
				answer = rejection{path + ": " + e.Err.Error()}
			} else {
				answer = verdictOn(e.Record)
			}
			if err := encoder.Encode(answer); err != nil {
				return err
			}
		}
	}
	return nil
}

type rejection struct {
	Error string `json:"error"`
}

type verdict struct {
	Moves     int          `json:"moves"`
	Turn      game.Color   `json:"turn"`
	Result    string       `json:"result"`
	Forbidden []game.Point `json:"forbidden"`
	// Foul is set when the last move was forbidden, which in a record loses.
	Foul string `json:"foul,omitempty"`
	// Stated is the result that a file gives to a game which the board has not decided.
	Stated string `json:"stated,omitempty"`
	// Contradicted is set when a file claims another result than its board shows.
	Contradicted bool `json:"contradicted,omitempty"`
	// Notes say what had to be assumed or left out.
	Notes []string `json:"notes,omitempty"`
}

// judgeLine takes a move list, or else a link or another record of one game.
func judgeLine(line string, defaults record.Defaults) (verdict, error) {
	moves, err := record.ParseList(line, defaults.Size)
	if err == nil {
		return judge(moves, defaults)
	}
	switch entries := record.ReadEach([]byte(line), defaults); {
	case len(entries) == 1 && entries[0].Err == nil:
		return verdictOn(entries[0].Record), nil
	case entries[0].Err != nil && (entries[0].Err.Problem == record.Binary || entries[0].Err.Problem == record.Link):
		return verdict{}, entries[0].Err
	default:
		return verdict{}, err
	}
}

func judge(moves []game.Point, defaults record.Defaults) (verdict, error) {
	g, err := game.New(defaults.Rule, defaults.Size)
	if err != nil {
		return verdict{}, err
	}
	for i, p := range moves {
		next, err := g.Play(p)
		if errors.As(err, new(game.FoulError)) && i == len(moves)-1 {
			return verdictOn(record.Record{Game: g, Foul: &p}), nil
		} else if err != nil {
			return verdict{}, fmt.Errorf("move %d, %v: %w", i+1, p, err)
		}
		g = next
	}
	return verdictOn(record.Record{Game: g}), nil
}

func verdictOn(r record.Record) verdict {
	g := r.Game
	v := verdict{Moves: g.Len(), Turn: g.Turn(), Result: g.Winner().String(), Forbidden: []game.Point{}, Contradicted: r.Contradicted}
	if r.Stated != nil {
		v.Stated = map[game.Color]string{game.Black: "black", game.White: "white", game.None: "draw"}[*r.Stated]
	}
	for _, note := range r.Notes {
		v.Notes = append(v.Notes, note.String())
	}
	switch {
	case r.Forfeit != nil:
		v.Result = g.Turn().Opponent().String()
	case r.Foul != nil:
		_, err := g.Play(*r.Foul)
		foul, _ := errors.AsType[game.FoulError](err)
		winner := g.Turn().Opponent()
		v.Moves, v.Turn, v.Result, v.Foul = g.Len()+1, winner, winner.String(), foul.Foul.String()
	case g.Over() && g.Winner() == game.None:
		v.Result = "draw"
	default:
		v.Forbidden = append(v.Forbidden, g.Forbidden()...)
	}
	return v
}
