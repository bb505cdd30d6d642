package tune

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
	"gomokubot/ai/internal/search"
)

// MarginsOptions size a run of Margins.
type MarginsOptions struct {
	// Rounds is how often to play and then adjust.
	Rounds int
	// Nodes bounds the search for each move.
	Nodes int
	Seed  uint64
	// Progress gets a line for each step.
	Progress io.Writer
}

// dial is a margin, and a change of it that should be worth a few Elo.
type dial struct {
	value *int
	nudge float64
	least float64
}

func dialsOf(m *search.Margins) []dial {
	return []dial{
		{&m.Razor, 70, 0}, {&m.RazorPerPly, 45, 0}, {&m.Futility, 30, 0}, {&m.FutilityPerPly, 18, 0},
		{&m.RazorDoubt, 16, 0}, {&m.FutilityDoubt, 16, 0},
		{&m.Moves, 1.5, 1}, {&m.MovesShare, 16, 0}, {&m.Lag, 8, 0}, {&m.LagShare, 36, 0},
		{&m.LateShare, 20, 0}, {&m.LagCost, 6, 0}, {&m.PrincipalRelief, 2, 0},
		{&m.CutCost, 2, 0}, {&m.StaleShare, 14, 0}, {&m.RaisedCost, 2, 0},
		{&m.DeficitLag, 10, 0}, {&m.DeficitRelief, 8, 0},
		{&m.FourCost, 1.2, 1}, {&m.ThreeCost, 1, 1}, {&m.DefenceCost, 1, 1},
		{&m.History, 6, 0}, {&m.Killer, 5, 0},
	}
}

const (
	// pairsPerRound each try their own nudges, so that they can be played at once.
	pairsPerRound = 8
	// firstPace is how far a pair that is won by one point moves a margin, in nudges. It falls to a fifth.
	firstPace = 0.06
)

// Margins improves the margins of the search with the network by SPSA, and returns them in the form
// that the engine embeds. Two players, with every margin nudged up for one and down for the other at
// random, play a pair of games. All margins then move a little toward the winner's.
func Margins(ctx context.Context, options MarginsOptions) ([]byte, error) {
	margins, err := improve(ctx, search.NetworkMargins(), options)
	if err != nil {
		return nil, err
	}
	file, err := json.MarshalIndent(margins, "", "  ")
	return append(file, '\n'), err
}

func improve(ctx context.Context, margins search.Margins, options MarginsOptions) (search.Margins, error) {
	dials := dialsOf(&margins)
	values := make([]float64, len(dials))
	for i, d := range dials {
		values[i] = float64(*d.value)
	}
	for round := range options.Rounds {
		var pulls [pairsPerRound][]float64
		err := inParallel(ctx, pairsPerRound, func(i int) error {
			pulls[i] = tryNudges(ctx, values, options.Nodes, rand.New(rand.NewPCG(options.Seed, uint64(round*pairsPerRound+i))))
			return nil
		})
		if err != nil {
			return margins, err
		}
		pace := firstPace * (1 - 0.8*float64(round)/float64(options.Rounds))
		for i, d := range dials {
			for _, pull := range pulls {
				values[i] = max(values[i]+pace*pull[i], d.least)
			}
			*d.value = int(math.Round(values[i]))
		}
		if done := round + 1; done%max(options.Rounds/10, 1) == 0 {
			fmt.Fprintf(options.Progress, "after %d games: %+v\n", 2*pairsPerRound*done, margins)
		}
	}
	return margins, nil
}

// tryNudges plays a pair of games, and returns each margin's nudge times the points by which its side won.
func tryNudges(ctx context.Context, values []float64, nodes int, random *rand.Rand) (pull []float64) {
	var rivals [2]search.Margins
	up, down := dialsOf(&rivals[0]), dialsOf(&rivals[1])
	for i, value := range values {
		nudge, carry := up[i].nudge*float64(2*random.IntN(2)-1), random.Float64()
		// Margins are whole numbers. Rounding at random keeps the fraction on average.
		*up[i].value, *down[i].value = int(max(value+nudge, up[i].least)+carry), int(max(value-nudge, up[i].least)+carry)
		pull = append(pull, nudge)
	}

	rule := tunedRules[random.IntN(len(tunedRules))]
	opener := newPlayer(ctx, eval.Default(rule), nodes)
	opener.options.Network = network.Default(rule)
	opener.open(random, 0, closeScore, int64(nodes/4))
	lead := 0
	for first := range rivals {
		b := new(*opener.board)
		var players [2]player
		for i := range players {
			players[i] = player{board: b, searcher: search.New(playerBytes), options: opener.options}
			players[i].options.Margins = &rivals[(first+i)%2]
		}
		lead += duel(b, players) * (1 - 2*first)
	}
	for i := range pull {
		pull[i] *= float64(lead) / 2
	}
	return pull
}

// duel returns 1 if the player who moves first wins, -1 if the other does, and 0 if the game drags on.
func duel(b *board.Board, players [2]player) int {
	for ply := range longestGame {
		moves, forced := b.Choices()
		best := search.Line{Moves: moves}
		if b.WinsIn() > 0 {
			best.Score = search.Win - 1
		} else if !forced {
			best, _ = players[ply%2].search()
		}
		if plies := search.PliesToEnd(best.Score); plies != 0 {
			return cmp.Compare(plies, 0) * (1 - 2*(ply%2))
		}
		b.Play(best.Moves[0])
	}
	return 0
}
