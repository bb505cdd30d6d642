package search

const (
	// Win is the score of having won. A win that takes n plies scores Win - n.
	Win      = 30000
	infinity = Win + 1
	// maxPly bounds a line, forced replies and fours at the leaves included.
	maxPly = 120
	// decided is the least score of a forced win.
	decided = Win - 1000
)

// PliesToEnd returns in how many plies a score says that the game is won
// (positive) or lost (negative), or 0 for an estimate.
func PliesToEnd(score int) int {
	switch {
	case score >= decided:
		return Win - score
	case score <= -decided:
		return -(Win + score)
	default:
		return 0
	}
}

// shiftWin moves the origin of a won or lost score, so that the table can hold
// it relative to its position and not to the root.
func shiftWin(score, plies int) int {
	switch {
	case score >= decided:
		return score + plies
	case score <= -decided:
		return score - plies
	default:
		return score
	}
}
