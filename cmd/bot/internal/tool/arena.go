package tool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"gomokubot/ai/arena"
	"gomokubot/game"
)

// Openings reads a match's openings from a file. With no path, it makes random ones.
func Openings(path string, empty game.Game, match arena.Match) ([]game.Game, error) {
	if path == "" {
		return arena.RandomOpenings(empty, match.Pairs, match.Seed), nil
	}
	text, err := readList(path, "openings")
	if err != nil {
		return nil, err
	}
	openings, err := arena.ParseOpenings(text, empty)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return openings, nil
}

// PlayMatch saves each game as it ends, and reports even on a match that is cut short.
func PlayMatch(ctx context.Context, out, log io.Writer, match arena.Match, savePath string) (err error) {
	saved := json.NewEncoder(io.Discard)
	if savePath != "" {
		file, createErr := os.Create(savePath)
		if createErr != nil {
			return fmt.Errorf("cannot save the games: %w", createErr)
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		saved = json.NewEncoder(file)
	}
	progress := arena.NewProgress(log, isTerminal(log))
	result, err := match.Play(ctx, func(record arena.Record, soFar arena.Result) error {
		progress.Show(soFar)
		return saved.Encode(record)
	})
	progress.Clear()
	fmt.Fprint(out, result.Report())
	if err != nil {
		return fmt.Errorf("cannot save the games: %w", err)
	}
	if ctx.Err() != nil {
		return errors.New("the match was interrupted")
	}
	return nil
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
