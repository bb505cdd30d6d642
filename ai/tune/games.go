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
	// Rule, unless nil, is the only rule played.
	Rule *game.Rule
}

// mostNodes is how many times its usual nodes a search may take while its best move keeps changing.
const mostNodes = 3

// isTaught reports whether a network learns from a rule's games. Self-play allows for only one block of a four, and caro has two.
func isTaught(rule game.Rule) bool { return slices.Contains(tunedRules, rule) || rule == game.Omok }

// Games plays the engine against itself, and returns the games in the form that Network reads.
func Games(ctx context.Context, options GamesOptions) ([]byte, error) {
	if options.Rule != nil && !isTaught(*options.Rule) {
		return nil, fmt.Errorf("no network learns from games of %v: play freestyle, standard, renju or omok", *options.Rule)
	}
	records, err := playAll(ctx, options.Games, options.Seed, func(rule game.Rule) player {
		if options.Rule != nil {
			rule = *options.Rule
		}
		p := newPlayer(ctx, eval.Default(rule), mostNodes*options.Nodes)
		p.options.Thrifty, p.asides = true, true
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
	_, err := readGames(path)
	return err == nil
}

// maxGamesBytes has room for a million games.
const maxGamesBytes = 2 << 30

func readGames(path string) ([]playedGame, error) {
	// A pipe would be empty in the second pass, and opening one can block.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is no regular file: games are read again in each epoch, so name the files that hold them", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the games: %w", err)
	}
	defer file.Close()
	var records []playedGame
	limited := &io.LimitedReader{R: file, N: maxGamesBytes}
	rest := bufio.NewReader(limited)
	err = gob.NewDecoder(rest).Decode(&records)
	if limited.N == 0 {
		return nil, fmt.Errorf("%s is larger than %d GiB: make several smaller files of games", path, maxGamesBytes>>30)
	}
	if after, _ := rest.Peek(1); err == nil && len(after) > 0 {
		return nil, fmt.Errorf("%s goes on after its games: name files one by one, without joining them", path)
	}
	if err != nil || len(records) == 0 || slices.ContainsFunc(records, playedGame.isDamaged) {
		return nil, fmt.Errorf("%s is damaged, or is no file of games: `gomoku-bot tune games` makes one", path)
	}
	return records, nil
}

// isDamaged reports whether the game has a move that no board could take, or a score that no search gives.
func (r playedGame) isDamaged() bool {
	var taken stones
	if !taken.add(r.Opening...) {
		return true
	}
	isWild := func(best board.Pos, score int) bool { return best >= board.Cells || max(score, -score) > search.Win }
	for _, s := range r.Steps {
		for _, a := range s.Asides {
			if further := taken; !further.add(a.Moves...) || isWild(a.Best, a.Score) {
				return true
			}
		}
		if !taken.add(s.Played) || isWild(s.Best, s.Score) {
			return true
		}
	}
	return !isTaught(r.Rule)
}

// stones marks the points that are taken.
type stones [game.DefaultSize][game.DefaultSize]bool

// add reports whether each move was to an empty point of the board.
func (s *stones) add(moves ...board.Pos) bool {
	for _, move := range moves {
		p := move.Point()
		if min(p.Col, p.Row) < 0 || max(p.Col, p.Row) >= game.DefaultSize || s[p.Row][p.Col] {
			return false
		}
		s[p.Row][p.Col] = true
	}
	return true
}
