package pages

import (
	"bytes"
	"sort"
)

// Tree is a bucket's pages in a mapped file. Its methods go where bbolt is about
// to go, and so catch what has been damaged since Walk, before bbolt can loop on it.
type Tree struct {
	file     []byte
	pageSize int
	// root is zero for a bucket that is too small to have pages, which has only the inline leaf.
	root   uint64
	inline page
	// strict also checks the order of the keys in each branch.
	strict bool
}

// NewTree returns the tree that starts at a page.
func NewTree(file []byte, pageSize int, root uint64) Tree {
	return Tree{file: file, pageSize: pageSize, root: root}
}

// Range is the keys that belong to one leaf: from From up to, but without, To. A nil end is open.
type Range struct{ From, To []byte }

// Holds reports whether a key is in the range.
func (r Range) Holds(key []byte) bool {
	return bytes.Compare(key, r.From) >= 0 && (r.To == nil || bytes.Compare(key, r.To) < 0)
}

// Bucket checks the way to a bucket in the tree, and returns its own. That of a missing bucket is empty.
func (t Tree) Bucket(name []byte) (Tree, error) {
	leaf, _, err := t.descend(after(name))
	if err != nil {
		return t, err
	}
	i, found := sort.Find(leaf.count(), func(i int) int { return bytes.Compare(name, leaf.key(i)) })
	if !found {
		return Tree{inline: make(page, headerSize)}, nil
	}
	var ok bool
	if t.root, t.inline, ok = leaf.entry(i).contents(); !ok {
		return t, flawIn(leaf.id(), "has a wrong bucket")
	}
	return t, nil
}

// SumRoots returns a checksum of the root pages of the buckets in the tree.
func (t Tree) SumRoots() (sum uint64, err error) {
	for key := []byte{}; key != nil; {
		leaf, keys, err := t.descend(after(key))
		if err != nil {
			return 0, err
		}
		for i := range leaf.count() {
			root, _, _ := leaf.entry(i).contents() // Bucket finds the other flaws
			sum = 31*sum + root
		}
		key = keys.To
	}
	return sum, nil
}

// Probe checks the way to a key.
func (t Tree) Probe(key []byte) error {
	_, _, err := t.descend(after(key))
	return err
}

// ProbeEnd checks the way to the last key.
func (t Tree) ProbeEnd() error {
	_, _, err := t.descend(func([]byte) bool { return false })
	return err
}

// Examine is Probe, and visits the entries of the key's leaf. It also checks the ways to the
// leaves on either side: a cursor can step there, and a changed key in a branch hides a record there.
func (t Tree) Examine(key []byte, visit func(Entry)) (Range, error) {
	strict := t
	strict.strict = true
	leaf, keys, err := strict.descend(after(key))
	if err != nil {
		return keys, err
	}
	for i := range leaf.count() {
		visit(leaf.entry(i))
	}
	if keys.To != nil {
		if err := t.Probe(keys.To); err != nil {
			return keys, err
		}
	}
	if keys.From != nil {
		_, _, err = t.descend(func(first []byte) bool { return bytes.Compare(first, keys.From) >= 0 })
	}
	return keys, err
}

func after(key []byte) func(first []byte) bool {
	return func(first []byte) bool { return bytes.Compare(first, key) > 0 }
}

// descend takes, in each branch, the last child whose first key is not past the goal.
func (t Tree) descend(past func(first []byte) bool) (leaf page, keys Range, err error) {
	if t.root == 0 {
		return t.inline, keys, nil
	}
	id := t.root
	var first []byte
	for range deepest {
		p, ok := t.page(id)
		if !ok || first != nil && (p.count() == 0 || !bytes.Equal(p.key(0), first)) {
			return nil, keys, flawIn(id, "is not what its parent says")
		}
		if p.kind() == leafKind {
			return p, keys, nil
		}
		if t.strict && !p.inOrder(place{limit: keys.To}) {
			return nil, keys, flawIn(id, "has keys out of order")
		}
		i := sort.Search(p.count()-1, func(i int) bool { return past(p.key(i + 1)) })
		if i+1 < p.count() {
			keys.To = p.key(i + 1)
		}
		if i > 0 {
			keys.From = p.key(i)
		}
		first, id = p.key(i), p.child(i)
	}
	return nil, keys, flawIn(id, "leads back to itself")
}

func (t Tree) page(id uint64) (p page, ok bool) {
	size := uint64(t.pageSize)
	pages := uint64(len(t.file)) / size
	if id < firstData || id >= pages {
		return nil, false
	}
	p = t.file[id*size:]
	if p.id() != id || p.length() > pages-id {
		return nil, false
	}
	p = p[:p.length()*size]
	used, ok := p.used()
	return p, ok && p.spans(used, t.pageSize)
}
