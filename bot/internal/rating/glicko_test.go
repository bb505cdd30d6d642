package rating

import (
	"math"
	"testing"
)

func TestTheWorkedExampleInGlickmansPaper(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Result{Rating{Value: 1400, Deviation: 30}, 1},
		Result{Rating{Value: 1550, Deviation: 100}, 0},
		Result{Rating{Value: 1700, Deviation: 300}, 0},
	)
	// The paper rounds at each step, and so ends at 1464.06 where exact arithmetic gives 1464.05.
	if math.Abs(got.Value-1464.06) > 0.015 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v", got)
	}
}

func TestGamesMakeARatingSureAndIdlenessUnsure(t *testing.T) {
	r, games := Unrated, 0
	for ; r.IsProvisional() && games < 100; games++ {
		r = r.After(Result{r, float64(games % 2)})
	}
	if games < 8 || games > 20 {
		t.Errorf("provisional for %d games", games)
	}
	if !r.Idle(52).IsProvisional() || r.Idle(1e6).Deviation != Unrated.Deviation || r.Idle(0) != r {
		t.Errorf("%+v idles to %+v", r, r.Idle(52))
	}
}
