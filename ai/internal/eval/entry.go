package eval

import "gomokubot/ai/internal/pattern"

// Entry is all that the engine knows about one side's code on a point. Black's entry and white's
// add up to the point's, in which each side's threat has its own bits, and the rest are sums.
type Entry uint64

// Where an entry's parts start. An order is stored plus orderBias, so that it is never negative.
const (
	threatBits = 4
	suspectAt  = 2 * threatBits
	orderAt    = suspectAt + 2
	orderBits  = 9
	orderBias  = 128
	valuesAt   = 32
	valueBits  = 16
)

// newEntry takes values and orders by the side to move.
func newEntry(side pattern.Side, threat pattern.Threat, suspect bool, values [2]int16, orders [2]int8) Entry {
	e := Entry(threat) << (threatBits * side)
	if suspect {
		e |= 1 << (suspectAt + side)
	}
	for mover := range 2 {
		e += Entry(int(orders[mover])+orderBias)<<(orderAt+orderBits*mover) + Entry(values[mover])<<(valuesAt+valueBits*mover)
	}
	return e
}

// Threat returns what the side would make.
func (e Entry) Threat(side pattern.Side) pattern.Threat {
	return pattern.Threat(e >> (threatBits * (side & 1)) & (1<<threatBits - 1))
}

// IsSuspect reports whether the point may be forbidden to the side: see pattern.Code.Threat.
func (e Entry) IsSuspect(side pattern.Side) bool { return e>>(suspectAt+side&1)&1 != 0 }

// Order rates a move on the point, from an entry that is the sum of so many sides'.
func (e Entry) Order(mover pattern.Side, sides int) int {
	return int(e>>(orderAt+orderBits*(mover&1))&(1<<orderBits-1)) - sides*orderBias
}

// Values returns the point's part in the position's value.
func (e Entry) Values() Values { return Values(e >> valuesAt) }

// Values is a value with black to move, plus 65,536 times the one with white to move, so that one addition serves both.
type Values int32

// Split returns the two values, each of which must fit in 16 bits.
func (v Values) Split() (black, white int32) {
	black = int32(int16(v))
	return black, (int32(v) - black) >> valueBits
}
