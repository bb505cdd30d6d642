// Package plaintext is the one place where the bytes of a file become text.
package plaintext

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode returns a file as UTF-8 with "\n" between lines. Bytes of a legacy encoding stay as they are.
func Decode(data []byte) string {
	text, _, _ := transform.Bytes(Decoder(data), data) // It replaces what it cannot read, and never fails.
	return newlines.Replace(string(text))
}

// Decoder follows the byte order mark of text that begins with start, which a stream may leave empty.
func Decoder(start []byte) transform.Transformer {
	// Settings and records start in ASCII, so UTF-16 without a mark has a zero among its first two bytes.
	var unmarked transform.Transformer = transform.Nop
	switch {
	case len(start) >= 2 && start[1] == 0:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(start) >= 2 && start[0] == 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return unicode.BOMOverride(unmarked)
}
