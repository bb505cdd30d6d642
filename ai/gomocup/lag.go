package gomocup

import (
	"slices"
	"time"
)

const (
	// lagMoves is how many moves' lag is remembered, from one game to the next too.
	lagMoves = 64
	// leastLag is set aside for each move to come, even if no lag has been seen.
	leastLag = time.Millisecond
	// unknownLag is set aside too at first, and fades out over firstMoves: time spent
	// before the machine is known to be busy cannot be had back.
	unknownLag = 2 * time.Millisecond
	firstMoves = 16
)

// lag is the time that recent moves cost beyond what was planned: what the engine
// overran, and what the manager charged on top of the engine's own measure.
type lag struct{ moves []time.Duration }

// addMove starts the record of a move with its overrun.
func (l *lag) addMove(overrun time.Duration) {
	l.moves = append(l.moves[max(len(l.moves)+1-lagMoves, 0):], max(overrun, 0))
}

// addToLast adds the manager's part, which is known only when it next gives the time left.
func (l *lag) addToLast(extra time.Duration) {
	l.moves[len(l.moves)-1] += max(extra, 0)
}

func (l *lag) worst() time.Duration {
	if len(l.moves) == 0 {
		return 0
	}
	return slices.Max(l.moves)
}

// usual is the mean without the worst, so that one stall is not expected of every move.
func (l *lag) usual() time.Duration {
	var sum time.Duration
	for _, d := range l.moves {
		sum += d
	}
	return (sum - l.worst()) / time.Duration(max(len(l.moves)-1, 1))
}

// reserve returns the part of a match's time to keep back for the lag of so many more moves.
// It doubles what has been seen, since a machine can get busier.
func (l *lag) reserve(moves int) time.Duration {
	unknown := unknownLag * time.Duration(max(firstMoves-len(l.moves), 0)) / firstMoves
	return 2*l.worst() + time.Duration(moves)*(leastLag+unknown+2*l.usual())
}

// shorten returns what to use of a turn's limit. It leaves a tenth, so that one stall does not stop all thinking.
func (l *lag) shorten(limit time.Duration) time.Duration {
	return max(limit-2*l.worst(), limit/10)
}
