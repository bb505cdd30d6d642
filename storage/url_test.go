package storage

import "testing"

func TestAMistypedURLIsNotShownButAnOddPathIs(t *testing.T) {
	for path, shown := range map[string]bool{
		"postgres:/bot:secret@db/games": false,
		"bot:secret@db:5432/games":      false,
		`C:\Users\a@b\games.db`:         true,
		"C:/Users/a@b/games.db":         true,
		"data/12:00@home/games.db":      true,
		"postgres.db":                   true,
	} {
		if (Redact(path) == path) != shown {
			t.Errorf("%s is shown as %s", path, Redact(path))
		}
	}
}
