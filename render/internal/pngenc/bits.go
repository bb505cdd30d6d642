package pngenc

import (
	"encoding/binary"
)

// bitString is up to maxBits bits, the first lowest, above a byte that has their number.
type bitString uint64

const maxBits = 56

func newBits(value uint64, count int) bitString { return bitString(value<<8) | bitString(count) }

func (b bitString) len() int { return int(b & 0xff) }

// then returns b followed by next. Together they must be no longer than maxBits.
func (b bitString) then(next bitString) bitString { return b + next>>8<<(8+b&0xff) + next&0xff }

// pack appends b to some strings, as part of the last one if that has room.
func pack(strings []bitString, b bitString) []bitString {
	if last := len(strings) - 1; last >= 0 && strings[last].len()+b.len() <= maxBits {
		strings[last] = strings[last].then(b)
		return strings
	}
	return append(strings, b)
}

// bitWriter fills bytes from their lowest bit, as deflate does.
type bitWriter struct {
	bytes []byte
	// written counts the bits. Those of a byte that is not full are in pending too.
	written, pending uint64
}

func (w *bitWriter) reset() { w.written, w.pending = 0, 0 }

func (w *bitWriter) write(strings ...bitString) {
	const word = 8
	if needed := int(w.written/8) + word*len(strings); needed > len(w.bytes) {
		w.bytes = append(w.bytes, make([]byte, needed)...)
	}
	bytes, written, pending := w.bytes, w.written, w.pending
	for _, b := range strings {
		// A whole word is stored, and the next one overwrites all but its full bytes.
		pending |= uint64(b>>8) << (written & 7)
		binary.LittleEndian.PutUint64(bytes[written/8:], pending)
		pending >>= (written&7 + uint64(b&0xff)) & 56
		written += uint64(b & 0xff)
	}
	w.written, w.pending = written, pending
}

// finish fills the last byte up, and returns what was written. That is valid until the next reset.
func (w *bitWriter) finish() []byte { return w.bytes[:(w.written+7)/8] }

// strings returns a copy of what was written.
func (w *bitWriter) strings() (all []bitString) {
	for i, b := range w.finish() {
		all = pack(all, newBits(uint64(b), min(int(w.written)-8*i, 8)))
	}
	return all
}
