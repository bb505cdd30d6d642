package conditional

import (
	"slices"

	"gomokubot/game"
)

// onlyBlock returns the one legal move that keeps the opponent from winning with their next.
// There is none if they threaten nothing, if several moves would do, or if the side to move can win.
func onlyBlock(g game.Game) (block game.Point, ok bool) {
	passed, err := g.Play(game.Pass)
	if err != nil {
		return block, false
	}
	threats := slices.DeleteFunc(passed.Legal(), func(p game.Point) bool { return !wins(passed, p) })
	if len(threats) == 0 {
		return block, false
	}
	// Every point is tried, since under caro a stone beyond the end of a five stops it too.
	for _, p := range g.Legal() {
		next, _ := g.Play(p)
		switch {
		case next.Winner() != game.None:
			return block, false
		case slices.ContainsFunc(threats, func(threat game.Point) bool { return wins(next, threat) }):
		case ok:
			return block, false
		default:
			block, ok = p, true
		}
	}
	return block, ok
}

func wins(g game.Game, p game.Point) bool {
	next, err := g.Play(p)
	return err == nil && next.Winner() != game.None
}
