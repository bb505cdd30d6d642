package config

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const (
		asciiValue    = "# Réglages “du” bot\n[storage]\npath = 'games.db' # café\n"
		accentedValue = "[storage]\npath = 'partías.db'\n"
	)
	tests := []struct {
		name          string
		encoding      encoding.Encoding
		content, want string
	}{
		{"UTF-8", unicode.UTF8, accentedValue, "partías.db"},
		{"UTF-8 with BOM", unicode.UTF8BOM, accentedValue, "partías.db"},
		{"UTF-16 LE", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), accentedValue, "partías.db"},
		{"UTF-16 BE", unicode.UTF16(unicode.BigEndian, unicode.UseBOM), accentedValue, "partías.db"},
		{"UTF-16 LE without BOM", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), accentedValue, "partías.db"},
		{"UTF-16 BE without BOM", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), accentedValue, "partías.db"},
		{"ANSI comments", charmap.Windows1252, asciiValue, "games.db"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			for _, newline := range []string{"\n", "\r\n", "\r"} {
				content, err := test.encoding.NewEncoder().String(strings.ReplaceAll(test.content, "\n", newline))
				if err != nil {
					t.Fatal(err)
				}
				if got := mustLoad(t, content, nil).Storage.Path; got != test.want {
					t.Errorf("with %q between lines the path is %q, want %q", newline, got, test.want)
				}
			}
		})
	}
}

func TestWaysToWriteAWindowsPath(t *testing.T) {
	for written, want := range map[string]string{
		`'C:\temp\new.db'`:   `C:\temp\new.db`,
		`"C:\\temp\\new.db"`: `C:\temp\new.db`,
		`"C:/temp/new.db"`:   `C:/temp/new.db`,
		`"C:/Ann’s/new.db"`:  `C:/Ann’s/new.db`,
	} {
		if got := mustLoad(t, "storage.path = "+written, nil).Storage.Path; got != want {
			t.Errorf("%s is read as %q, want %q", written, got, want)
		}
	}
}
