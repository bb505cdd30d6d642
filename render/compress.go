package render

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/klauspost/compress/flate"
)

// rowBytes is a row's length in a PNG file, where a leading zero says "not filtered".
const rowBytes = 1 + pictureSide

// compressor holds the tables and the buffer that are worth reusing.
type compressor struct {
	deflate  *flate.Writer
	output   bytes.Buffer
	checksum uint32
	midway   bool // deflate has rows that are not in output yet
	row      [rowBytes]byte
}

func newCompressor(level int) (*compressor, error) {
	deflate, err := flate.NewWriter(nil, level)
	return &compressor{deflate: deflate}, err
}

// compress returns the picture's rows as a zlib stream, valid until the next call.
func (c *compressor) compress(picture *image.Paletted, ready strips) ([]byte, error) {
	const zlibHeader = "\x78\x01" // deflate with a 32 KB window
	c.reset()
	c.output.WriteString(zlibHeader)
	rest := picture.Rect
	for i, s := range ready {
		if s == nil {
			continue
		}
		if err := c.writeRows(picture, image.Rect(0, rest.Min.Y, pictureSide, stripArea(i).Min.Y)); err != nil {
			return nil, err
		}
		if err := c.pause(); err != nil {
			return nil, err
		}
		c.output.Write(s.deflated)
		c.checksum = joinAdler(c.checksum, s.checksum, stripHeight*rowBytes)
		rest.Min.Y = stripArea(i).Max.Y
	}
	if err := c.writeRows(picture, rest); err != nil {
		return nil, err
	}
	if err := c.deflate.Close(); err != nil {
		return nil, err
	}
	c.output.Write(binary.BigEndian.AppendUint32(nil, c.checksum))
	return c.output.Bytes(), nil
}

func (c *compressor) reset() {
	c.output.Reset()
	c.deflate.Reset(&c.output)
	c.checksum, c.midway = adlerStart, false
}

func (c *compressor) writeRows(picture *image.Paletted, area image.Rectangle) error {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		copy(c.row[1:], rowOf(picture, area, y))
		c.checksum, c.midway = updateAdler(c.checksum, c.row[:]), true
		if _, err := c.deflate.Write(c.row[:]); err != nil {
			return err
		}
	}
	return nil
}

// pause ends the output on a whole byte and forgets the rows so far, so that a strip can follow.
func (c *compressor) pause() error {
	if !c.midway {
		return nil
	}
	err := c.deflate.Flush()
	c.deflate.Reset(&c.output)
	c.midway = false
	return err
}
