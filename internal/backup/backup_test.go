package backup

import (
	"context"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

func names(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestAFailedBackupLeavesTheOldOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "copy.db")
	good, bad := Save(path, strings.NewReader("whole")), Save(path, iotest.TimeoutReader(strings.NewReader("ha")))
	if data, _ := os.ReadFile(path); good != nil || bad == nil || string(data) != "whole" || len(names(filepath.Dir(path))) != 1 {
		t.Errorf("got %v, %v, %q in %v", good, bad, data, names(filepath.Dir(path)))
	}
}

func TestTheScheduleOutlastsRestartsAndFailuresAndRotatesOnlyItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		s := Schedule{Folder: t.TempDir(), Every: 24 * time.Hour, Keep: 2, Logger: slog.New(slog.DiscardHandler), Source: func(path string) error {
			if calls++; calls == 4 {
				return io.ErrShortWrite
			}
			return os.WriteFile(path, nil, 0o600)
		}}
		s.Verify = func(string) error { return nil }
		if err := os.WriteFile(filepath.Join(s.Folder, Name(time.Now())), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		for range 8 {
			ctx, stop := context.WithTimeout(t.Context(), 10*time.Hour)
			s.Run(ctx)
			stop()
		}
		want := []string{"gomoku-20000101-000000.db", "scheduled-20000103-000000.db", "scheduled-20000104-001000.db"}
		if got := names(s.Folder); !slices.Equal(got, want) {
			t.Errorf("got %v", got)
		}

		s.Verify = func(string) error { return io.ErrUnexpectedEOF }
		ctx, stop := context.WithTimeout(t.Context(), 72*time.Hour)
		defer stop()
		if s.Run(ctx); !slices.Equal(names(s.Folder)[:3], want) {
			t.Errorf("damaged backups have pushed out sound ones: %v", names(s.Folder))
		}
	})
}

func TestRotationOutlastsAWrongClockAndAFolderNamedLikeAPattern(t *testing.T) {
	s := Schedule{Folder: filepath.Join(t.TempDir(), "backups [1]"), Keep: 1}
	want := []string{"scheduled-20000102-000000.db", "scheduled-29990101-000000.db"}
	if err := os.Mkdir(s.Folder, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range append([]string{"scheduled-20000101-000000.db", "scheduled-20000101-120000.db.new-1"}, want...) {
		if err := os.WriteFile(filepath.Join(s.Folder, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.rotate(); err != nil || !slices.Equal(names(s.Folder), want) {
		t.Errorf("got %v, %v", names(s.Folder), err)
	}
}

func TestABackupFromTheFutureNeitherDelaysTheNextNorIsKeptInItsPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := Schedule{
			Folder: t.TempDir(), Every: 24 * time.Hour, Keep: 2, Logger: slog.New(slog.DiscardHandler),
			Source: func(path string) error { return os.WriteFile(path, nil, 0o600) }, Verify: func(string) error { return nil },
		}
		if err := s.Source(filepath.Join(s.Folder, "scheduled-29990101-000000.db")); err != nil || s.Latest().Year() != 2999 {
			t.Fatalf("got %v, %v", s.Latest(), err)
		}
		ctx, stop := context.WithTimeout(t.Context(), time.Hour)
		defer stop()
		s.Run(ctx)
		if kept, err := s.KeepLatest(); err != nil || filepath.Base(kept) != "gomoku-20000101-000000.db" {
			t.Errorf("got %s, %v", kept, err)
		}
	})
}

func TestListGoesByDateWhoeverMadeTheBackup(t *testing.T) {
	folder := t.TempDir()
	want := []string{"scheduled-20000101-000000.db", "gomoku-20000102-000000.db", "by-hand.db"}
	for _, name := range append([]string{"notes.txt", "scheduled-20000103-000000.db.new-1"}, want...) {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got := List(folder); !slices.EqualFunc(got, want, func(f File, name string) bool { return filepath.Base(f.Path) == name }) {
		t.Errorf("got %v", got)
	}
}

func TestAFolderNamedLikeABackupIsNoneToTheScheduleEither(t *testing.T) {
	s := Schedule{Folder: t.TempDir(), Keep: 1}
	only := filepath.Join(s.Folder, "scheduled-20000101-000000.db")
	if err := os.WriteFile(only, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(filepath.Join(s.Folder, "scheduled-20000102-000000.db"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := s.rotate(); err != nil || len(List(s.Folder)) != 1 || s.Latest().Day() != 1 {
		t.Errorf("got %v, the latest of %v, and %v", List(s.Folder), s.Latest(), err)
	}
}
