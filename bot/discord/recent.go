package discord

import "sync"

// recent is a map that keeps at least its last size entries, and at most twice
// as many. It is safe for concurrent use.
type recent[V any] struct {
	mu         sync.Mutex
	size       int
	young, old map[string]V
}

func newRecent[V any](size int) *recent[V] {
	return &recent[V]{size: size, young: map[string]V{}}
}

func (r *recent[V]) get(key string) (V, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if value, ok := r.young[key]; ok {
		return value, true
	}
	value, ok := r.old[key]
	return value, ok
}

// put stores a value, and reports whether its key is new.
func (r *recent[V]) put(key string, value V) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	_, young := r.young[key]
	_, old := r.old[key]
	if !young && len(r.young) == r.size {
		r.old, r.young = r.young, map[string]V{}
	}
	r.young[key] = value
	return !young && !old
}

func (r *recent[V]) delete(key string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.young, key)
	delete(r.old, key)
}
