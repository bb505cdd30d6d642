//go:build linux || darwin

package storage

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// limiter returns how to limit the size of files, where 0 lifts the limit. That holds
// for a whole process, so it first runs the test in one of its own, and returns nil outside it.
func limiter(t *testing.T) (limit func(size uint64)) {
	t.Helper()
	const inChild = "GOMOKU_TEST_FULL_DISK"
	if os.Getenv(inChild) == "" {
		t.Parallel()
		child := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), inChild+"=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return nil
	}
	var roomy syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy); err != nil {
		t.Fatal(err)
	}
	return func(size uint64) {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: cmp.Or(size, roomy.Cur), Max: roomy.Max}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnUpgradeOnAFullDiskLosesNothing(t *testing.T) {
	limit := limiter(t)
	if limit == nil {
		return
	}
	old := fixture(1)
	path := fileWith(t, old)
	saved := path + ".format-1-copy"

	limit(uint64(len(old) - 1))
	expectRefusal(t, path, ErrFull, "must first save a copy as "+saved)
	expectFiles(t, path, "games.db")

	// With the copy there, the commit is what finds no room.
	limit(0)
	writeFile(t, saved, old)
	limit(2 * 4096)
	for range 2 {
		expectRefusal(t, path, ErrFull, "Every game is in the copy "+saved+". Make room")
	}

	limit(0)
	expectUpgrade(t, path, saved)
	expectFiles(t, path, "games.db", "games.db.format-1-copy")
}

func TestAFullDiskRefusesAndRecovers(t *testing.T) {
	limit := limiter(t)
	if limit == nil {
		return
	}
	// The first limit stops a write within the file, and the second its growth.
	for _, size := range []uint64{growthStep / 2, 2 * growthStep} {
		store, saved := fresh(t), 0
		write := func(tx Tx) error {
			return errors.Join(increment(tx), tx.PutNote("test", strconv.Itoa(saved), strings.Repeat("x", 50_000)))
		}
		update(t, store, write)
		saved++
		limit(size)
		err := store.Update(write)
		for ; err == nil; err = store.Update(write) {
			saved++
		}
		if got := counter(t, store); !errors.Is(err, ErrFull) || got != strconv.Itoa(saved) {
			t.Errorf("after %d writes the counter is at %s: %v", saved, got, err)
		}
		limit(growthStep / 8)
		folder := t.TempDir()
		if err := store.Backup(filepath.Join(folder, "backup.db")); !errors.Is(err, ErrFull) || len(must(os.ReadDir(folder))) > 0 {
			t.Errorf("a backup: %v", err)
		}
		limit(0)
		update(t, store, write)
		if got := counter(t, store); got != strconv.Itoa(saved+1) || must(store.Check()).Damage != nil {
			t.Errorf("with room again, the counter is at %s", got)
		}
	}
}
