package pages

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
)

// Head is the state of a file after one commit.
type Head struct {
	// Commit rises by one with each.
	Commit uint64

	pageSize              int
	root, freelist, pages uint64
}

// Size is how many bytes of the file are in use.
func (h Head) Size() int64 { return int64(h.pages) * int64(h.pageSize) }

// meta is a Head as it is stored. Pages 0 and 1 hold one each, and commits write them in turn.
type meta [64]byte

const (
	commitAt   = 48
	checksumAt = 56
)

func (m meta) commit() uint64 { return order.Uint64(m[commitAt:]) }

func (m meta) sound() bool { return m.soundAs(m.commit()) }

// soundAs reports whether the checksum would hold if the commit had that number.
func (m meta) soundAs(commit uint64) bool {
	order.PutUint64(m[commitAt:], commit)
	hash := fnv.New64a()
	hash.Write(m[:checksumAt])
	return hash.Sum64() == order.Uint64(m[checksumAt:])
}

// notAfter reports whether a meta, though it may be damaged, is plainly no later than a commit.
// The two of a backup can be equal, and those of a copy that has been written to once, two apart.
func (m meta) notAfter(commit uint64) bool {
	if m.soundAs(commit+1) || m.soundAs(commit+2) {
		return false
	}
	return m.commit() == commit || m.commit() == commit-1 || m.soundAs(commit) || m.soundAs(commit-1)
}

func (m meta) head(pageSize int) Head {
	return Head{
		Commit: m.commit(), pageSize: pageSize,
		root: order.Uint64(m[16:]), freelist: order.Uint64(m[32:]), pages: order.Uint64(m[40:]),
	}
}

// readMetas also returns the page of the one that bbolt uses: the later, unless that is damaged.
func readMetas(file io.ReaderAt, pageSize int) (metas [2]meta, current int, err error) {
	for i := range metas {
		if err := readAt(file, metas[i][:], int64(i*pageSize+headerSize)); err != nil {
			return metas, 0, err
		}
	}
	if metas[1].commit() > metas[0].commit() {
		current = 1
	}
	if metas[current].sound() {
		return metas, current, nil
	}
	if metas[1-current].sound() {
		return metas, 1 - current, nil
	}
	return metas, 0, Flaw("both header pages are unreadable")
}

// Current returns the head that bbolt would use.
func Current(file io.ReaderAt, pageSize int) (Head, error) {
	metas, current, err := readMetas(file, pageSize)
	return metas[current].head(pageSize), err
}

// Follows reports whether the file's header can be the result of one commit on a head.
func Follows(file io.ReaderAt, before Head) bool {
	metas, current, err := readMetas(file, before.pageSize)
	if err != nil || metas[current].commit() != before.Commit+1 {
		return false
	}
	other := metas[1-current]
	earlier := other.head(before.pageSize)
	earlier.Commit = before.Commit // a copy of a file numbers the same state twice
	return !other.sound() || earlier == before
}

// ErrLastChange is the flaw of a file that is sound but for its latest commit.
const ErrLastChange = Flaw("may hold the last change")

// Latest is Current, but fails if a later head may have been lost. bbolt would take that
// for a write that a crash has torn, and undo a commit that the players have seen.
func Latest(file io.ReaderAt, pageSize int) (Head, error) {
	metas, current, err := readMetas(file, pageSize)
	if err != nil {
		return Head{}, err
	}
	if other := metas[1-current]; !other.sound() && !other.notAfter(metas[current].commit()) {
		return Head{}, fmt.Errorf("header page %d is unreadable, and %w", 1-current, ErrLastChange)
	}
	return metas[current].head(pageSize), nil
}

func readAt(file io.ReaderAt, into []byte, offset int64) error {
	_, err := file.ReadAt(into, offset)
	if errors.Is(err, io.EOF) {
		return Flaw("the file is cut short")
	}
	return err
}
