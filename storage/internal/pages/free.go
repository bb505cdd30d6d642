package pages

import (
	"io"
	"math"
	"os"
)

const (
	// noFreelist stands for the page of a list that bbolt was told not to store.
	noFreelist = math.MaxUint64
	// longList in place of a count means that the count comes first in the list.
	longList = math.MaxUint16
)

// readFreelist returns the free pages, and how many the list itself takes.
func readFreelist(file io.ReaderAt, head Head) (free []uint64, length uint64, err error) {
	id := head.freelist
	if id == noFreelist {
		return nil, 0, nil
	}
	start, p := int64(id)*int64(head.pageSize), make(page, headerSize+8)
	if err := readAt(file, p, start); err != nil {
		return nil, 0, err
	}
	count, skip := uint64(p.count()), uint64(headerSize)
	if count == longList {
		count, skip = order.Uint64(p[headerSize:]), headerSize+8
	}
	if p.id() != id || p.kind() != freelistKind || count > head.pages || skip+8*count > p.length()*uint64(head.pageSize) {
		return nil, 0, flawIn(id, "is not the list of free pages")
	}
	list := make([]byte, 8*count)
	if err := readAt(file, list, start+int64(skip)); err != nil {
		return nil, 0, err
	}
	free = make([]uint64, count)
	for i := range free {
		free[i] = order.Uint64(list[8*i:])
	}
	return free, p.length(), nil
}

// Scrub leaves a file, which nobody may have open, with nothing but its last state:
// it zeroes the free pages, and makes the earlier head the same as the later.
func Scrub(file *os.File, pageSize int) error {
	metas, current, err := readMetas(file, pageSize)
	if err != nil {
		return err
	}
	head := metas[current].head(pageSize)
	free, _, err := readFreelist(file, head)
	if err != nil {
		return err
	}
	zeros := make([]byte, pageSize)
	for _, id := range free {
		if _, err := file.WriteAt(zeros, int64(id)*int64(pageSize)); err != nil {
			return err
		}
	}
	if _, err := file.WriteAt(metas[current][:], int64((1-current)*pageSize+headerSize)); err != nil {
		return err
	}
	return file.Truncate(head.Size())
}
