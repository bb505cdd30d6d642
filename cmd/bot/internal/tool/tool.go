// Package tool does the work of the commands that need no bot: inspect, analyze, arena, bench and tune.
package tool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/plaintext"
)

// maxListBytes bounds a file of openings or positions, at millions of them, so that an endless input ends in an error.
const maxListBytes = 256 << 20

// Position plays a move list.
func Position(rule game.Rule, size int, list string) (game.Game, error) {
	moves, err := record.ParseList(list, size)
	if err != nil {
		return game.Game{}, err
	}
	return game.New(rule, size, moves...)
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

// readList reads a file of openings or positions, which errors call by that noun.
func readList(path, noun string) (string, error) {
	data, err := readAtMost(path, maxListBytes+1)
	if err != nil {
		return "", fmt.Errorf("cannot read the %s: %w", noun, err)
	}
	if len(data) > maxListBytes {
		return "", fmt.Errorf("%s is larger than %d MiB: keep fewer %s in it", path, maxListBytes>>20, noun)
	}
	return plaintext.Decode(data), nil
}

// WriteResult finds out that a file cannot be written before the long work, not
// after, and leaves the path as it is until there is something to put there.
func WriteResult(path string, work func() ([]byte, error)) error {
	if err := checkWritable(path); err != nil {
		return err
	}
	data, err := work()
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("interrupted, so nothing was written to %s", path)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

func checkWritable(path string) error {
	_, statErr := os.Lstat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	file.Close()
	if errors.Is(statErr, os.ErrNotExist) {
		return os.Remove(path)
	}
	return nil
}
