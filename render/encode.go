package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// compressor holds the tables and the buffer that are worth reusing.
type compressor struct {
	zlib   *zlib.Writer
	output bytes.Buffer
}

var compressors = sync.Pool{New: func() any {
	writer, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // Only an unknown level fails.
	return &compressor{zlib: writer}
}}

// encodePNG encodes an opaque picture. It stands in for image/png, whose
// compressor is several times slower and cannot be replaced.
func encodePNG(picture *image.Paletted) ([]byte, error) {
	c := compressors.Get().(*compressor)
	defer compressors.Put(c)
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

// compress returns the picture's rows as PNG stores them, valid until the next call.
func (c *compressor) compress(picture *image.Paletted) ([]byte, error) {
	c.output.Reset()
	c.zlib.Reset(&c.output)
	row := make([]byte, 1+picture.Rect.Dx()) // The leading zero says "not filtered".
	for y := range picture.Rect.Dy() {
		copy(row[1:], picture.Pix[y*picture.Stride:])
		if _, err := c.zlib.Write(row); err != nil {
			return nil, err
		}
	}
	if err := c.zlib.Close(); err != nil {
		return nil, err
	}
	return c.output.Bytes(), nil
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
