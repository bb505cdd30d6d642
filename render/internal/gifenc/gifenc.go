// Package gifenc builds a looping GIF a frame at a time. It stands in for image/gif,
// which wants all the frames at once: tens of megabytes for a long game.
package gifenc

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"time"
)

// ClearIndex is a pixel that lets the frames before show. No palette is so long as to use it.
const ClearIndex = 255

// Writer holds the file so far.
type Writer struct {
	file   []byte
	packer lzw.Writer
	packed bytes.Buffer
}

// NewWriter starts a file whose frames share one palette.
func NewWriter(size image.Point, colors []color.NRGBA) *Writer {
	const (
		has256Colors = 0xf7
		loopForever  = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	)
	var table [3 * 256]byte
	for i, c := range colors {
		table[3*i], table[3*i+1], table[3*i+2] = c.R, c.G, c.B
	}
	file := appendPoint([]byte("GIF89a"), size)
	file = append(file, has256Colors, 0, 0) // no background color, square pixels
	file = append(file, table[:]...)
	return &Writer{file: append(file, loopForever...)}
}

// WriteFrame lays a frame over those before it, and shows the result for a while.
// The frame's Pix must hold its own pixels and no others.
func (w *Writer) WriteFrame(frame *image.Paletted, delay time.Duration) {
	const (
		control        = "\x21\xf9\x04"
		keptAndClear   = 1<<2 | 1 // The frame is not disposed of, and has a clear color.
		imageSeparator = 0x2c
		bitsPerPixel   = 8
		longestBlock   = 255
	)
	w.file = append(append(w.file, control...), keptAndClear)
	w.file = binary.LittleEndian.AppendUint16(w.file, uint16(delay/(10*time.Millisecond)))
	w.file = append(w.file, ClearIndex, 0, imageSeparator)
	w.file = appendPoint(appendPoint(w.file, frame.Rect.Min), frame.Rect.Size())
	w.file = append(w.file, 0, bitsPerPixel) // no colors of its own, not interlaced
	w.packed.Reset()
	w.packer.Reset(&w.packed, lzw.LSB, bitsPerPixel)
	_, _ = w.packer.Write(frame.Pix) // Writing to a bytes.Buffer cannot fail.
	_ = w.packer.Close()
	for block := range slices.Chunk(w.packed.Bytes(), longestBlock) {
		w.file = append(append(w.file, byte(len(block))), block...)
	}
	w.file = append(w.file, 0)
}

// Finish returns the file.
func (w *Writer) Finish() []byte {
	const trailer = 0x3b
	return append(w.file, trailer)
}

func appendPoint(file []byte, p image.Point) []byte {
	return binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(file, uint16(p.X)), uint16(p.Y))
}
