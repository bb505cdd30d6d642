package cli

import (
	"os"
	"strings"
	"testing"

	"gomokubot/storage"
)

func TestUnusualCallsOfTheLastReleaseStillRun(t *testing.T) {
	t.Chdir(t.TempDir())
	store, err := storage.Open("gomoku.db")
	if err != nil {
		t.Fatal(err)
	}
	store.Close()
	if err := os.WriteFile("large.txt", []byte("h8\n"+strings.Repeat(" ", 17<<20)), 0o600); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]struct {
		status int
		output string
	}{
		"backup --db gomoku.db -o -":                         {0, "a file named -"},
		"arena greedy greedy --games 2 --parallel 2000":      {0, "2 of 2 games"},
		"arena greedy greedy --games 2 --openings large.txt": {0, "2 of 2 games"},
		// The missing folder ends the command once its flags are accepted.
		"tune --games 2000000 -o missing/weights.json": {1, "weights.json"},
	} {
		var out strings.Builder
		status := Program{}.Execute(t.Context(), strings.Fields(line), strings.NewReader(""), &out, &out)
		if status != want.status || !strings.Contains(out.String(), want.output) {
			t.Errorf("%s ended with %d: %s", line, status, &out)
		}
	}
	if _, err := os.Stat("-"); err != nil {
		t.Error(err)
	}
}
