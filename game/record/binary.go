package record

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// signatures begin the binary files that people take for records.
var signatures = []struct{ start, name string }{
	{"\xffRenLib", "RenLib"}, {"\x04\x22\x4d\x18", "LZ4"}, {"\x89PNG", "PNG"}, {"\xff\xd8\xff", "JPEG"}, {"GIF8", "GIF"},
	{"%PDF-", "PDF"}, {"PK\x03\x04", "ZIP"}, {"\x1f\x8b", "gzip"}, {"Rar!", "RAR"}, {"7z\xbc\xaf", "7z"}, {"\xd0\xcf\x11\xe0", "Office"},
}

// checkText refuses a binary file, so that its bytes are never quoted. The text is what data decodes to.
func checkText(data []byte, text string) *Error {
	for _, s := range signatures {
		if bytes.HasPrefix(data, []byte(s.start)) {
			return &Error{Problem: Binary, Text: s.name}
		}
	}
	// Every format needs ASCII. Control characters are a tenth of random bytes, and next to none of a text.
	var plain, controls int
	for _, r := range text {
		switch {
		case r < ' ' && !unicode.IsSpace(r):
			controls++
		case r < utf8.RuneSelf:
			plain++
		}
	}
	garbled := bytes.IndexByte(data, 0) >= 0 && plain*8 < utf8.RuneCountInString(text) // taken for UTF-16
	if controls*32 > len(text) || garbled {
		return &Error{Problem: Binary}
	}
	return nil
}
