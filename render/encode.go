package render

import (
	"bytes"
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

// compressor holds the tables and the buffer that are worth reusing.
type compressor struct {
	deflate *flate.Writer
	output  bytes.Buffer
}

// encode returns the file for an opaque picture.
func (e *encoder) encode(picture *image.Paletted) ([]byte, error) {
	c, ok := e.compressors.Get().(*compressor)
	if !ok {
		writer, err := flate.NewWriter(nil, e.level)
		if err != nil {
			return nil, err
		}
		c = &compressor{deflate: writer}
	}
	defer e.compressors.Put(c)
	pixels, err := c.compress(picture)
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

// compress returns the picture's rows as a zlib stream, valid until the next call.
func (c *compressor) compress(picture *image.Paletted) ([]byte, error) {
	const zlibHeader = "\x78\x01" // deflate with a 32 KB window
	c.output.Reset()
	c.output.WriteString(zlibHeader)
	c.deflate.Reset(&c.output)
	checksum := uint32(adlerStart)
	row := make([]byte, 1+picture.Rect.Dx()) // The leading zero says "not filtered".
	for y := range picture.Rect.Dy() {
		copy(row[1:], picture.Pix[y*picture.Stride:])
		checksum = updateAdler(checksum, row)
		if _, err := c.deflate.Write(row); err != nil {
			return nil, err
		}
	}
	if err := c.deflate.Close(); err != nil {
		return nil, err
	}
	c.output.Write(binary.BigEndian.AppendUint32(nil, checksum))
	return c.output.Bytes(), nil
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
