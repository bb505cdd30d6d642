// Package pngenc writes opaque, paletted PNG files, in two ways.
//
// Encode takes any picture. It stands in for image/png, whose compressor is several times
// slower and cannot be replaced. But it still looks at every pixel, while boards differ in where
// their parts lie, and hardly in which parts they have. So a Tiling compresses each part once,
// and makes a file of the parts' ready bits, and of references to rows that repeat.
package pngenc

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"slices"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// unfiltered is the byte before each row, which says that its pixels follow as they are.
const unfiltered = 0

// compressor holds the tables and the buffer that are worth reusing.
type compressor struct {
	zlib   *zlib.Writer
	output bytes.Buffer
}

var compressors = sync.Pool{New: func() any {
	writer, _ := zlib.NewWriterLevel(nil, 5) // It fails only for a level that does not exist.
	return &compressor{zlib: writer}
}}

// Encode returns a picture's file.
func Encode(picture *image.Paletted) []byte {
	c := compressors.Get().(*compressor)
	defer compressors.Put(c)
	c.output.Reset()
	c.zlib.Reset(&c.output)
	var row []byte
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		row = append(append(row[:0], unfiltered), picture.Pix[picture.PixOffset(picture.Rect.Min.X, y):][:picture.Rect.Dx()]...)
		_, _ = c.zlib.Write(row) // Writing to a bytes.Buffer cannot fail.
	}
	_ = c.zlib.Close()
	return file(head(picture), c.output.Bytes())
}

// head returns a picture's file up to its pixels.
func head(picture *image.Paletted) []byte {
	const (
		signature         = "\x89PNG\r\n\x1a\n"
		bitDepth, indexed = 8, 3
	)
	header := binary.BigEndian.AppendUint32(nil, uint32(picture.Rect.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(picture.Rect.Dy()))
	header = append(header, bitDepth, indexed, 0, 0, 0) // deflate, plain filters, not interlaced
	colors := make([]byte, 0, 3*len(picture.Palette))
	for _, entry := range picture.Palette {
		r, g, b, _ := entry.RGBA()
		colors = append(colors, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	return appendChunk(appendChunk([]byte(signature), "IHDR", header), "PLTE", colors)
}

// file returns a copy of a head, followed by a zlib stream of the rows.
func file(head, rows []byte) []byte {
	const framing = 2 * 12 // of the two chunks
	start := slices.Grow(slices.Clip(head), len(rows)+framing)
	return appendChunk(appendChunk(start, "IDAT", rows), "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
