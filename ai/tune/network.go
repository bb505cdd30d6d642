package tune

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/train"
)

// NetworkOptions size a fit of the network.
type NetworkOptions struct {
	// Files hold what Games made. The last games of the last one are held out.
	Files []string
	// Epochs is how often to pass over the positions.
	Epochs int
	Seed   uint64
	// Progress gets a line for each step.
	Progress io.Writer
}

// Network fits the neural network to games, as a correction to the shipped
// linear weights, and returns it in the form that the engine embeds.
func Network(ctx context.Context, options NetworkOptions) ([]byte, error) {
	var course train.Course
	games := 0
	for _, path := range options.Files {
		records, err := readGames(path)
		if err != nil {
			return nil, err
		}
		for _, r := range records {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			r.replay(eval.Default(r.Rule), course.Add)
		}
		games += len(records)
	}
	fmt.Fprintf(options.Progress, "%d games, %d positions\n", games, course.Len())
	weights, err := course.Fit(ctx, options.Epochs, rand.New(rand.NewPCG(options.Seed, 0)), func(epoch int, loss train.Loss) {
		fmt.Fprintf(options.Progress, "after %d of %d epochs: held-out loss for values %.4f, for moves %.4f\n", epoch, options.Epochs, loss.Value, loss.Move)
	})
	if err != nil {
		return nil, err
	}
	return weights.Encode(), nil
}
