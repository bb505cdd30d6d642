package match

// Center starts with black's first stone on the center.
const Center Opening = "center"

var centerTable = table{turns: []Turn{{Until: 1, Zone: within(1)}}}

// MustPlayCenter reports whether the next stone can go only on the center.
//
// Deprecated: Use Turn, whose Points serve every opening.
func (m Match) MustPlayCenter() bool { return m.Turn().Outside == CenterFirst }
