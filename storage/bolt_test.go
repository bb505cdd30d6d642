package storage

import (
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"
)

func commits(store *Store) (n int) {
	_ = store.backend.(*boltFile).db.View(func(tx *bolt.Tx) error { n = tx.ID(); return nil })
	return n
}

func TestBookkeepingSharesACommitOnlyWhenBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openAt(t, filepath.Join(t.TempDir(), "games.db"))
		expect := func(wantCommits int, wantWait time.Duration, meanwhile func()) {
			t.Helper()
			before, began := commits(store), time.Now()
			var deferred sync.WaitGroup
			deferred.Go(func() {
				if err := store.UpdateSoon(increment); err != nil {
					t.Error(err)
				}
			})
			synctest.Wait()
			meanwhile()
			deferred.Wait()
			if n, wait := commits(store)-before, time.Since(began); n != wantCommits || wait != wantWait {
				t.Errorf("got %d commits in %v, want %d in %v", n, wait, wantCommits, wantWait)
			}
		}
		expect(1, 0, func() {})
		for range 20 {
			update(t, store, increment)
		}
		expect(1, 0, func() { update(t, store, increment) })
		expect(1, longestWait, func() {})
		if got := counter(t, store); got != "24" {
			t.Errorf("the counter is at %s", got)
		}
	})
}

func TestWritesWaitForEachOtherOnlyWhenManyCome(t *testing.T) {
	const writes = 400
	for name, test := range map[string]struct {
		update      func(*Store, func(Tx) error) error
		gap         time.Duration
		mostCommits int
		longest     time.Duration
	}{
		"100 a second":                   {(*Store).UpdateTogether, 10 * time.Millisecond, writes, 0},
		"200 a second":                   {(*Store).UpdateTogether, 5 * time.Millisecond, 16 + writes/fullGroup, longestWait},
		"200 a second that may not wait": {(*Store).Update, 5 * time.Millisecond, writes, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				store := openAt(t, filepath.Join(t.TempDir(), "games.db"))
				before := commits(store)
				var writers sync.WaitGroup
				for range writes {
					writers.Go(func() {
						began := time.Now()
						if err := test.update(store, increment); err != nil || time.Since(began) > test.longest {
							t.Errorf("got %v after %v", err, time.Since(began))
						}
					})
					time.Sleep(test.gap)
				}
				writers.Wait()
				if n, count := commits(store)-before, counter(t, store); n > test.mostCommits || count != strconv.Itoa(writes) {
					t.Errorf("got %d commits, and the counter is at %s", n, count)
				}
			})
		})
	}
}

func TestWritersThatLoopSeldomWait(t *testing.T) {
	for writers := 1; writers < fullGroup; writers++ {
		synctest.Test(t, func(t *testing.T) {
			store, began := openAt(t, filepath.Join(t.TempDir(), "games.db")), time.Now()
			var looping sync.WaitGroup
			for range writers {
				looping.Go(func() {
					for range 300 / writers {
						if err := store.UpdateTogether(increment); err != nil {
							t.Error(err)
						}
					}
				})
			}
			looping.Wait()
			if waits := time.Since(began) / longestWait; waits > 10 {
				t.Errorf("%d writers waited %d times", writers, waits)
			}
		})
	}
}

func TestAWriteThatChangesNothingCostsNoCommit(t *testing.T) {
	store := fresh(t)
	write := func(tx Tx) error { return tx.PutNote("test", "key", "same") }
	update(t, store, write)
	before := commits(store)
	if update(t, store, write); commits(store) != before {
		t.Error("it was committed")
	}
}
