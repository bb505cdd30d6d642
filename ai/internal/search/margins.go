package search

import (
	_ "embed"
	"encoding/json"
	"sync"
)

// Margins say how boldly a search skips and reduces. Those of score are in eval.Scale, those
// of order in eval.OrderScale, and those of depth in quarter plies. A share is in 64ths.
type Margins struct {
	// A position so far below the window gets only a look at its fours, and one so far above it none.
	Razor, RazorPerPly       int
	Futility, FutilityPerPly int
	// These shares of the two distances follow the network's doubts, so a sharp position is given more room than a quiet one.
	RazorDoubt, FutilityDoubt int

	// A position's search ends after Moves that hold, and MovesShare of its depth more,
	// or at one that looks worse than the best by Lag, and LagShare of its depth more.
	Moves, MovesShare int
	Lag, LagShare     int

	// A late move loses depth by its place, and by its lag; less so on the principal variation.
	LateShare, LagCost, PrincipalRelief int
	// It loses CutCost more where an earlier move was expected to end the search.
	CutCost int

	// A principal position loses StaleShare of the depth that its entry in the table
	// lacks, and RaisedCost for the rest of its moves whenever one raises alpha.
	StaleShare, RaisedCost int

	// Where the estimate is below the window, each 256 of that deficit adds DeficitLag
	// to a move's lag, and each 1,024 gives back DeficitRelief of its lost depth.
	DeficitLag, DeficitRelief int

	// The depth that is used up by a four, by an open three, and by the answer to one.
	FourCost, ThreeCost, DefenceCost int

	// History and Killer are the most that each adds to a move's order.
	History, Killer int
}

// linearMargins suit the linear weights. Self-play changes little when any one of them is nudged.
var linearMargins = Margins{
	Razor: 150, RazorPerPly: 136, Futility: 40, FutilityPerPly: 48,
	Moves: 2, MovesShare: 40, Lag: 24, LagShare: 80,
	LateShare: 41, LagCost: 14, PrincipalRelief: 2,
	FourCost: 3, ThreeCost: 3, DefenceCost: 3,
	History: 12, Killer: 8,
}

// marginsFile is made by `gomoku-bot tune margins`.
//
//go:embed margins.json
var marginsFile []byte

// NetworkMargins returns the margins that suit the network.
var NetworkMargins = sync.OnceValue(func() (m Margins) {
	if err := json.Unmarshal(marginsFile, &m); err != nil {
		panic(err) // the file is part of the binary
	}
	return m
})
