// Package pages reads the structure of a bbolt file without trusting it.
//
// bbolt follows whatever its pages say, so one wrong bit can make it loop, allocate
// without end or skip records. Its own Tx.Check does the same, in a goroutine whose
// crash cannot be caught. Everything here ends, and stays inside the file.
package pages

import (
	"encoding/binary"
	"fmt"
)

// Flaw is an error that says what is wrong with a file's structure.
type Flaw string

func (f Flaw) Error() string { return string(f) }

func flawIn(id uint64, what string) Flaw { return Flaw(fmt.Sprintf("page %d %s", id, what)) }

const (
	headerSize  = 16
	elementSize = 16

	branchKind   = 0x01
	leafKind     = 0x02
	freelistKind = 0x10

	// firstData is the first page after the two that hold the file's header.
	firstData = 2
	// deepest is far beyond any real tree, with the buckets inside it.
	deepest = 64
)

// order is bbolt's, which writes its structures as they lie in memory.
var order = binary.NativeEndian

// page is a header, a table of elements, and then their keys and values in the same order.
type page []byte

func (p page) id() uint64     { return order.Uint64(p) }
func (p page) kind() uint16   { return order.Uint16(p[8:]) }
func (p page) count() int     { return int(order.Uint16(p[10:])) }
func (p page) length() uint64 { return uint64(order.Uint32(p[12:])) + 1 }
func (p page) tableEnd() int  { return headerSize + p.count()*elementSize }

// element is where a key starts and ends in its page, and where its value ends. In a branch the value is empty.
type element struct{ key, value, end uint64 }

func (p page) element(i int) element {
	at := headerSize + i*elementSize
	fields := p[at : at+elementSize]
	if p.kind() == branchKind {
		key := uint64(at) + uint64(order.Uint32(fields))
		end := key + uint64(order.Uint32(fields[4:]))
		return element{key, end, end}
	}
	key := uint64(at) + uint64(order.Uint32(fields[4:]))
	value := key + uint64(order.Uint32(fields[8:]))
	return element{key, value, value + uint64(order.Uint32(fields[12:]))}
}

// key and entry need a page whose layout has been checked.
func (p page) key(i int) []byte {
	e := p.element(i)
	return p[e.key:e.value]
}

func (p page) entry(i int) Entry {
	e := p.element(i)
	return Entry{Key: p[e.key:e.value], Value: p[e.value:e.end], Raw: p[e.key:], IsBucket: p.flags(i) == bucketFlag}
}

// child is for a branch, and flags for a leaf.
func (p page) child(i int) uint64 { return order.Uint64(p[headerSize+i*elementSize+8:]) }
func (p page) flags(i int) uint32 { return order.Uint32(p[headerSize+i*elementSize:]) }

// used returns how many bytes a branch or a leaf fills, by its table alone. bbolt leaves no
// gaps, so a wrong count, position or size shows in the place of the next element.
func (p page) used() (size uint64, ok bool) {
	if p.kind() != leafKind && p.kind() != branchKind || p.tableEnd() > len(p) {
		return 0, false
	}
	if p.count() == 0 { // an element here would be one that the count has lost
		return headerSize, p.kind() == leafKind && (len(p) < headerSize+elementSize || p.element(0).end == headerSize)
	}
	// Each read comes through here, so the loops do not call element.
	size = uint64(p.tableEnd())
	table, at := p[headerSize:size], uint64(headerSize)
	if p.kind() == branchKind {
		for ; len(table) >= elementSize; table, at = table[elementSize:], at+elementSize {
			position, keySize := uint64(order.Uint32(table)), uint64(order.Uint32(table[4:]))
			if at+position != size || keySize == 0 {
				return 0, false
			}
			size += keySize
		}
		return size, true
	}
	for ; len(table) >= elementSize; table, at = table[elementSize:], at+elementSize {
		position, keySize := uint64(order.Uint32(table[4:])), uint64(order.Uint32(table[8:]))
		if at+position != size || keySize == 0 || order.Uint32(table) > bucketFlag {
			return 0, false
		}
		size += keySize + uint64(order.Uint32(table[12:]))
	}
	return size, true
}

// spans reports whether the page's length suits what it holds.
func (p page) spans(used uint64, pageSize int) bool {
	room := p.length() * uint64(pageSize)
	return used <= room && room-used <= uint64(pageSize)
}
