package tune

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
	"gomokubot/ai/internal/train"
	"gomokubot/game"
)

// NetworkOptions size a fit of the network.
type NetworkOptions struct {
	// Files hold what Games made. The last twenty-fifth of their positions is held out.
	Files []string
	// Epochs is how often to pass over the positions.
	Epochs int
	Seed   uint64
	// Adapt starts from the general network, and not from nothing.
	Adapt bool
	// Progress gets a line for each step.
	Progress io.Writer
}

// Network fits the neural network to games, as a correction to the shipped
// linear weights, and returns it in the form that the engine embeds.
func Network(ctx context.Context, options NetworkOptions) ([]byte, error) {
	course, err := readCourse(ctx, options.Files, options.Progress)
	if err != nil {
		return nil, err
	}
	if course.Len() < fewestPositions {
		return nil, fmt.Errorf("%d positions are too few to learn from: `gomoku-bot tune games --games 200` makes the %d that it takes",
			course.Len(), fewestPositions)
	}
	var from *network.Weights
	if options.Adapt {
		from = network.Shipped(game.Freestyle)
	}
	var losses []train.Loss
	weights, err := course.Fit(ctx, from, options.Epochs, rand.New(rand.NewPCG(options.Seed, 0)), func(epoch int, loss train.Loss) {
		losses = append(losses, loss)
		fmt.Fprintf(options.Progress, "after %d of %d epochs: held-out loss for values %.4f, for moves %.4f\n", epoch, options.Epochs, loss.Value, loss.Move)
	})
	if err != nil {
		return nil, err
	}
	if first, last := losses[0], losses[len(losses)-1]; last.Value >= first.Value || last.Move >= first.Move {
		fmt.Fprintln(options.Progress, "warning: a loss is no lower than without the network, so it needs more games")
	}
	return weights.Encode(), nil
}

// fewestPositions leaves a few games to hold out. A useful network takes a hundred times as many.
const fewestPositions = 2000

// readCourse leaves out repeated games, which would be both learned and held out.
func readCourse(ctx context.Context, files []string, progress io.Writer) (*train.Course, error) {
	course, seen := new(train.Course), map[string]bool{}
	for _, path := range files {
		records, err := readGames(path)
		if err != nil {
			return nil, err
		}
		before := len(seen)
		for _, r := range records {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if key := fmt.Sprint(r); !seen[key] {
				seen[key] = true
				r.replay(eval.Default(r.Rule), course.Add)
			}
		}
		if repeats := len(records) - (len(seen) - before); repeats > len(records)/100 { // a few are chance
			fmt.Fprintf(progress, "%s repeats %d games, which are left out: give each file its own --seed\n", path, repeats)
		}
	}
	fmt.Fprintf(progress, "%d games, %d positions\n", len(seen), course.Len())
	return course, nil
}
