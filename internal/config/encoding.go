package config

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decodeText turns a file as any editor saves it into UTF-8 with "\n" between
// lines. Bytes of a legacy encoding become U+FFFD, which is harmless in a comment.
func decodeText(data []byte) string {
	// These decoders replace what they cannot read, and never fail.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(guessEncoding(data).NewDecoder()), data)
	return newlines.Replace(strings.TrimLeft(string(decoded), "\uFEFF"))
}

// guessEncoding is for a file with no byte-order mark. TOML starts with an
// ASCII character, which in UTF-16 has a zero byte.
func guessEncoding(data []byte) encoding.Encoding {
	switch {
	case len(data) >= 2 && data[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case len(data) >= 2 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	default:
		return unicode.UTF8
	}
}
