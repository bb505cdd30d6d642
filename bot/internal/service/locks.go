package service

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

// claimInterval is how often to ask for a display that another process is busy with.
const claimInterval = 20 * time.Millisecond

// lockDisplay waits until nobody else, in any process, is showing a match.
func (s *Service) lockDisplay(ctx context.Context, id match.ID) (unlock func(), err error) {
	leave := s.showing.lock(id)
	for {
		release, err := s.Store.Claim(fmt.Sprint("display ", id))
		if err == nil {
			return func() { release(); leave() }, nil
		}
		if errors.Is(err, storage.ErrClaimed) {
			select {
			case <-time.After(claimInterval):
				continue
			case <-ctx.Done():
				err = ctx.Err()
			}
		}
		leave()
		return nil, err
	}
}

// matchLocks is a mutex for each match, kept only while someone wants it.
type matchLocks struct {
	mu    sync.Mutex
	locks map[match.ID]*matchLock
}

type matchLock struct {
	// held is a channel because a test's simulated time stands still for a goroutine that waits on a mutex.
	held   chan struct{}
	wanted int
}

func (m *matchLocks) lock(id match.ID) (unlock func()) {
	m.mu.Lock()
	if m.locks == nil {
		m.locks = map[match.ID]*matchLock{}
	}
	l := m.locks[id]
	if l == nil {
		l = &matchLock{held: make(chan struct{}, 1)}
		m.locks[id] = l
	}
	l.wanted++
	m.mu.Unlock()

	l.held <- struct{}{}
	return func() {
		<-l.held
		m.mu.Lock()
		defer m.mu.Unlock()
		if l.wanted--; l.wanted == 0 {
			delete(m.locks, id)
		}
	}
}
