package delivery

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"gomokubot/bot/internal/subject"
	"gomokubot/storage"
)

// claimInterval is how often to ask for a display that another process is busy with.
const claimInterval = 20 * time.Millisecond

// lock waits until nobody else, in any process, is showing a subject.
func (d *Deliverer) lock(ctx context.Context, s subject.Subject) (unlock func(), err error) {
	leave := d.showing.lock(s)
	for {
		release, err := d.Store.Claim(fmt.Sprint("display ", s.Key()))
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

// locks is a mutex for each subject, kept only while someone wants it.
type locks struct {
	mu        sync.Mutex
	bySubject map[subject.Subject]*lock
}

type lock struct {
	// held is a channel because a test's simulated time stands still for a goroutine that waits on a mutex.
	held   chan struct{}
	wanted int
}

func (m *locks) lock(id subject.Subject) (unlock func()) {
	m.mu.Lock()
	if m.bySubject == nil {
		m.bySubject = map[subject.Subject]*lock{}
	}
	l := m.bySubject[id]
	if l == nil {
		l = &lock{held: make(chan struct{}, 1)}
		m.bySubject[id] = l
	}
	l.wanted++
	m.mu.Unlock()

	l.held <- struct{}{}
	return func() {
		<-l.held
		m.mu.Lock()
		defer m.mu.Unlock()
		l.wanted--
		if l.wanted == 0 {
			delete(m.bySubject, id)
		}
	}
}
