package cli

import (
	"strings"
	"testing"
)

func TestAProgramNamedPbrainIsTheEngine(t *testing.T) {
	for line, want := range map[string]string{
		"bin/pbrain-gomoku":     "engine",
		"PBRAIN-Gomoku.exe":     "engine",
		"pbrain-gomoku version": "version",
		"pbrain-all/gomoku-bot": "",
	} {
		if got := strings.Join(arguments(strings.Fields(line)), " "); got != want {
			t.Errorf("%s runs %q, want %q", line, got, want)
		}
	}
}
