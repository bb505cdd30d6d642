package fair

// Backlog holds requests that have no goroutine yet. Servers take turns, and within a server
// members do. It serves one goroutine at a time.
type Backlog[T any] struct {
	gate    *Gate
	servers rotation[rotation[[]T]]
}

// NewBacklog returns an empty backlog.
func NewBacklog[T any](bounds Bounds) *Backlog[T] { return &Backlog[T]{gate: NewGate(bounds)} }

// Push adds an item, and reports whether there was room for it.
func (b *Backlog[T]) Push(owner Owner, item T) bool {
	if !b.gate.Enter(owner) {
		return false
	}
	items := b.servers.join(owner.Server).join(owner.Member)
	*items = append(*items, item)
	return true
}

// Pop removes the item whose turn it is, if there is any.
func (b *Backlog[T]) Pop() (item T, ok bool) {
	if len(b.servers.order) == 0 {
		return item, false
	}
	server, members := b.servers.first()
	member, items := members.first()
	item, *items = (*items)[0], (*items)[1:]
	members.advance(len(*items) > 0)
	b.servers.advance(len(members.order) > 0)
	b.gate.Leave(Owner{server, member})
	return item, true
}

// rotation is keys that take turns, each with a value.
type rotation[V any] struct {
	order  []string
	values map[string]*V
}

// join returns a key's value. A new key goes last.
func (r *rotation[V]) join(key string) *V {
	if r.values == nil {
		r.values = map[string]*V{}
	}
	if r.values[key] == nil {
		r.order, r.values[key] = append(r.order, key), new(V)
	}
	return r.values[key]
}

func (r *rotation[V]) first() (string, *V) { return r.order[0], r.values[r.order[0]] }

// advance moves the first key to the back, or removes it.
func (r *rotation[V]) advance(keep bool) {
	key := r.order[0]
	r.order = r.order[1:]
	if keep {
		r.order = append(r.order, key)
	} else {
		delete(r.values, key)
	}
}
