package ration

import (
	"context"
	"slices"
	"sync"
)

// Queue lets a few callers in at a time. Their groups take turns, so that a
// group with many waiting delays another by only one of them.
type Queue struct {
	mu      sync.Mutex
	free    int
	length  int
	waiting map[string][]chan struct{}
	// turns lists the groups that have someone waiting, the next first.
	turns []string
}

// NewQueue returns a queue that lets so many in at once.
func NewQueue(places int) *Queue {
	return &Queue{free: places, waiting: map[string][]chan struct{}{}}
}

// Len returns how many are waiting.
func (q *Queue) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.length
}

// Enter waits for a place, or fails with ctx's error.
func (q *Queue) Enter(ctx context.Context, group string) (leave func(), _ error) {
	admitted := make(chan struct{})
	q.change(func() {
		if len(q.waiting[group]) == 0 {
			q.turns = append(q.turns, group)
		}
		q.waiting[group] = append(q.waiting[group], admitted)
		q.length++
	})
	select {
	case <-admitted:
		return func() { q.change(func() { q.free++ }) }, nil
	case <-ctx.Done():
		q.change(func() {
			if i := slices.Index(q.waiting[group], admitted); i >= 0 {
				q.remove(group, i)
			} else { // it was let in meanwhile
				q.free++
			}
		})
		return nil, ctx.Err()
	}
}

// change runs f under the lock, and then fills the free places.
func (q *Queue) change(f func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for f(); q.free > 0 && len(q.turns) > 0; q.free-- {
		group := q.turns[0]
		q.turns = append(q.turns[1:], group)
		close(q.waiting[group][0])
		q.remove(group, 0)
	}
}

func (q *Queue) remove(group string, i int) {
	q.length--
	if q.waiting[group] = slices.Delete(q.waiting[group], i, i+1); len(q.waiting[group]) == 0 {
		delete(q.waiting, group)
		q.turns = slices.DeleteFunc(q.turns, func(other string) bool { return other == group })
	}
}
