package tune

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/train"
	"gomokubot/game"
)

// Options size a run.
type Options struct {
	// Generations is how often to play and then fit. Each plays with the last one's weights.
	Generations int
	// Games is how many the last generation plays. Each earlier one plays half as many as the next.
	Games int
	// Nodes bounds the search for each move.
	Nodes int
	Seed  uint64
	// Progress gets a line for each step.
	Progress io.Writer
}

// Weights starts from weights that know next to nothing, improves them by
// self-play, and returns them in the form that the engine embeds.
func Weights(ctx context.Context, options Options) ([]byte, error) {
	weights := eval.Untrained()
	var previous []sample
	for generation := 1; generation <= options.Generations; generation++ {
		games := max(options.Games>>(options.Generations-generation), 1)
		latest, err := playWith(ctx, weights, games, options.Nodes, options.Seed<<8+uint64(generation))
		if err != nil {
			return nil, err
		}
		// The last games are held out, to show whether the fit has learned or only memorised.
		heldOut := latest[len(latest)-len(latest)/20:]
		before := meanLoss(weights, heldOut)
		weights = fit(weights, slices.Concat(previous, latest[:len(latest)-len(heldOut)]), rand.New(rand.NewPCG(options.Seed, uint64(generation))))
		after := meanLoss(weights, heldOut)
		fmt.Fprintf(options.Progress, "generation %d: %d games, %d positions; held-out loss for values %.4f → %.4f, for moves %.4f → %.4f\n",
			generation, games, len(latest), before.value, after.value, before.move, after.move)
		previous = latest
	}
	return weights.Encode()
}

// playWith returns the positions of games played with the weights.
func playWith(ctx context.Context, weights *eval.Weights, games, nodes int, seed uint64) (samples []sample, err error) {
	tables := map[game.Rule]*eval.Tables{}
	for _, rule := range tunedRules {
		tables[rule] = eval.Compile(rule, weights)
	}
	records, err := playAll(ctx, games, seed, func(rule game.Rule) player { return newPlayer(ctx, tables[rule], nodes) })
	if err != nil {
		return nil, err
	}
	replayer := newReplayer(func(rule game.Rule) *eval.Tables { return tables[rule] })
	for _, r := range records {
		replayer.teach(r, func(b *board.Board, l train.Lesson) { samples = append(samples, *observe(b, l)) })
	}
	return samples, nil
}
