// Package stack readies a new goroutine for the deep calls of a turn.
package stack

// turn is about how much stack a turn needs at its deepest, inside a transaction.
const turn = 96 << 10

// Grow makes the caller's stack large enough at once. Otherwise the runtime doubles it several times on the
// way down, and each time adjusts every frame so far.
func Grow() { reserve(-1) }

// reserve has a large frame, which it touches only if asked to.
//
//go:noinline
func reserve(at int) byte {
	if at < 0 {
		return 0
	}
	var room [turn]byte
	return room[at]
}
