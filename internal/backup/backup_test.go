package backup

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"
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
	path := filepath.Join(t.TempDir(), "new", "copy.db")
	write := func(text string, failure error) error {
		return Save(path, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return errors.Join(err, failure)
		})
	}
	good, bad := write("whole", nil), write("ha", io.ErrUnexpectedEOF)
	if data, _ := os.ReadFile(path); good != nil || bad == nil || string(data) != "whole" || len(names(filepath.Dir(path))) != 1 {
		t.Errorf("got %v, %v, %q in %v", good, bad, data, names(filepath.Dir(path)))
	}
}

func TestTheScheduleOutlastsRestartsAndFailuresAndRotatesOnlyItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		s := Schedule{Folder: t.TempDir(), Every: 24 * time.Hour, Keep: 2, Logger: slog.New(slog.DiscardHandler), Source: func(io.Writer) error {
			if calls++; calls == 4 {
				return io.ErrShortWrite
			}
			return nil
		}}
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
	})
}
