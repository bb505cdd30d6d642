package match

import "gomokubot/game"

// Center starts with black's first stone on the center.
const Center Opening = "center"

var centerTurns = []Turn{{Until: 1, zone: isCenter, Outside: CenterFirst}}

func isCenter(g game.Game, p game.Point) bool { return p == g.Center() }

// MustPlayCenter reports whether the next stone can go only on the center.
//
// Deprecated: Use Turn, whose Points serve every opening.
func (m Match) MustPlayCenter() bool { return m.Turn().Outside == CenterFirst }
