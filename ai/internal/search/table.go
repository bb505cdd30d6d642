package search

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"gomokubot/ai/internal/board"
)

// bound says which way a stored score may be wrong.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// result is what the table remembers of a position. The zero bound is a miss.
type result struct {
	move  board.Pos
	score int
	depth int
	bound bound
}

// slot holds a packed result and its hash xor that result, so that threads need
// no lock: a slot torn between two writes matches no position.
type slot struct{ check, data atomic.Uint64 }

// bucket fills one cache line.
type bucket [4]slot

// Table is a transposition table. Threads may share it.
type Table struct {
	buckets []bucket
	age     uint8
}

// NewTable returns a table of at most the given bytes.
func NewTable(bytes int) *Table {
	t := &Table{buckets: make([]bucket, max(bytes/int(unsafe.Sizeof(bucket{})), 1))}
	clear(t.buckets) // a fresh page that is read first and written later faults twice
	return t
}

func (t *Table) bucket(hash uint64) *bucket {
	i, _ := bits.Mul64(hash, uint64(len(t.buckets)))
	return &t.buckets[i]
}

func unpack(data uint64) result {
	return result{board.Pos(data), int(int16(data >> 16)), int(int16(data >> 32)), bound(data >> 48)}
}

func (t *Table) probe(hash uint64, ply int) result {
	b := t.bucket(hash)
	for i := range b {
		if data := b[i].data.Load(); b[i].check.Load()^data == hash {
			r := unpack(data)
			r.score = shiftWin(r.score, -ply)
			return r
		}
	}
	return result{}
}

// store takes the position's own slot, or else the shallowest, older searches' first.
func (t *Table) store(hash uint64, ply int, r result) {
	b := t.bucket(hash)
	victim, least := 0, infinity
	for i := range b {
		data := b[i].data.Load()
		old := unpack(data)
		if b[i].check.Load()^data == hash {
			if r.move == 0 {
				r.move = old.move
			}
			victim = i
			break
		}
		if worth := old.depth - 4*onePly*int(t.age-uint8(data>>56)); worth < least {
			victim, least = i, worth
		}
	}
	data := uint64(r.move) | uint64(uint16(shiftWin(r.score, ply)))<<16 | uint64(uint16(r.depth))<<32 |
		uint64(r.bound)<<48 | uint64(t.age)<<56
	b[victim].data.Store(data)
	b[victim].check.Store(hash ^ data)
}
