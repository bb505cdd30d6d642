package arena

import (
	"math"
	"testing"
)

func TestEloAndItsInterval(t *testing.T) {
	// Padded, the first has 100 pairs of mean 0.6 and variance 0.09, so the
	// score is 0.6 ± 1.96 × 0.03. Unpadded it is 59/98.
	for pairs, want := range map[pairCounts]string{
		{9, 0, 60, 0, 29}: "+72 (95%: +29 to +114)",
		{29, 0, 60, 0, 9}: "-72 (95%: -114 to -29)",
		// With padding, 0.5 ± 1.96 × √0.005 / 10.
		{0, 0, 98, 0, 0}: "+0 (95%: -10 to +10)",
		// With padding, 0.99 ± 1.96 × √0.0099 / 10.
		{0, 0, 0, 0, 98}: "+607 or more (95%)",
		{98, 0, 0, 0, 0}: "-607 or less (95%)",
	} {
		if got := describeElo(pairs.elo()); got != want {
			t.Errorf("%v gives %s, want %s", pairs, got, want)
		}
	}
}

func TestLogLikelihoodRatio(t *testing.T) {
	// The leads are scores of 0.5 and 0.6, so the ratio is 100 × 0.1 × (2 × mean − 1.1) / 0.18.
	test := SPRT{Elo0: 0, Elo1: 400 * math.Log10(1.5)}
	for pairs, want := range map[pairCounts]float64{{9, 0, 60, 0, 29}: 1 / 0.18, {29, 0, 60, 0, 9}: -3 / 0.18} {
		if got := test.logLikelihoodRatio(pairs); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v gives %v, want %v", pairs, got, want)
		}
	}
}

func TestGamesArePairedInWhateverOrderTheyEnd(t *testing.T) {
	result := newResult(Match{})
	for _, rec := range []Record{{Number: 3, loser: 1}, {Number: 2, loser: nobody}, {Number: 5}, {Number: 1}, {Number: 4, loser: 1}} {
		result.add(rec)
	}
	if result.pairs != (pairCounts{0, 1, 0, 0, 1}) || result.summary() != "+2 =1 -2, 50.0%" {
		t.Errorf("got %v, %s", result.pairs, result.summary())
	}
}
