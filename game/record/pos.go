package record

import "gomokubot/game"

const (
	posSize = 15
	posPass = 0xf0
)

// isPos reports whether data is a count and that many different points, or passes. The format has no other mark.
func isPos(data []byte) bool {
	if len(data) < 2 || int(data[0]) != len(data)-1 {
		return false
	}
	var seen [posSize * posSize]bool
	for _, b := range data[1:] {
		if b == posPass {
			continue
		}
		if int(b) >= len(seen) || seen[b] {
			return false
		}
		seen[b] = true
	}
	return true
}

// readPos reads points that are numbered row by row from the top left.
func readPos(data []byte, d Defaults) (Record, *Error) {
	t := transcript{rule: game.Renju, ruleSource: customary, size: posSize}
	t.note(fromPos, "")
	for _, b := range data[1:] {
		p := fromTop(int(b)%posSize, int(b)/posSize, posSize)
		if b == posPass {
			p = game.Pass
		}
		t.moves = append(t.moves, move{p, p.String()})
	}
	return t.replay(d)
}
