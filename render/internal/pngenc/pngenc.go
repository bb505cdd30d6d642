// Package pngenc writes opaque, paletted PNG files. It stands in for image/png,
// whose compressor is several times slower and cannot be replaced.
package pngenc

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"sync"

	"github.com/klauspost/compress/flate"
)

// Encoder writes at one level of compression. It is safe for concurrent use.
type Encoder struct {
	level       int
	compressors sync.Pool
}

// Tight's files are a sixth smaller than Quick's, for a millisecond or two more.
var (
	Quick = &Encoder{level: flate.BestSpeed}
	Tight = &Encoder{level: 5}
)

func (e *Encoder) borrow() *compressor {
	if c, ok := e.compressors.Get().(*compressor); ok {
		return c
	}
	deflate, _ := flate.NewWriter(nil, e.level) // It fails only for a level that does not exist.
	return &compressor{deflate: deflate}
}

// Strip compresses the rows of a picture from top up to, but without, bottom.
func (e *Encoder) Strip(picture *image.Paletted, top, bottom int) *Strip {
	c := e.borrow()
	defer e.compressors.Put(c)
	c.output.Reset()
	checksum := c.writeRows(picture, top, bottom, c.deflate.Flush)
	return &Strip{top, bottom, bytes.Clone(c.output.Bytes()), checksum}
}

// Encode returns a picture's file. The ready strips, from the top down, take the place of their rows; nil ones are skipped.
func (e *Encoder) Encode(picture *image.Paletted, ready []*Strip) []byte {
	c := e.borrow()
	defer e.compressors.Put(c)
	pixels := c.compress(picture, ready)

	const (
		signature         = "\x89PNG\r\n\x1a\n"
		bitDepth, indexed = 8, 3
		framing           = 128 // at least all but the pixels and the colors
	)
	header := binary.BigEndian.AppendUint32(nil, uint32(picture.Rect.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(picture.Rect.Dy()))
	header = append(header, bitDepth, indexed, 0, 0, 0) // deflate, plain filters, not interlaced
	colors := make([]byte, 0, 3*len(picture.Palette))
	for _, entry := range picture.Palette {
		r, g, b, _ := entry.RGBA()
		colors = append(colors, byte(r>>8), byte(g>>8), byte(b>>8))
	}

	file := append(make([]byte, 0, framing+len(colors)+len(pixels)), signature...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "PLTE", colors)
	file = appendChunk(file, "IDAT", pixels)
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
