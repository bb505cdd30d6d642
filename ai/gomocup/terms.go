package gomocup

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
)

// ThinkingTime returns how long a search may run for its move to arrive within the limit.
func ThinkingTime(limit time.Duration) time.Duration {
	return max(limit-min(12*time.Millisecond, limit/4)-limit*3/100, 0)
}

const (
	// movesAhead is how many more moves the match's time is always spread over.
	movesAhead = 16
	// mostShares is how many moves' time a move that does not settle may take.
	mostShares = 3
	// programMB is the memory that the program needs besides a search's tables.
	programMB = 32
)

// terms is what the manager has said by INFO. A nil time has not been given.
type terms struct {
	ruleBits          int64
	turn, match, left *time.Duration
	memory, nodes     int64
	depth, threads    int64
	// moved is set if a move has been made since the manager last gave the time left.
	moved bool
	// told is set if left is the manager's figure, and checkable if it is that figure less one move.
	told, checkable bool
	lag             lag
}

// set takes a key in lower case, and ignores one that it does not know.
func (t *terms) set(key, value string) error {
	n, err := strconv.ParseInt(value, 10, 64)
	milliseconds := time.Duration(min(max(n, 0), unlimited)) * time.Millisecond
	changed := *t
	switch key {
	case "rule":
		changed.ruleBits = n
	case "timeout_turn":
		changed.turn = &milliseconds
	case "timeout_match":
		changed.match = &milliseconds
		if t.moved && (t.match == nil || *t.match != milliseconds) {
			changed.restartClock() // left was what remained of the old limit
		}
	case "time_left":
		if left, limited := t.matchLeft(); err == nil && limited && t.checkable {
			changed.lag.addToLast(left - milliseconds)
		}
		changed.left, changed.moved, changed.told, changed.checkable = &milliseconds, false, true, false
	case "max_memory":
		changed.memory = n
	case "max_node":
		changed.nodes = n
	case "max_depth":
		changed.depth = n
	case "thread_num":
		changed.threads = n
	default:
		return nil
	}
	if err != nil {
		return fmt.Errorf("INFO %s is ignored: %q is not a whole number", key, value)
	}
	*t = changed
	return nil
}

// restartClock forgets the time left, but not the lag.
func (t *terms) restartClock() {
	t.left, t.told, t.checkable = nil, false, false
}

func (t *terms) rule() (game.Rule, error) {
	switch {
	case t.ruleBits < 0:
		return 0, errors.New("this rule is not supported: send INFO rule 0 (freestyle), 1 (standard), 4 (renju) or 9 (caro)")
	case t.ruleBits&caroBit != 0:
		return game.Caro, nil
	case t.ruleBits&renjuBit != 0, t.ruleBits == yixinRenju:
		return game.Renju, nil
	case t.ruleBits&exactFiveBit != 0:
		return game.Standard, nil
	default:
		return game.Freestyle, nil
	}
}

// apply returns the level as the terms bound it, for one move of at most movesLeft that the engine has yet to make.
func (t *terms) apply(level ai.Level, movesLeft int) ai.Level {
	level.Time = ThinkingTime(t.moveLimit(level.Time, movesLeft))
	if t.depth > 0 {
		level.Depth = int(min(int64(level.Depth), t.depth))
	}
	if t.threads > 0 {
		level.Threads = int(min(int64(runtime.NumCPU()), t.threads))
	}
	if t.nodes > 0 {
		level.Nodes = max(int(min(t.nodes/int64(max(level.Threads, 1)), math.MaxInt)), 1)
	}
	if t.memory > 0 {
		// Half, because the heap grows to twice what is in use before it is collected.
		level.MemoryMB = int(max(min(int64(level.MemoryMB), (t.memory>>20-programMB)/2), 1))
	}
	return level
}

// stretch lets a move take several times its share of the match's clock, and stop when it has settled.
// It leaves alone a level without the network, and a move whose turn is too short for that.
func (t *terms) stretch(level ai.Level) ai.Level {
	longest := mostShares * level.Time
	if _, limited := t.matchLeft(); limited && level.Network && level.Algorithm != ai.MCTS && level.Nodes == 0 &&
		(t.turn == nil || longest <= ThinkingTime(t.lag.shorten(*t.turn))) {
		level.Time, level.Thrifty = longest, true
	}
	return level
}

// moveLimit returns the level's own limit only if the manager has set none.
func (t *terms) moveLimit(own time.Duration, movesLeft int) time.Duration {
	left, limited := t.matchLeft()
	share := max(left-t.lag.reserve(movesLeft), 0) / movesAhead
	switch {
	case limited && t.turn != nil:
		return min(t.lag.shorten(*t.turn), share)
	case limited:
		return share
	case t.turn != nil:
		own = t.lag.shorten(*t.turn)
	}
	if t.left != nil && *t.left > 0 {
		return min(own, t.lag.shorten(*t.left))
	}
	return own
}

// matchLeft returns the time for the rest of the game, if that is limited.
func (t *terms) matchLeft() (left time.Duration, limited bool) {
	known := cmp.Or(t.left, t.match)
	if known == nil || t.match != nil && *t.match == 0 {
		return 0, false
	}
	return *known, *known < unlimited*time.Millisecond
}

// spend notes a move's overrun, and keeps the match's clock until the manager next gives the time left.
func (t *terms) spend(used, planned time.Duration) {
	t.lag.addMove(used - planned)
	t.moved, t.told, t.checkable = true, false, t.told
	if left, limited := t.matchLeft(); limited {
		t.left = new(max(left-used, 0))
	}
}
