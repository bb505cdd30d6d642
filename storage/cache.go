package storage

import (
	"bytes"
	"slices"
	"sync/atomic"

	"gomokubot/game/match"
)

// matchCache saves decoding a match, which replays its game, at each step of a turn.
// An entry counts only if its record is the stored one, byte for byte, so neither
// a rollback nor another process can make it stale.
type matchCache [512]atomic.Pointer[decodedMatch]

type decodedMatch struct {
	record []byte
	match  match.Match
}

func (c *matchCache) slot(id match.ID) *atomic.Pointer[decodedMatch] { return &c[id%match.ID(len(c))] }

func (c *matchCache) find(id match.ID, record []byte) (m match.Match, ok bool) {
	if hit := c.slot(id).Load(); hit != nil && hit.match.ID == id && bytes.Equal(hit.record, record) {
		m, ok = hit.match, true
		m.Offered = slices.Clone(m.Offered)
	}
	return m, ok
}

// keep takes over the record.
func (c *matchCache) keep(m match.Match, record []byte) {
	m.Offered = slices.Clone(m.Offered)
	c.slot(m.ID).Store(&decodedMatch{record, m})
}
