// Package matching finds a cheapest perfect matching of a graph, by Edmonds' blossom algorithm, in O(n³) steps.
//
// Every vertex has a price, and an edge's slack is its cost less the prices of its ends. No slack is ever negative and
// matched edges have none, so the matching is a cheapest one once it is perfect. From each unmatched vertex in turn a
// tree grows along edges without slack, unmatched and matched by turns, until it reaches another unmatched vertex.
// When it cannot grow, prices move. An odd cycle is shrunk into one node, a blossom.
package matching

import (
	"math"
	"slices"
)

// Barred is the cost of an edge that may not be used.
const Barred = -1

// Cheapest returns each vertex's partner, or false if they cannot all have one. It asks for the cost of each pair
// u < v once. A cost is Barred, or from 0 to 2⁶⁰/n.
func Cheapest(n int, cost func(u, v int) int64) (mate []int, ok bool) {
	m := newMatcher(n, cost)
	for root := range n {
		if m.mate[root] == none && !m.match(root) {
			return nil, false
		}
	}
	return m.mate, true
}

const (
	none     = -1
	infinite = math.MaxInt64
)

type edge struct{ from, to int }

var noEdge = edge{none, none}

func (e edge) reversed() edge { return edge{e.to, e.from} }

// label is a node's place in the tree: outer nodes are an even number of edges from the root, and inner ones odd.
type label int

const (
	free label = iota
	outer
	inner
)

type matcher struct {
	cost  [][]int64 // doubled, so that half the slack between two outer nodes is whole
	price []int64   // a vertex's own, plus those of the blossoms around it
	mate  []int
	leaf  []*node // each vertex as a node
	top   []*node // the outermost node around each vertex
	reach []edge  // for a vertex that is not outer, its edge of least slack to one that is
}

func newMatcher(n int, cost func(u, v int) int64) *matcher {
	m := &matcher{price: make([]int64, n), mate: slices.Repeat([]int{none}, n), reach: make([]edge, n)}
	for u := range n {
		m.cost = append(m.cost, slices.Repeat([]int64{Barred}, n))
		m.leaf = append(m.leaf, &node{base: u, vertices: []int{u}, nearest: slices.Repeat([]int{u}, n)})
		for v := range u {
			if c := cost(v, u); c != Barred {
				m.cost[u][v], m.cost[v][u] = 2*c, 2*c
			}
		}
	}
	m.top = slices.Clone(m.leaf)
	return m
}

func (m *matcher) slack(e edge) int64 {
	if e == noEdge || m.cost[e.from][e.to] == Barred {
		return infinite
	}
	return m.cost[e.from][e.to] - m.price[e.from] - m.price[e.to]
}

// match grows a tree from an unmatched vertex until it is matched, and reports whether it could be.
func (m *matcher) match(root int) bool {
	for v, b := range m.top {
		b.label, m.reach[v] = free, noEdge
	}
	m.makeOuter(m.top[root], noEdge)
	for {
		v, delta := m.nextStep()
		if v == none {
			return false
		}
		m.movePrices(delta)
		switch b := m.top[v]; {
		case b.label == outer:
			m.shrink(b.closing)
		case b.label == inner:
			m.expand(b)
		case m.mate[b.base] == none:
			m.augment(m.reach[v])
			return true
		default:
			b.label, b.up = inner, m.reach[v]
			partner := m.mate[b.base]
			m.makeOuter(m.top[partner], edge{partner, b.base})
		}
	}
}

// nextStep returns how far prices can move before the tree must change, and a vertex of the node where it must.
func (m *matcher) nextStep() (at int, delta int64) {
	at, delta = none, infinite
	for v, b := range m.top {
		var room int64
		switch {
		case b.label == free && m.reach[v] != noEdge:
			room = m.slack(m.reach[v])
		case b.label == outer && v == b.base && b.closing != noEdge:
			room = m.slack(b.closing) / 2
		case b.label == inner && v == b.base && b.cycle != nil:
			room = b.price
		default:
			continue
		}
		if room < delta {
			at, delta = v, room
		}
	}
	return at, delta
}

func (m *matcher) movePrices(delta int64) {
	by := [...]int64{free: 0, outer: delta, inner: -delta}
	for v, b := range m.top {
		m.price[v] += by[b.label]
		if v == b.base {
			b.price += by[b.label]
		}
	}
}

// makeOuter hangs a node in the tree, and notes its edges of least slack. An edge between two outer nodes is noted
// by whichever came later.
func (m *matcher) makeOuter(b *node, up edge) {
	b.label, b.up, b.closing = outer, up, noEdge
	for v, other := range m.top {
		e := edge{v, b.nearest[v]}
		switch {
		case other == b:
		case other.label == outer:
			if m.slack(e) < m.slack(b.closing) {
				b.closing = e
			}
		case m.slack(e) < m.slack(m.reach[v]):
			m.reach[v] = e
		}
	}
}

// augment swaps matched and unmatched edges from an unmatched node, along e, up to the root.
func (m *matcher) augment(e edge) {
	for {
		parent := m.top[e.to]
		m.join(m.top[e.from], parent, e)
		if parent.up == noEdge {
			return
		}
		e = m.top[parent.up.to].up
	}
}

// join matches two nodes by an edge from a to b.
func (m *matcher) join(a, b *node, e edge) {
	m.rebase(a, e.from)
	m.rebase(b, e.to)
	m.mate[e.from], m.mate[e.to] = e.to, e.from
}
