//go:build unix

package host

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/storage"
)

// openHost returns a host that has only its store open.
func openHost(t *testing.T, path string) *Host {
	t.Helper()
	h := &Host{Log: t.Output(), logger: slog.New(slog.DiscardHandler)}
	h.Settings.Storage.Path = path
	if err := h.openStore(path); err != nil {
		t.Fatal(err)
	}
	return h
}

func TestAHaltedBotLeavesItsSuccessorsSocket(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gomoku.db")
	old := openHost(t, path)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	for old.halted.Load() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	successor := openHost(t, path)
	defer successor.stop()
	old.stop()
	if err := successor.Backup(t.Output(), t.TempDir()); err != nil {
		t.Error(err)
	}
}

func TestAHaltedBotStopsThoughATransactionNeverReturns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gomoku.db")
	synctest.Test(t, func(t *testing.T) {
		store, err := storage.Open(path)
		if err := errors.Join(err, os.Truncate(path, 0)); err != nil {
			t.Fatal(err)
		}
		if store.Watch() == nil {
			t.Fatal("the store has not halted")
		}
		var h Host
		h.halted.Store(store)
		stopped, stop := context.WithCancel(t.Context())
		stop()
		if err := h.await(stopped, nil); !errors.Is(err, storage.ErrHalted) {
			t.Errorf("got %v", err)
		}
	})
}
