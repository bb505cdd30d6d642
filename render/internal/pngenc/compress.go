package pngenc

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/klauspost/compress/flate"
)

// Strip is some rows of a picture, compressed without regard to any others, so that many files can share it.
type Strip struct {
	top, bottom int
	deflated    []byte
	checksum    uint32 // of the rows before they were compressed
}

// compressor holds the tables and the buffers that are worth reusing.
type compressor struct {
	deflate *flate.Writer
	output  bytes.Buffer
	row     []byte
}

// compress returns the picture's rows as a zlib stream, valid until the next call.
func (c *compressor) compress(picture *image.Paletted, ready []*Strip) []byte {
	const zlibHeader = "\x78\x01" // deflate with a 32 KB window
	c.output.Reset()
	c.output.WriteString(zlibHeader)
	checksum, y := emptyAdler, picture.Rect.Min.Y
	advance := func(bottom int, sum uint32) {
		checksum = joinAdler(checksum, sum, uint64((bottom-y)*(1+picture.Rect.Dx())))
		y = bottom
	}
	for _, s := range ready {
		if s == nil {
			continue
		}
		if y < s.top {
			advance(s.top, c.writeRows(picture, y, s.top, c.deflate.Flush))
		}
		c.output.Write(s.deflated)
		advance(s.bottom, s.checksum)
	}
	advance(picture.Rect.Max.Y, c.writeRows(picture, y, picture.Rect.Max.Y, c.deflate.Close))
	c.output.Write(binary.BigEndian.AppendUint32(nil, checksum))
	return c.output.Bytes()
}

// writeRows compresses rows by themselves, ends them on a whole byte with Flush or Close, and returns their checksum.
func (c *compressor) writeRows(picture *image.Paletted, top, bottom int, end func() error) uint32 {
	const unfiltered = 0
	c.deflate.Reset(&c.output)
	checksum := emptyAdler
	for y := top; y < bottom; y++ {
		c.row = append(c.row[:0], unfiltered)
		c.row = append(c.row, picture.Pix[picture.PixOffset(picture.Rect.Min.X, y):][:picture.Rect.Dx()]...)
		checksum = addAdler(checksum, c.row)
		_, _ = c.deflate.Write(c.row) // Writing to a bytes.Buffer cannot fail.
	}
	_ = end()
	return checksum
}
