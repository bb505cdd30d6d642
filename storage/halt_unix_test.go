//go:build unix

package storage

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"
)

// used is a store whose counter was at 1 for its backup, and is now at 2.
type used struct {
	*Store
	path   string
	backup []byte
}

func newUsed(t *testing.T) used {
	t.Helper()
	u := used{path: filepath.Join(t.TempDir(), "data", "games.db")}
	check(t, os.Mkdir(filepath.Dir(u.path), 0o700))
	u.Store = openAt(t, u.path)
	update(t, u.Store, increment)
	saved := filepath.Join(t.TempDir(), "backup.db")
	check(t, u.Backup(saved))
	u.backup = must(os.ReadFile(saved))
	update(t, u.Store, func(tx Tx) error { // the file grows by a step
		return errors.Join(increment(tx), tx.PutNote("test", "long", strings.Repeat("x", 100_000)))
	})
	return u
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (u used) renameOver() error {
	return errors.Join(os.WriteFile(u.path+".new", u.backup, 0o600), os.Rename(u.path+".new", u.path))
}

func (u used) copyOver() error { return os.WriteFile(u.path, u.backup, 0o600) }

func TestALostFileHaltsTheStoreWhichSavesWhatItCan(t *testing.T) {
	for name, c := range map[string]struct {
		lose  func(used) error
		words string
		// The counters that a restart finds at the path, and in the rescued file.
		atPath, rescued string
	}{
		"deleted":        {func(u used) error { return os.Remove(u.path) }, "deleted or moved. The bot has put it back", "2", ""},
		"folder deleted": {func(u used) error { return os.RemoveAll(filepath.Dir(u.path)) }, "has put it back", "2", ""},
		"renamed over":   {used.renameOver, "in its place. Its games are saved in", "1", "2"},
		"copied over":    {used.copyOver, "copied over it. Nothing could be saved", "1", ""},
		"written over":   {func(u used) error { overwrite(t, u.path, u.backup); return nil }, "overwritten. Nothing could be saved", "1", ""},
		"emptied":        {func(u used) error { return os.Truncate(u.path, 0) }, "Restore a backup", "", ""},
		"cut short":      {func(u used) error { return os.Truncate(u.path, int64(3*os.Getpagesize())) }, "Restore a backup", "", ""},
		"spare room cut": {func(u used) error { return os.Truncate(u.path, growthStep/2) }, "Every game is still in it", "2", ""},
	} {
		for way, notice := range map[string]func(used) error{
			"idle":    used.Watch,
			"closing": used.Close,
			"a move":  func(u used) error { return errors.Join(u.Update(increment), u.Watch()) },
			"doctor":  func(u used) error { _, err := u.Check(); return err },
		} {
			t.Run(name+"/"+way, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					u := newUsed(t)
					check(t, c.lose(u))
					if err := notice(u); !errors.Is(err, ErrHalted) || !strings.Contains(err.Error(), c.words) {
						t.Errorf("got %v", err)
					}
					if u.Update(increment) == nil || u.View(func(Tx) error { return nil }) == nil {
						t.Error("it goes on")
					}
					u.Close()
					u.expect(t, c.atPath, c.rescued)
				})
			})
		}
	}
}

func (u used) expect(t *testing.T, atPath, rescued string) {
	t.Helper()
	if atPath == "1" && !bytes.HasPrefix(must(os.ReadFile(u.path)), u.backup) {
		t.Error("the restored backup was changed")
	}
	if atPath == "" {
		expectRefusal(t, u.path, ErrDamaged, "backup")
	} else if got := counter(t, openAt(t, u.path)); got != atPath {
		t.Errorf("a restart finds %q, want %q", got, atPath)
	}
	var got []string
	for _, saved := range Rescued(u.path) {
		got = append(got, counter(t, openAt(t, saved)))
	}
	if strings.Join(got, " ") != rescued {
		t.Errorf("the rescued files hold %q, want %q", got, rescued)
	}
}

func TestAFailedRescueLeavesBackupAndIsTriedAgain(t *testing.T) {
	u := newUsed(t)
	folder := filepath.Dir(u.path)
	check(t, errors.Join(os.RemoveAll(folder), os.Symlink("nowhere", folder)))
	if _, err := u.Check(); err == nil || !strings.Contains(err.Error(), "could not be saved") {
		t.Errorf("got %v", err)
	}
	elsewhere := filepath.Join(t.TempDir(), "backup.db")
	check(t, errors.Join(u.Backup(elsewhere), os.Remove(folder)))
	if got := counter(t, openAt(t, elsewhere)); got != "2" {
		t.Errorf("the backup holds %q", got)
	}
	u.Close()
	u.expect(t, "2", "")
}

// writeUntilHalted loses the file under busy writers, and returns how many writes were confirmed.
func (u used) writeUntilHalted(t *testing.T, after int64, lose func() error) int {
	t.Helper()
	var (
		writers   sync.WaitGroup
		confirmed atomic.Int64
	)
	busy := make(chan struct{})
	for range 4 {
		writers.Go(func() {
			for u.Update(increment) == nil {
				if confirmed.Add(1) == after {
					close(busy)
				}
			}
		})
	}
	<-busy
	check(t, lose())
	writers.Wait()
	u.Close()
	return int(confirmed.Load())
}

func TestNoConfirmedWriteIsLostWithADeletedFile(t *testing.T) {
	t.Parallel()
	for round := range int64(10) {
		u := newUsed(t)
		confirmed := u.writeUntilHalted(t, 1+round, func() error { return os.Remove(u.path) })
		if got := must(strconv.Atoi(counter(t, openAt(t, u.path)))); got < 2+confirmed {
			t.Errorf("%d writes were confirmed, and a restart finds %d", 2+confirmed, got)
		}
	}
}

// Without a lease, as on macOS, another process can write in the middle of a commit.
func TestACommitThatWasOverwrittenIsNotConfirmed(t *testing.T) {
	for name, meddle := range map[string]func(used, *os.File) error{
		"truncated": func(_ used, file *os.File) error { return file.Truncate(growthStep / 2) },
		"the earlier head replaced": func(u used, file *os.File) error {
			size := os.Getpagesize()
			_, err := file.WriteAt(u.backup[:size], int64((commits(u.Store)+1)%2*size))
			return err
		},
	} {
		u := newUsed(t)
		f := u.backend.(*boltFile)
		err := f.guard.commit(func() error {
			check(t, f.db.Update(func(*bolt.Tx) error { return nil }))
			check(t, meddle(u, f.guard.file))
			return nil
		})
		if !errors.Is(err, ErrHalted) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// The first release copied pages, and put the later head first whatever its number.
func TestABackupOfTheFirstReleaseCanBeWrittenTo(t *testing.T) {
	u := newUsed(t)
	for range 2 {
		path := filepath.Join(t.TempDir(), "backup.db")
		check(t, u.backend.(*boltFile).db.View(func(tx *bolt.Tx) error { return tx.CopyFile(path, 0o600) }))
		for range 3 {
			restored := openAt(t, path)
			check(t, errors.Join(restored.Update(increment), restored.Close()))
		}
		update(t, u.Store, increment)
	}
}

func TestBusyWritersLeaveARestoredBackupAlone(t *testing.T) {
	t.Parallel()
	ways := []func(used) error{used.renameOver}
	if runtime.GOOS == "linux" {
		ways = append(ways, used.copyOver, used.copyOver, used.copyOver)
	}
	for round := range 20 {
		u := newUsed(t)
		u.writeUntilHalted(t, int64(1+round), func() error { return ways[round%len(ways)](u) })
		if !bytes.Equal(must(os.ReadFile(u.path)), u.backup) {
			t.Errorf("round %d: the backup was changed", round)
		}
	}
}

func TestWatchFindsDamageThatNoRequestMeets(t *testing.T) {
	l := newLayout(t)
	synctest.Test(t, func(t *testing.T) {
		path := fileWith(t, l.data)
		store := openAt(t, path)
		ended := make(chan error, 1)
		go func() { ended <- store.Watch() }()

		check(t, os.Chtimes(path, noon, noon))
		time.Sleep(time.Minute)
		update(t, store, increment)

		data := must(os.ReadFile(path))
		l.damages()["a cycle"](data)
		overwrite(t, path, data)
		check(t, os.Chtimes(path, noon, noon)) // the system's clock may not have moved since the commit
		if err := <-ended; !errors.Is(err, ErrHalted) || !strings.Contains(err.Error(), "it is damaged") {
			t.Errorf("got %v", err)
		}
	})
}

// The running bot backs up to a temporary path, which would mean nothing to the host.
func TestABackupOfATruncatedFileNamesOnlyTheDatabase(t *testing.T) {
	path, temporary := fileWith(t, sampleFile(t)), filepath.Join(t.TempDir(), "copy.db")
	store := must(Open(path))
	defer store.Close()
	check(t, os.Truncate(path, int64(2*os.Getpagesize())))
	err := store.Backup(temporary)
	if !errors.Is(err, ErrHalted) || !strings.Contains(err.Error(), path) || strings.Contains(err.Error(), temporary) {
		t.Errorf("got %v", err)
	}
}
