package arena

import "math"

// pairCounts counts pairs of games by the first player's half points in them,
// 0 to 4. The pair is the unit because its two games share an opening: a
// lopsided one gives a win and a loss, which is no evidence either way.
type pairCounts [5]float64

// moments returns the number of pairs, and the mean and variance of a pair's score from 0 to 1.
func (c pairCounts) moments() (n, mean, variance float64) {
	for halves, count := range c {
		n += count
		mean += count * float64(halves) / 4
	}
	mean /= n
	for halves, count := range c {
		deviation := float64(halves)/4 - mean
		variance += count * deviation * deviation / n
	}
	return n, mean, variance
}

// padded adds two lost and two won games, as the Agresti-Coull interval does.
// Without them a few equal results would have no variance, and look certain.
func (c pairCounts) padded() pairCounts {
	c[0]++
	c[4]++
	return c
}

// elo returns the first player's lead and its 95% interval. Any of them can be infinite.
func (c pairCounts) elo() (estimate, low, high float64) {
	const z = 1.959964
	_, score, _ := c.moments()
	n, mean, variance := c.padded().moments()
	margin := z * math.Sqrt(variance/n)
	return eloOf(score), eloOf(min(mean-margin, score)), eloOf(max(mean+margin, score))
}

func eloOf(score float64) float64 {
	score = min(max(score, 0), 1)
	return 400 * math.Log10(score/(1-score))
}

func scoreOf(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// SPRT is a sequential test of whether the first player leads by Elo1 rather
// than by Elo0, which is less. It errs either way one time in twenty.
type SPRT struct{ Elo0, Elo1 float64 }

// sprtBound is the log-likelihood ratio that settles the test, and so does its negative.
var sprtBound = math.Log(0.95 / 0.05)

// logLikelihoodRatio takes the pairs' mean score to be normally distributed.
func (t SPRT) logLikelihoodRatio(c pairCounts) float64 {
	n, mean, variance := c.padded().moments()
	score0, score1 := scoreOf(t.Elo0), scoreOf(t.Elo1)
	return n * (score1 - score0) * (2*mean - score0 - score1) / (2 * variance)
}
