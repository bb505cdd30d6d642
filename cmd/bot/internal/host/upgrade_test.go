package host

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	pgtest "gomokubot/internal/standin/postgres"
	"gomokubot/storage"
)

// oldFile returns the path of a database in format 1, alone in its folder.
func oldFile(t *testing.T) string {
	t.Helper()
	packed, err := os.ReadFile("../../../../storage/testdata/format-1.db.gz")
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "gomoku.db")
	data, err := io.ReadAll(reader)
	if err := errors.Join(err, os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantFormat1(t *testing.T, path string) {
	t.Helper()
	store, err := storage.OpenReadOnly(path)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	if found, err := store.Check(); err != nil || found.OldFormat != 1 || len(found.Copies) > 0 {
		t.Errorf("%s was upgraded: %+v, %v", path, found, err)
	}
}

func diagnosis(path string) string {
	var out strings.Builder
	var h Host
	h.Settings.Storage.Path = path
	found, err := h.checkDatabase()
	if err != nil {
		return err.Error()
	}
	(&doctor{out: &out}).reportDatabase(path, found)
	return out.String()
}

func TestDoctorAndBackupLeaveAnOlderFormatAsItIs(t *testing.T) {
	path, backup := oldFile(t), filepath.Join(t.TempDir(), "backup.db")
	if said := diagnosis(path); !strings.Contains(said, "is in format 1") {
		t.Errorf("doctor says: %s", said)
	}
	h := &Host{Log: t.Output()}
	h.Settings.Storage.Path = path
	if err := h.Backup(io.Discard, backup); err != nil {
		t.Fatal(err)
	}
	wantFormat1(t, path)
	wantFormat1(t, backup)
}

func TestMigrateLeavesItsFileAsItIs(t *testing.T) {
	path := oldFile(t)
	if err := Migrate(io.Discard, path, pgtest.New(t)); err != nil {
		t.Fatal(err)
	}
	wantFormat1(t, path)
}

func TestAnUpgradeIsLoggedAndDoctorNamesItsCopy(t *testing.T) {
	var log strings.Builder
	path, h := oldFile(t), &Host{logger: slog.New(slog.NewTextHandler(&log, nil))}
	if err := h.openStore(path); err != nil {
		t.Fatal(err)
	}
	h.stop()
	saved := path + ".format-1-copy"
	if said := log.String(); !strings.Contains(said, "upgraded the database") || !strings.Contains(said, filepath.Base(saved)) {
		t.Errorf("the log says: %s", said)
	}
	if said := diagnosis(path); !strings.Contains(said, saved) || strings.Contains(said, "is in format") {
		t.Errorf("doctor says: %s", said)
	}
}
