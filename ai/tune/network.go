package tune

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
	"gomokubot/ai/internal/train"
	"gomokubot/game"
)

// NetworkOptions size a fit of the network.
type NetworkOptions struct {
	// Files hold what Games made. The last twenty-fifth of their games is held out, up to 2,000.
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
	course, err := surveyCourse(ctx, options.Files, options.Progress)
	if err != nil {
		return nil, err
	}
	if course.positions < fewestPositions {
		return nil, fmt.Errorf("%d positions are too few to learn from: `gomoku-bot tune games --games 200` makes the %d that it takes",
			course.positions, fewestPositions)
	}
	var from *network.Weights
	if options.Adapt {
		from = network.Shipped(game.Freestyle)
	}
	fit := train.NewFit(from, course.rules, options.Epochs*course.positions, rand.New(rand.NewPCG(options.Seed, 0)))
	heldOut, replayer := fit.NewGroup(), newReplayer(eval.Default)
	for _, r := range course.heldOut {
		replayer.teach(r, heldOut.Add)
	}
	report := func(epoch int) train.Loss {
		loss := fit.Loss(heldOut)
		fmt.Fprintf(options.Progress, "after %d of %d epochs: held-out loss for values %.4f, for moves %.4f, for doubts %.4f\n",
			epoch, options.Epochs, loss.Value, loss.Move, loss.Doubt)
		return loss
	}
	first, groups := report(0), [2]*train.Group{fit.NewGroup(), fit.NewGroup()}
	last := first
	for epoch := 1; epoch <= options.Epochs; epoch++ {
		if err := pass(ctx, fit, groups, course, rand.New(rand.NewPCG(options.Seed, uint64(epoch)))); err != nil {
			return nil, err
		}
		last = report(epoch)
	}
	if last.Value >= first.Value || last.Move >= first.Move {
		fmt.Fprintln(options.Progress, "warning: a loss is no lower than at the start, so it needs more games")
	}
	return fit.Weights().Encode(), nil
}

const (
	// fewestPositions leaves a few games to hold out. A useful network takes a hundred times as many.
	fewestPositions = 2000
	// groupSize is how many positions are shuffled together: enough that a batch seldom has two of one game.
	groupSize = 1 << 15
)

// pass learns the course once. One CPU replays games into a group while another learns the group before.
func pass(ctx context.Context, fit *train.Fit, groups [2]*train.Group, c *course, random *rand.Rand) error {
	var learning sync.WaitGroup
	handOver := func() {
		learning.Wait()
		full := groups[0]
		learning.Go(func() {
			fit.Learn(full)
			full.Clear()
		})
		groups[0], groups[1] = groups[1], full
	}
	replayer := newReplayer(eval.Default)
	err := c.shuffled(ctx, random, func(r playedGame) {
		if replayer.teach(r, groups[0].Add); groups[0].Len() >= groupSize {
			handOver()
		}
	})
	handOver()
	learning.Wait()
	return err
}
