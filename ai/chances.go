package ai

import (
	"math"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/search"
)

// A longer search gives the same position a score further from zero. These say what score with the network
// makes a side e times as likely to win as to lose. BenchmarkChances fits them to the results of games.
const (
	// fittedScale is that score after fittedNodes.
	fittedScale, fittedNodes = 248, 15_000
	// scaleGrowth is how many times larger it is after ten times the nodes.
	scaleGrowth = 1.18
)

// calibrate puts the estimates of a search with the network into eval.Scale.
func calibrate(result search.Result) {
	const fewest = fittedNodes / 10 // the shortest search that was fitted
	nodes := max(float64(result.Nodes)/float64(len(result.Lines)), fewest)
	scale := fittedScale * math.Pow(scaleGrowth, math.Log10(nodes/fittedNodes))
	for i, line := range result.Lines {
		if search.PliesToEnd(line.Score) == 0 {
			result.Lines[i].Score = int(math.Round(float64(line.Score) * eval.Scale / scale))
		}
	}
}
