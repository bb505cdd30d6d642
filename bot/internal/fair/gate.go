package fair

import "sync"

// Bounds are the most that one member, one server and everyone may have of something at once.
type Bounds struct{ Member, Server, All int }

// Gate counts what is under way, and turns away what would pass its bounds.
// Its methods may be called concurrently.
type Gate struct {
	bounds Bounds

	mu               sync.Mutex
	members, servers map[string]int
	all              int
}

// NewGate returns a gate that nobody has passed.
func NewGate(bounds Bounds) *Gate {
	return &Gate{bounds: bounds, members: map[string]int{}, servers: map[string]int{}}
}

// Enter never waits. If it reports true, Leave must follow.
func (g *Gate) Enter(owner Owner) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.members[owner.Member] >= g.bounds.Member || g.servers[owner.Server] >= g.bounds.Server || g.all >= g.bounds.All {
		return false
	}
	g.members[owner.Member]++
	g.servers[owner.Server]++
	g.all++
	return true
}

// Leave undoes an Enter.
func (g *Gate) Leave(owner Owner) {
	g.mu.Lock()
	defer g.mu.Unlock()
	countDown(g.members, owner.Member)
	countDown(g.servers, owner.Server)
	g.all--
}

func countDown(counts map[string]int, key string) {
	counts[key]--
	if counts[key] == 0 {
		delete(counts, key)
	}
}
