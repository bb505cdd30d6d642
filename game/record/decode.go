package record

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// tidy evens out line ends and pasted spaces, and drops the byte order marks that joined files have throughout.
var tidy = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "")

// decode turns UTF-16 into UTF-8. Legacy encodings stay as they are, since
// all that matters in a record is ASCII.
func decode(data []byte) string {
	text := string(data)
	if order := utf16Order(data); order != nil {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		text = string(utf16.Decode(units))
		if len(data)%2 != 0 {
			text += "\ufffd" // or a list cut inside h12 would end in h1
		}
	}
	return strings.TrimRight(tidy.Replace(text), "\x00\x1a") // padding, and the DOS end of file
}

// utf16Order is nil for other encodings. Without a mark, it relies on the text starting in ASCII.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case len(data) < 2:
		return nil
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), data[1] == 0:
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), data[0] == 0:
		return binary.BigEndian
	default:
		return nil
	}
}
