package storage

import (
	"bytes"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/game/match"
)

// matchCache saves decoding a match, which replays its game, at each step of a turn.
// An entry counts only if its record is the stored one, byte for byte, so neither
// a rollback nor another process can make it stale.
type matchCache struct {
	recent *lru.Cache[match.ID, decodedMatch]
}

type decodedMatch struct {
	record []byte
	match  match.Match
}

func newMatchCache() matchCache {
	recent, _ := lru.New[match.ID, decodedMatch](512) // It fails only for a size below 1.
	return matchCache{recent}
}

func (c matchCache) find(id match.ID, record []byte) (match.Match, bool) {
	hit, ok := c.recent.Get(id)
	hit.match.Offered = slices.Clone(hit.match.Offered)
	return hit.match, ok && bytes.Equal(hit.record, record)
}

// keep takes over the record.
func (c matchCache) keep(m match.Match, record []byte) {
	m.Offered = slices.Clone(m.Offered)
	c.recent.Add(m.ID, decodedMatch{record, m})
}
