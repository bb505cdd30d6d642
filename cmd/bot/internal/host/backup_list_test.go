package host

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gomokubot/internal/backup"
	"gomokubot/storage"
)

func writeEmptyDatabase(t *testing.T, path string) {
	t.Helper()
	store, err := storage.Open(filepath.Join(t.TempDir(), "source.db"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(store.Backup(path), store.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestAnEmptyBackupIsMarkedEvenWhenLargeOnesHaveSpentTheBudget(t *testing.T) {
	folder := t.TempDir()
	writeEmptyDatabase(t, filepath.Join(folder, "gomoku-20000101-000000.db"))
	for _, name := range []string{"gomoku-20000102-000000.db", "gomoku-20000103-000000.db"} {
		if err := os.WriteFile(filepath.Join(folder, name), make([]byte, alwaysCounted+1), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got := summarize(backup.List(folder), alwaysCounted+1)
	for i, want := range []string{"NO GAMES", "too large", "CANNOT BE READ"} {
		if !strings.HasPrefix(got[i].contents, want) {
			t.Errorf("got %+v, want %q", got[i], want)
		}
	}
}

func TestDataFilesInTheBackupsFolderAreNoBackups(t *testing.T) {
	h, folder := new(Host), t.TempDir()
	h.Settings.Storage.Path, h.Settings.Backup.Folder = filepath.Join(folder, "gomoku.db"), folder
	for _, name := range []string{"gomoku.db", "gomoku-demo.db", "gomoku-play.db"} {
		writeEmptyDatabase(t, filepath.Join(folder, name))
	}
	if got := h.backups(); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestAnotherBotsFileBesideTheDataFileIsNoBackup(t *testing.T) {
	var h Host
	folder := t.TempDir()
	h.Settings.Storage.Path, h.Settings.Backup.Folder = filepath.Join(folder, "gomoku.db"), folder
	if writeEmptyDatabase(t, filepath.Join(folder, "other.db")); h.hasBackups() {
		t.Error("other.db counts")
	}
	if writeEmptyDatabase(t, filepath.Join(folder, "gomoku-20000101-000000.db")); !h.hasBackups() {
		t.Error("a dated backup does not count")
	}
}
