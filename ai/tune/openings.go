package tune

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/book"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
	"gomokubot/game"
	"gomokubot/game/record"
)

// OpeningsOptions size a list of openings.
type OpeningsOptions struct {
	Count int
	Rule  game.Rule
	// Nodes bounds the search that judges each.
	Nodes int
	Seed  uint64
}

const (
	// fewestStones leaves so many openings that self-play hardly ever meets one of a list.
	fewestStones = 6
	// levelScore is the largest advantage in a listed opening: 57 games in 100.
	levelScore = 60
	// siftingNodes is for the quick searches that reject most openings.
	siftingNodes = 1000
	// quickShare is the part of the judge's nodes, one in so many, that rejects most of the rest.
	quickShare = 8
)

// Openings returns different even openings for the arena, a move list on each line.
func Openings(ctx context.Context, options OpeningsOptions) ([]byte, error) {
	var list strings.Builder
	seen := map[string]bool{}
	for tried := 0; len(seen) < options.Count; {
		found := make([]game.Game, options.Count-len(seen))
		err := inParallel(ctx, len(found), func(i int) (err error) {
			// The streams count down from the top, since those of self-play count up from zero.
			found[i], err = evenOpening(ctx, options, rand.New(rand.NewPCG(options.Seed, ^uint64(tried+i))))
			return err
		})
		if err != nil {
			return nil, err
		}
		for _, g := range found {
			if key, _ := book.Key(g); !seen[key] {
				seen[key] = true
				fmt.Fprintln(&list, record.FormatList(g.Moves()))
			}
		}
		tried += len(found)
	}
	return []byte(list.String()), nil
}

func evenOpening(ctx context.Context, options OpeningsOptions, random *rand.Rand) (game.Game, error) {
	judge := newPlayer(ctx, eval.Default(options.Rule), options.Nodes)
	judge.options.Network = network.Default(options.Rule)
	for ; ctx.Err() == nil; judge.board.UndoTo(0) {
		g, err := game.New(options.Rule, game.DefaultSize, pointsOf(judge.open(random, fewestStones, closeScore, siftingNodes))...)
		if err != nil { // a random stone was a foul
			continue
		}
		if nodes := int64(options.Nodes); judge.findsEven(levelScore, nodes/quickShare) && judge.findsEven(levelScore, nodes) {
			return g, nil
		}
	}
	return game.Game{}, ctx.Err()
}

func pointsOf(stones []board.Pos) (points []game.Point) {
	for _, stone := range stones {
		points = append(points, stone.Point())
	}
	return points
}
