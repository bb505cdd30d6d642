package render

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"sync"

	"github.com/klauspost/compress/flate"
)

// encoder writes PNG files at one level of compression. It stands in for
// image/png, whose compressor is several times slower and cannot be replaced.
type encoder struct {
	level       int
	compressors sync.Pool
}

// The tight encoder's files are a sixth smaller, for a millisecond or two more.
var (
	quickEncoder = &encoder{level: flate.BestSpeed}
	tightEncoder = &encoder{level: 5}
)

func (e *encoder) borrow() (*compressor, error) {
	if c, ok := e.compressors.Get().(*compressor); ok {
		return c, nil
	}
	return newCompressor(e.level)
}

// encode returns the file for an opaque picture, some of whose strips are ready.
func (e *encoder) encode(picture *image.Paletted, ready strips) ([]byte, error) {
	c, err := e.borrow()
	if err != nil {
		return nil, err
	}
	defer e.compressors.Put(c)
	pixels, err := c.compress(picture, ready)
	if err != nil {
		return nil, err
	}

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
	return appendChunk(file, "IEND", nil), nil
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
