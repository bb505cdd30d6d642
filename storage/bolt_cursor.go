package storage

import (
	"bytes"

	bolt "go.etcd.io/bbolt"

	"gomokubot/storage/internal/pages"
)

// mostEmptyPages ends a backward scan that damage has led past its first key.
const mostEmptyPages = 1 << 20

// cursor probes each leaf before bbolt's cursor can step onto it. At a flaw, the scan ends.
type cursor struct {
	bolt *bolt.Cursor
	in   probedBucket
	// probed is the last leaf that has been examined.
	probed *pages.Range
	flaw   error
}

// canLeave reports whether it is safe to seek a key, and to step from it.
func (c *cursor) canLeave(key []byte) bool {
	if c.flaw == nil && (c.probed == nil || !c.probed.Holds(key)) {
		leaf, flaw := c.in.examine(key)
		c.probed, c.flaw = &leaf, flaw
	}
	return c.flaw == nil
}

func (c *cursor) seek(goal []byte) (key, record []byte) {
	if !c.canLeave(goal) {
		return nil, nil
	}
	if key, record = c.bolt.Seek(goal); key != nil && !c.canLeave(key) { // it may have stepped to the next leaf
		return nil, nil
	}
	return key, record
}

func (c *cursor) scanForward(s span, visit func(key, record []byte) bool) {
	key, record := c.seek(s.from)
	for s.holds(key) && c.canLeave(key) && visit(key, record) {
		key, record = c.bolt.Next()
	}
}

func (c *cursor) scanBackward(s span, visit func(key, record []byte) bool) {
	first, _ := c.seek(s.from)
	if !s.holds(first) {
		return
	}
	key, record := c.seekBefore(s.to)
	// Prev also returns nil on a page that this transaction has emptied, so only the first key marks the end.
	for gaps := 0; c.flaw == nil; key, record = c.bolt.Prev() {
		if key != nil {
			if !c.canLeave(key) || !visit(key, record) || bytes.Compare(key, first) <= 0 {
				return
			}
		} else if gaps++; gaps > mostEmptyPages {
			c.flaw = pages.Flaw("keys are out of order")
		}
	}
}

// seekBefore goes to the last key before end, which may be nil.
func (c *cursor) seekBefore(end []byte) (key, record []byte) {
	if end != nil {
		if after, _ := c.seek(end); after != nil {
			return c.bolt.Prev()
		}
	}
	if c.flaw == nil {
		c.flaw = c.in.tree.ProbeEnd()
	}
	if c.flaw != nil {
		return nil, nil
	}
	return c.bolt.Last()
}
