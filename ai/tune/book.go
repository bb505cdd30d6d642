package tune

import (
	"context"
	"fmt"
	"io"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/internal/book"
	"gomokubot/game"
)

// BookOptions size a book.
type BookOptions struct {
	// Stones is the most that a position in the book has.
	Stones int
	// Nodes bounds the search of each position.
	Nodes int
	// Progress gets a line for each step.
	Progress io.Writer
}

const (
	// equalMargin is the loss of score within which a move counts as no worse than
	// the best: at most 7 games in 100. Any less leaves renju few openings.
	equalMargin = 55
	// bookMoves is the most moves kept for a position, and followed from it.
	bookMoves = 4
	// firstReplies is how many of white's first moves are followed: a person may try any.
	firstReplies = 6
)

// Book searches the likely openings from a first stone in the center, and
// returns their best moves in the form that the engine embeds.
func Book(ctx context.Context, options BookOptions) ([]byte, error) {
	level := ai.Levels()["master"]
	level.Nodes, level.Time = options.Nodes, time.Hour
	level.Solver = true
	made := book.Book{}
	for _, rule := range tunedRules {
		first, err := game.New(rule, book.Size, game.Point{Col: book.Size / 2, Row: book.Size / 2})
		if err != nil {
			return nil, err
		}
		for positions := []game.Game{first}; len(positions) > 0 && positions[0].Len() <= options.Stones; {
			fmt.Fprintf(options.Progress, "%v: %d positions after move %d\n", rule, len(positions), positions[0].Len())
			if positions, err = extend(ctx, made, positions, level); err != nil {
				return nil, err
			}
		}
	}
	return []byte(made.String()), nil
}

// extend adds the positions to the book, and returns those that their likely moves lead to.
func extend(ctx context.Context, made book.Book, positions []game.Game, level ai.Level) (next []game.Game, err error) {
	analyses := make([]ai.Analysis, len(positions))
	err = inParallel(ctx, len(positions), func(i int) (err error) {
		// Mirror images take up lines of their own.
		_, symmetries := book.Key(positions[i])
		analyses[i], err = ai.Analyze(ctx, positions[i], level, (bookMoves+1)*len(symmetries))
		return err
	})
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for i, g := range positions {
		lines, distinct := analyses[i].Lines, map[string]bool{}
		for _, line := range lines {
			after, err := g.Play(line.Moves[0])
			if err != nil {
				return nil, err
			}
			key, _ := book.Key(after)
			if distinct[key] || line.Forced != 0 || lines[0].Forced != 0 {
				continue
			}
			distinct[key] = true
			if len(distinct) > bookMoves && (g.Len() > 1 || len(distinct) > firstReplies) {
				break
			}
			if line.Score >= lines[0].Score-equalMargin {
				made.Add(g, line.Moves[0])
			}
			if !seen[key] {
				seen[key], next = true, append(next, after)
			}
		}
	}
	return next, nil
}
