package tool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/record"
)

// benchPositions come from master's games against itself.
var benchPositions = []struct {
	rule  game.Rule
	moves string
}{
	{game.Freestyle, "j10f5e8i8i10h10j9j11i11k9h11g12g11f11i13i12h12f10h13g13k11l10l12m13j8"},
	{game.Freestyle, "i5h7k11h5h6g6f7g8g7f8i8i7j6k7j7j5i6k6"},
	{game.Freestyle, "k7h10i9j11i7i10j7h7h9g10j10f9e10"},
	{game.Freestyle, "e7g7j10i6g9i7f8h10"},
	{game.Standard, "i6i11i10g9h10h11g11j10h7i9g8f9h9f7h8h6g10i8h5f10f8j7g5i5e7"},
	{game.Standard, "i7i9e6f9f6h10h6g6j8g5g7h7f8e9f5g10k9l10"},
	{game.Standard, "i9k6f8h8g9h10h9f9i10g8i8i11j9k9"},
	{game.Standard, "j8i9j5j7k6h8i4l7"},
	{game.Renju, "e5h6f7f6e6e7d5c4g5f5e4f3f4g3e3e2h5g8d6b5a6d8c6b6b7a8"},
	{game.Renju, "i6k10h11i9g10h8j10i8i12f9j9j8k8i10i11j11g8k12"},
	{game.Renju, "i7j9g8h6i6j7h7f9j6i5k5l4l6"},
	{game.Renju, "k6f7h10k10g11i8f10i9"},
}

// Bench searches fixed positions, and prints their nodes and the speed. It writes a CPU profile unless that path is empty.
func Bench(ctx context.Context, out io.Writer, level ai.Level, profile string) error {
	var games []game.Game
	for _, position := range benchPositions {
		g, err := Position(position.rule, game.DefaultSize, position.moves)
		if err != nil {
			return err
		}
		ai.NewEngine(0).Prepare(g, ai.Level{Network: true}) // keeps the rule's one-time work out of the profile
		games = append(games, g)
	}
	return Profile(profile, func() error { return searchAll(ctx, games, level, out) })
}

var errBenchInterrupted = errors.New("the benchmark was interrupted")

// resetEngine makes the next search independent of the last. Its time is not measured.
func resetEngine(engine *ai.Engine, g game.Game, level ai.Level) {
	engine.Reset(0)
	engine.Prepare(g, level)
}

func searchAll(ctx context.Context, games []game.Game, level ai.Level, out io.Writer) error {
	var nodes int64
	var seconds float64
	engine := ai.NewEngine(0)
	for i, g := range games {
		resetEngine(engine, g, level)
		started := time.Now()
		analysis, err := engine.Analyze(ctx, g, level, 1)
		seconds += time.Since(started).Seconds()
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			return errBenchInterrupted
		}
		nodes += analysis.Nodes
		fmt.Fprintf(out, "%2d  %-9v  %-3v  depth %2d  %9d nodes\n", i+1, g.Rule(), analysis.Lines[0].Moves[0], analysis.Depth, analysis.Nodes)
	}
	fmt.Fprintf(out, "Nodes: %d\nTime: %.2f s\nNodes a second: %.0f\n", nodes, seconds, float64(nodes)/seconds)
	return nil
}

// tactic is a position with a forced win, as a line of a file gives it.
type tactic struct {
	Rule     game.Rule
	Size     int
	Moves    string
	Winning  []game.Point
	Complete bool

	line int
	game game.Game
}

func readTactics(path string) ([]tactic, error) {
	data, err := readList(path, "positions")
	if err != nil {
		return nil, err
	}
	var tactics []tactic
	for i, text := range strings.Split(data, "\n") {
		if strings.TrimSpace(text) == "" {
			continue
		}
		t := tactic{Size: game.DefaultSize, line: i + 1}
		if err := t.parse(text); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w (--help shows the format)", path, t.line, err)
		}
		tactics = append(tactics, t)
	}
	if len(tactics) == 0 {
		return nil, fmt.Errorf("%s has no positions (--help shows the format)", path)
	}
	return tactics, nil
}

func (t *tactic) parse(text string) (err error) {
	if err := json.Unmarshal([]byte(text), t); err != nil {
		return err
	}
	t.game, err = Position(t.Rule, t.Size, t.Moves)
	switch {
	case err != nil:
		return err
	case t.game.Over():
		return game.ErrOver
	case len(t.Winning) == 0:
		return errors.New(`"winning" lists no move`)
	}
	return nil
}

// Tactics counts the positions of a file in which the level plays a winning move, and prints the others.
func Tactics(ctx context.Context, out io.Writer, level ai.Level, path string) error {
	tactics, err := readTactics(path)
	if err != nil {
		return err
	}
	var listed, claimed int
	engine := ai.NewEngine(0)
	for _, t := range tactics {
		move, plies, err := t.attempt(ctx, engine, level)
		switch {
		case err != nil:
			return err
		case ctx.Err() != nil:
			return errBenchInterrupted
		case slices.Contains(t.Winning, move):
			listed++
		case plies > 0 && !t.Complete:
			claimed++
			fmt.Fprintf(out, "Claimed, %s; claims a win in %d plies\n", t.describe(move), plies)
		case plies > 0:
			fmt.Fprintf(out, "Missed, %s; claims a win in %d plies, though the list is complete\n", t.describe(move), plies)
		default:
			fmt.Fprintf(out, "Missed, %s\n", t.describe(move))
		}
	}
	fmt.Fprintf(out, "Listed winning moves: %d of %d (%.1f%%)\n", listed, len(tactics), 100*float64(listed)/float64(len(tactics)))
	fmt.Fprintf(out, "Other moves claimed as proved wins, where the list is not complete: %d\n", claimed)
	fmt.Fprintf(out, "Missed: %d\n", len(tactics)-listed-claimed)
	return nil
}

// attempt returns the move that the level plays. For one that is not listed,
// plies is above zero if a second search, as long as the first, proves that it wins.
func (t *tactic) attempt(ctx context.Context, engine *ai.Engine, level ai.Level) (move game.Point, plies int, err error) {
	resetEngine(engine, t.game, level)
	move, err = engine.Choose(ctx, t.game, level)
	if err != nil || slices.Contains(t.Winning, move) {
		return move, 0, err
	}
	resetEngine(engine, t.game, level) // so the second search retraces the first
	analysis, err := engine.Analyze(ctx, t.game, level, 1)
	if err != nil || analysis.Lines[0].Moves[0] != move {
		return move, 0, err
	}
	return move, analysis.Lines[0].Forced, nil
}

func (t *tactic) describe(played game.Point) string {
	return fmt.Sprintf("line %d (%v): played %v, not %s", t.line, t.Rule, played, record.FormatList(t.Winning))
}
