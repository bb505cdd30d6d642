package ai

import (
	"math"

	"gomokubot/ai/internal/eval"
)

// A longer search gives the same position a score further from zero. These say what score with the network
// makes a side e times as likely to win as to lose. BenchmarkChances fits them to the results of games.
const (
	// fittedScale is that score after fittedNodes.
	fittedScale, fittedNodes = 248, 15_000
	// scaleGrowth is how many times larger it is after ten times the nodes.
	scaleGrowth = 1.18
)

// calibrate puts the estimate of a search with the network into eval.Scale.
func calibrate(score int, nodes int64) int {
	const fewest = fittedNodes / 10 // the shortest search that was fitted
	scale := fittedScale * math.Pow(scaleGrowth, math.Log10(float64(max(nodes, fewest))/fittedNodes))
	return int(math.Round(float64(score) * eval.Scale / scale))
}
