package config

import (
	"strings"
	"testing"
)

func TestThePagesAddress(t *testing.T) {
	t.Chdir(t.TempDir())
	load := func(name, value string) (Config, error) {
		return Load("", []string{name + "=" + value})
	}
	for given, want := range map[string]string{
		"":                                "",
		"https://Gomoku.example/":         "https://gomoku.example",
		"https://example.org:8443/a/b-1/": "https://example.org:8443/a/b-1",
		"http://localhost:8516":           "http://localhost:8516",
		"http://[::1]:8516":               "http://[::1]:8516",
	} {
		if c, err := load("GOMOKU_WEB_URL", given); err != nil || c.Web != (Web{want, "127.0.0.1:8516"}) {
			t.Errorf("%s: got %+v, %v", given, c.Web, err)
		}
	}
	for _, given := range []string{
		"gomoku.example", "http://gomoku.example", "http://192.168.0.2", "https://ann:secret@gomoku.example", "https://gomoku.example/?a",
		"https://gomoku.example/#a", "https://gomoku.example/a;b", "https://gomoku.example/../a", "https://gomoku.example/" + strings.Repeat("a", 200),
	} {
		if _, err := load("GOMOKU_WEB_URL", given); err == nil || !strings.Contains(err.Error(), "GOMOKU_WEB_URL must be an https address") {
			t.Errorf("%s: got %v", given, err)
		}
	}
	if c, err := load("GOMOKU_WEB_LISTEN", ":9000"); err != nil || c.Web.Listen != "127.0.0.1:9000" {
		t.Errorf("got %+v, %v", c.Web, err)
	}
	if _, err := load("GOMOKU_WEB_LISTEN", "9000"); err == nil || !strings.Contains(err.Error(), `such as ":8516"`) {
		t.Errorf("got %v", err)
	}
}
