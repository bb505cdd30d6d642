package service

import (
	"sync"

	"gomokubot/game/match"
)

// matchLocks is a mutex for each match, kept only while someone wants it.
type matchLocks struct {
	mu    sync.Mutex
	locks map[match.ID]*matchLock
}

type matchLock struct {
	sync.Mutex
	wanted int
}

func (m *matchLocks) lock(id match.ID) (unlock func()) {
	m.mu.Lock()
	if m.locks == nil {
		m.locks = map[match.ID]*matchLock{}
	}
	l := m.locks[id]
	if l == nil {
		l = &matchLock{}
		m.locks[id] = l
	}
	l.wanted++
	m.mu.Unlock()

	l.Lock()
	return func() {
		l.Unlock()
		m.mu.Lock()
		defer m.mu.Unlock()
		if l.wanted--; l.wanted == 0 {
			delete(m.locks, id)
		}
	}
}
