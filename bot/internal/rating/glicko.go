// Package rating is Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system".
package rating

import "math"

// Rating is a player's strength and how sure it is, on the familiar Glicko scale.
type Rating struct{ Value, Deviation, Volatility float64 }

// Unrated is where everyone starts.
var Unrated = Rating{1500, 350, 0.06}

const (
	// scale converts to and from the units in which the formulas work.
	scale = 173.7178
	// tau limits how fast the volatility changes.
	tau = 0.5
	// provisionalDeviation takes about a dozen games to get under.
	provisionalDeviation = 110
)

// IsProvisional reports whether the rating rests on too few or too old games.
func (r Rating) IsProvisional() bool { return r.Deviation > provisionalDeviation }

// Idle returns the rating after some periods without a game, which make it less sure.
func (r Rating) Idle(periods float64) Rating {
	r.Deviation = min(math.Sqrt(r.Deviation*r.Deviation+max(periods, 0)*square(scale*r.Volatility)), Unrated.Deviation)
	return r
}

// Result is a game against an opponent: 1 for a win, 0.5 for a draw, 0 for a loss.
type Result struct {
	Opponent Rating
	Score    float64
}

// After returns the rating after a period with at least one result.
func (r Rating) After(results ...Result) Rating {
	phi := r.Deviation / scale
	var information, surprise float64
	for _, result := range results {
		weight := 1 / math.Sqrt(1+3*square(result.Opponent.Deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-result.Opponent.Value)/scale))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (result.Score - expected)
	}
	volatility := newVolatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+volatility*volatility)+information)
	return Rating{r.Value + scale*phi*phi*surprise, scale * phi, volatility}
}

// newVolatility is the paper's step 5: it finds a root by the Illinois algorithm.
func newVolatility(sigma, phi, variance, delta float64) float64 {
	start, spread := math.Log(sigma*sigma), phi*phi+variance
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(delta*delta-spread-e)/(2*(spread+e)*(spread+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > 1e-6; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
