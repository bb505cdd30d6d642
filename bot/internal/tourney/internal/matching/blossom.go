package matching

import "slices"

// node is a vertex, or a blossom: an odd cycle of nodes, all matched among themselves but for one vertex, the base.
type node struct {
	base     int
	vertices []int
	// nearest gives, for each vertex of the graph, the one here with the least slack to it.
	// It stays true, because the prices within a node move together.
	nearest []int

	parent *node   // the blossom directly around this node
	cycle  []*node // the one with the base first; nil for a vertex
	joins  []edge  // joins[i] leads from cycle[i] to the next; those at odd i are matched
	price  int64   // a blossom's may not fall below 0

	label   label
	up      edge // from here to the parent in the tree
	closing edge // of an outer node: its edge of least slack to another, which would close an odd cycle
}

// indexOf finds the node of a blossom's cycle that holds a vertex.
func (m *matcher) indexOf(b *node, v int) int {
	child := m.leaf[v]
	for child.parent != b {
		child = child.parent
	}
	return slices.Index(b.cycle, child)
}

// rebase rematches the inside of a node so that v is its base.
func (m *matcher) rebase(b *node, v int) {
	if b.base == v {
		return
	}
	i := m.indexOf(b, v)
	b.base = v
	b.cycle = slices.Concat(b.cycle[i:], b.cycle[:i])
	b.joins = slices.Concat(b.joins[i:], b.joins[:i])
	m.rebase(b.cycle[0], v)
	for j := 1; j < len(b.cycle); j += 2 {
		m.join(b.cycle[j], b.cycle[j+1], b.joins[j])
	}
}

// pathFromRoot lists the tree's nodes from the root down to the one that holds v.
func (m *matcher) pathFromRoot(v int) []*node {
	path := []*node{m.top[v]}
	for b := path[0]; b.up != noEdge; {
		b = m.top[b.up.to]
		path = append(path, b)
	}
	slices.Reverse(path)
	return path
}

// shrink makes a blossom of the cycle that an edge between two outer nodes closes.
func (m *matcher) shrink(e edge) {
	down, back := m.pathFromRoot(e.from), m.pathFromRoot(e.to)
	shared := 1
	for shared < min(len(down), len(back)) && down[shared] == back[shared] {
		shared++
	}
	fork := down[shared-1]
	b := &node{base: fork.base, cycle: []*node{fork}, nearest: slices.Clone(fork.nearest)}
	for _, child := range down[shared:] {
		b.cycle, b.joins = append(b.cycle, child), append(b.joins, child.up.reversed())
	}
	b.joins = append(b.joins, e)
	for _, child := range slices.Backward(back[shared:]) {
		b.cycle, b.joins = append(b.cycle, child), append(b.joins, child.up)
	}
	for _, child := range b.cycle {
		child.parent = b
		b.vertices = append(b.vertices, child.vertices...)
		for v, u := range child.nearest {
			if m.slack(edge{v, u}) < m.slack(edge{v, b.nearest[v]}) {
				b.nearest[v] = u
			}
		}
	}
	m.makeTop(b)
	m.makeOuter(b, fork.up)
}

// expand opens an inner blossom whose price is spent. The tree then runs through its cycle, from where it enters to
// the base, on the side with an even number of edges. The nodes on the other side are free.
func (m *matcher) expand(b *node) {
	i := m.indexOf(b, b.up.from)
	for _, child := range b.cycle {
		child.parent, child.label = nil, free
		m.makeTop(child)
	}
	forward := i%2 == 1
	step := func() (*node, edge) {
		if forward {
			up := b.joins[i].reversed()
			i = (i + 1) % len(b.cycle)
			return b.cycle[i], up
		}
		i--
		return b.cycle[i], b.joins[i]
	}
	b.cycle[i].label, b.cycle[i].up = inner, b.up
	for i != 0 {
		m.makeOuter(step())
		child, up := step()
		child.label, child.up = inner, up
	}
}

func (m *matcher) makeTop(b *node) {
	for _, v := range b.vertices {
		m.top[v] = b
	}
}
