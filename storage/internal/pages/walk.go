package pages

import (
	"bytes"
	"cmp"
	"io"
	"slices"
)

// Walk checks every page that a head leads to, and visits each entry in order. It reads
// no page twice, and keeps only a bit for each, the free list and one path through the tree.
func Walk(file io.ReaderAt, head Head, visit func(Entry)) error {
	if err := readAt(file, make([]byte, 1), head.Size()-1); err != nil {
		return err
	}
	w := walker{file: file, head: head, visit: visit, marked: make([]uint64, head.pages/64+1)}
	if err := w.markFree(); err != nil {
		return err
	}
	if err := w.tree(head.root, place{}); err != nil {
		return err
	}
	return w.findUnmarked()
}

type walker struct {
	file    io.ReaderAt
	head    Head
	visit   func(Entry)
	marked  []uint64
	buffers [deepest]page
}

// place is what a page's parent says of it.
type place struct {
	bucket string
	depth  int
	// first is the page's first key, and every key is less than limit. Either may be nil.
	first, limit []byte
}

// mark is what stops a cycle.
func (w *walker) mark(id, length uint64) error {
	if id < firstData || id >= w.head.pages || length > w.head.pages-id {
		return flawIn(id, "is outside the file")
	}
	for end := id + length; id < end; id++ {
		if w.isMarked(id) {
			return flawIn(id, "is used twice")
		}
		w.marked[id/64] |= 1 << (id % 64)
	}
	return nil
}

func (w *walker) isMarked(id uint64) bool { return w.marked[id/64]&(1<<(id%64)) != 0 }

func (w *walker) markFree() error {
	free, length, err := readFreelist(w.file, w.head)
	if err != nil || length == 0 {
		return err
	}
	for _, id := range free {
		if err := w.mark(id, 1); err != nil {
			return flawIn(w.head.freelist, "lists a free page that cannot be one")
		}
	}
	return w.mark(w.head.freelist, length)
}

// findUnmarked catches a bucket whose root has become one of its own children, which looks sound.
func (w *walker) findUnmarked() error {
	if w.head.freelist == noFreelist {
		return nil
	}
	for id := uint64(firstData); id < w.head.pages; id++ {
		if !w.isMarked(id) {
			return flawIn(id, "is neither used nor free")
		}
	}
	return nil
}

// read takes a long page in steps, so that no size is believed before another agrees with it.
func (w *walker) read(id uint64, depth int) (page, error) {
	p, pageSize := w.buffers[depth][:0], w.head.pageSize
	extend := func(size int) error {
		have := len(p)
		if size <= have {
			return nil
		}
		p = slices.Grow(p, size-have)[:size]
		w.buffers[depth] = p
		return readAt(w.file, p[have:], int64(id)*int64(pageSize)+int64(have))
	}
	if err := w.mark(id, 1); err != nil {
		return nil, err
	}
	if err := extend(pageSize); err != nil {
		return nil, err
	}
	if p.id() != id {
		return nil, flawIn(id, "has a wrong header")
	}
	if err := extend(p.tableEnd()); err != nil {
		return nil, err
	}
	if used, ok := p.used(); !ok || !p.spans(used, pageSize) {
		return nil, flawIn(id, "has a wrong layout")
	}
	if p.length() == 1 {
		return p, nil
	}
	if err := w.mark(id+1, p.length()-1); err != nil {
		return nil, err
	}
	err := extend(int(p.length()) * pageSize)
	return p, err
}

func (w *walker) tree(id uint64, at place) error {
	if at.depth >= deepest {
		return flawIn(id, "lies too deep")
	}
	p, err := w.read(id, at.depth)
	if err != nil {
		return err
	}
	if !p.inOrder(at) {
		return flawIn(id, "has keys out of order")
	}
	if p.kind() == leafKind {
		return w.leaf(id, p, at)
	}
	for i := range p.count() {
		below := place{at.bucket, at.depth + 1, p.key(i), at.limit}
		if i+1 < p.count() {
			below.limit = p.key(i + 1)
		}
		if err := w.tree(p.child(i), below); err != nil {
			return err
		}
	}
	return nil
}

func (p page) inOrder(at place) bool {
	if at.first != nil && (p.count() == 0 || !bytes.Equal(p.key(0), at.first)) {
		return false
	}
	var last []byte
	for i := range p.count() {
		key := p.key(i)
		if bytes.Compare(last, key) >= 0 {
			return false
		}
		last = key
	}
	return at.limit == nil || bytes.Compare(last, at.limit) < 0
}

func (w *walker) leaf(id uint64, p page, at place) error {
	for i := range p.count() {
		entry := p.entry(i)
		entry.In = at.bucket
		if !entry.IsBucket {
			w.visit(entry)
		} else if err := w.bucket(id, entry, at.depth+1); err != nil {
			return err
		}
	}
	return nil
}

// bucket walks one whose entry is on the page id.
func (w *walker) bucket(id uint64, entry Entry, depth int) error {
	root, inline, ok := entry.contents()
	if !ok || depth >= deepest || root == 0 && !inline.inOrder(place{}) {
		return flawIn(id, "has a wrong bucket")
	}
	w.visit(entry)
	at := place{bucket: cmp.Or(entry.In, string(entry.Key)), depth: depth}
	if root == 0 {
		return w.leaf(id, inline, at)
	}
	return w.tree(root, at)
}
