package host

import (
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// diagnoseWithBackup returns what doctor says of a database that has a scheduled backup.
func diagnoseWithBackup(t *testing.T, database string) string {
	t.Helper()
	h := new(Host)
	h.Settings.Storage.Path, h.Settings.Backup.Folder = database, t.TempDir()
	if err := os.WriteFile(filepath.Join(h.Settings.Backup.Folder, "scheduled-20260101-040000.db"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Diagnose(t.Context(), &out, func() (*Host, error) { return h, nil }); err == nil {
		t.Error("doctor found no problem")
	}
	return out.String()
}

func TestDoctorSaysOneThingOfALostFile(t *testing.T) {
	out := diagnoseWithBackup(t, filepath.Join(t.TempDir(), "gomoku.db"))
	if !strings.Contains(out, "is missing, but there are backups") || strings.Count(out, "database:") != 1 {
		t.Errorf("got %s", out)
	}
}

func TestDoctorTakesNoStoppedPostgreSQLForALostFile(t *testing.T) {
	// A socket that is missing fails with the same error as a file.
	out := diagnoseWithBackup(t, "postgres:///gomoku?password=hunter2&host="+url.QueryEscape(t.TempDir()))
	if !strings.Contains(out, "PROBLEM  database") || strings.Contains(out, "Run restore") || strings.Contains(out, "hunter2") {
		t.Errorf("got %s", out)
	}
}

func TestMigrateShowsNoPasswordOfAMistakenSource(t *testing.T) {
	err := Migrate(io.Discard, "host=db password=hunter2", "postgres://unused")
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}
