package tune

import (
	"bufio"
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
	"gomokubot/ai/internal/search"
	"gomokubot/game"
)

// GamesOptions size a generation of self-play.
type GamesOptions struct {
	Games int
	// Nodes bounds the search for each move.
	Nodes int
	// Linear plays without the network, as the first generation must.
	Linear bool
	Seed   uint64
	// Omok plays that rule alone, for its own network.
	Omok bool
}

// Games plays the engine against itself, and returns the games in the form that Network reads.
func Games(ctx context.Context, options GamesOptions) ([]byte, error) {
	records, err := playAll(ctx, options.Games, options.Seed, func(rule game.Rule) player {
		if options.Omok {
			rule = game.Omok
		}
		p := newPlayer(eval.Default(rule), options.Nodes)
		if !options.Linear {
			p.options.Network = network.Default(rule)
		}
		return p
	})
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = gob.NewEncoder(&file).Encode(records)
	return file.Bytes(), err
}

// HoldsGames reports whether a file is one that Games made.
func HoldsGames(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	_, err := readGames(path)
	return err == nil
}

// maxGamesBytes has room for a million games.
const maxGamesBytes = 2 << 30

func readGames(path string) ([]record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the games: %w", err)
	}
	defer file.Close()
	var records []record
	limited := &io.LimitedReader{R: file, N: maxGamesBytes}
	rest := bufio.NewReader(limited)
	err = gob.NewDecoder(rest).Decode(&records)
	if limited.N == 0 {
		return nil, fmt.Errorf("%s is larger than %d GiB: make several smaller files of games", path, maxGamesBytes>>30)
	}
	if after, _ := rest.Peek(1); err == nil && len(after) > 0 {
		return nil, fmt.Errorf("%s goes on after its games: name files one by one, without joining them", path)
	}
	if err != nil || len(records) == 0 || slices.ContainsFunc(records, record.isDamaged) {
		return nil, fmt.Errorf("%s is damaged, or is no file of games: `gomoku-bot tune games` makes one", path)
	}
	return records, nil
}

// isDamaged reports whether the record has a move that no board could take, or a score that no search gives.
func (r record) isDamaged() bool {
	moves := slices.Clone(r.Opening)
	for _, s := range r.Steps {
		if s.Best >= board.Cells || max(s.Score, -s.Score) > search.Win {
			return true
		}
		moves = append(moves, s.Played)
	}
	var taken [board.Cells]bool
	for _, move := range moves {
		if p := move.Point(); min(p.Col, p.Row) < 0 || max(p.Col, p.Row) >= game.DefaultSize || taken[move] {
			return true
		}
		taken[move] = true
	}
	return !slices.Contains(tunedRules, r.Rule) && r.Rule != game.Omok
}
