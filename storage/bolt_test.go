package storage

import (
	"path/filepath"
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
		expect(1, longestDeferral, func() {})
		if got := counter(t, store); got != "24" {
			t.Errorf("the counter is at %s", got)
		}
	})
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
