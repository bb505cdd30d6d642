package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	pgtest "gomokubot/internal/standin/postgres"
)

func runMigrate(t *testing.T, args ...string) (string, error) {
	t.Helper()
	out, err := outcome(call(t, "", append([]string{"migrate"}, args...)...))
	if strings.Contains(out, pgtest.Password) || err != nil && strings.Contains(err.Error(), pgtest.Password) {
		t.Errorf("the password shows: %s, %v", out, err)
	}
	return out, err
}

func TestAGameGoesOnAfterMigrating(t *testing.T) {
	w := running(t)
	url, path := pgtest.New(t), filepath.Join(w.folder, "gomoku.db")
	board := w.duel(w.channel, "", "h8")
	w.stop()
	if out, err := runMigrate(t, "--db", path, url); err != nil || !strings.Contains(out, "1 live and 0 finished") {
		t.Fatalf("got %s, %v", out, err)
	}
	if _, err := runMigrate(t, "--db", path, url); err == nil || !strings.Contains(err.Error(), "not empty") {
		t.Errorf("a second time: %v", err)
	}
	w.usePostgres(url)
	w.start()
	w.public(w.bob.Press(board, "i9"), "Move 2")
	w.public(w.eve.Run(w.channel, "/gomoku start"))
	if moves := w.moves(w.ann, w.channel); len(moves) != 2 {
		t.Errorf("the game has the moves %v", moves)
	}
}

func TestMigrateSaysWhatIsWrong(t *testing.T) {
	missing, url := filepath.Join(t.TempDir(), "none.db"), "postgres://bot:"+pgtest.Password+"@/games?host="+t.TempDir()
	for want, args := range map[string][]string{
		"must be a URL":      {"--db", missing, "other.db"},
		"PostgreSQL already": {"--db", url, url},
		"nothing to copy":    {"--db", missing, url},
	} {
		if _, err := runMigrate(t, args...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
