//go:build unix

package cli

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"

	"gomokubot/storage"
)

func TestAHaltedBotLeavesItsSuccessorsSocket(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gomoku.db")
	old, err := openDatabase(path, slog.New(slog.DiscardHandler))
	if err := errors.Join(err, os.Remove(path)); err != nil {
		t.Fatal(err)
	}
	<-old.watched
	successor, err := openDatabase(path, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer successor.close()
	old.close()
	if _, err := makeBackupQuietly(path); err != nil {
		t.Error(err)
	}
}

func makeBackupQuietly(path string) (string, error) {
	cmd := backupCommand()
	cmd.SetOut(io.Discard)
	return path + ".copy", makeBackup(cmd, path, path+".copy")
}

func TestAHaltedBotStopsThoughATransactionNeverReturns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gomoku.db")
	synctest.Test(t, func(t *testing.T) {
		store, err := storage.Open(path)
		if err := errors.Join(err, os.Truncate(path, 0)); err != nil {
			t.Fatal(err)
		}
		d := &database{Store: store, watched: make(chan struct{}), halt: store.Watch()}
		close(d.watched)
		var h host
		h.database.Store(d)
		stopped, stop := context.WithCancel(t.Context())
		stop()
		if err := h.await(stopped, nil); !errors.Is(err, storage.ErrHalted) {
			t.Errorf("got %v", err)
		}
	})
}
