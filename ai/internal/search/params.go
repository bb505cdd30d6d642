package search

// P holds the margins of the selective search.
var P = struct{ IIR, CountAll, RazorBase, Razor, FutBase, Fut, NullDepth, NullR, LMPBase, LMP, LagBase, Lag, FourCost, DefCost, ThreeCost, LMR, LagR, PVR, Window, Hist, Killer int }{
	IIR: 4, RazorBase: 150, Razor: 30, FutBase: 40, Fut: 16, NullDepth: 999, NullR: 12, LMPBase: 3, LMP: 8, LagBase: 24, Lag: 4,
	FourCost: 4, DefCost: 2, ThreeCost: 4, LMR: 8, LagR: 4, PVR: 2, Window: 40, Hist: 8, Killer: 8,
}
