package storage

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"

	"gomokubot/game/match"
)

func openToRead(t *testing.T, path string) *Store {
	t.Helper()
	store, err := OpenReadOnly(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func expectBytes(t *testing.T, path string, want []byte) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s does not hold what it should: %v", path, err)
	}
}

func expectFiles(t *testing.T, path string, want ...string) {
	t.Helper()
	var names []string
	for _, entry := range must(os.ReadDir(filepath.Dir(path))) {
		names = append(names, entry.Name())
	}
	if !slices.Equal(names, want) {
		t.Errorf("the folder holds %v, want %v", names, want)
	}
}

// expectUpgrade opens a database that holds the sample in format 1, and closes it.
func expectUpgrade(t *testing.T, path, saved string) {
	t.Helper()
	store := openAt(t, path)
	defer store.Close()
	if got, _ := store.Upgraded(); got != (Upgrade{From: 1, To: 2, Copy: saved}) {
		t.Fatalf("got %+v, want the copy %s", got, saved)
	}
	expectWhole(t, store, 1)
	if r := must(store.Check()); r.OldFormat != 0 || !slices.Contains(r.Copies, saved) {
		t.Errorf("got %+v", r)
	}
}

// alter changes a file with bbolt alone.
func alter(t *testing.T, path string, change func(*bolt.Tx) error) {
	t.Helper()
	db := must(bolt.Open(path, 0o600, nil))
	if err := errors.Join(db.Update(change), db.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestAFileIsCopiedAndUpgradedOnce(t *testing.T) {
	path := fileWith(t, fixture(1))
	if err := os.Chmod(path, 0o640); err != nil {
		t.Fatal(err)
	}
	saved := path + ".format-1-copy"
	expectUpgrade(t, path, saved)
	if upgrade, again := openAt(t, path).Upgraded(); again {
		t.Errorf("a second time: %+v", upgrade)
	}
	expectBytes(t, saved, fixture(1))
	expectFiles(t, path, "games.db", "games.db.format-1-copy")
	if got, want := must(os.Stat(saved)).Mode(), must(os.Stat(path)).Mode(); got != want {
		t.Errorf("the copy has the mode %v, want %v", got, want)
	}
}

func TestAnUpgradeReplacesNoEarlierCopy(t *testing.T) {
	path := fileWith(t, fixture(1))
	saved := path + ".format-1-copy"
	expectUpgrade(t, path, saved)

	// The host goes back, and the older release stores more.
	writeFile(t, path, fixture(1))
	alter(t, path, func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("notes")).Put([]byte("new"), seal([]byte("new"), []byte(`"note"`)))
	})
	later := must(os.ReadFile(path))
	writeFile(t, saved+"-2", []byte("not a database"))
	writeFile(t, saved+"-3", later)
	openAt(t, saved+"-3").Close() // the same records, but of no use to an older release
	upgraded := must(os.ReadFile(saved + "-3"))
	if err := errors.Join(os.Mkdir(saved+"-4", 0o700), os.Link(path, saved+"-5")); err != nil {
		t.Fatal(err)
	}

	expectUpgrade(t, path, saved+"-6")
	expectBytes(t, saved, fixture(1))
	expectBytes(t, saved+"-2", []byte("not a database"))
	expectBytes(t, saved+"-3", upgraded)
	expectBytes(t, saved+"-6", later)
}

func TestAnUpgradeGoesOnFromWhatACrashLeft(t *testing.T) {
	old := fixture(1)
	t.Run("in the copy", func(t *testing.T) {
		path := fileWith(t, old)
		writeFile(t, path+".format-1-copy.new-123", old[:len(old)/2])
		expectUpgrade(t, path, path+".format-1-copy")
		expectBytes(t, path+".format-1-copy", old)
		expectFiles(t, path, "games.db", "games.db.format-1-copy")
	})
	t.Run("in the commit", func(t *testing.T) {
		path := fileWith(t, old)
		expectUpgrade(t, path, path+".format-1-copy")
		// A commit writes its header page last.
		torn := must(os.ReadFile(path))
		const fixturePageSize = 4096
		copy(torn, old[:2*fixturePageSize])
		if bytes.Equal(torn, old) {
			t.Fatal("the commit wrote only a header")
		}
		writeFile(t, path, torn)
		expectUpgrade(t, path, path+".format-1-copy")
		expectBytes(t, path+".format-1-copy", old)
		expectFiles(t, path, "games.db", "games.db.format-1-copy")
	})
}

func TestReadingLeavesAnOlderFileAsItIs(t *testing.T) {
	path, backup := fileWith(t, fixture(1)), filepath.Join(t.TempDir(), "backup.db")
	store := openToRead(t, path)
	expectWhole(t, store, 1)
	if r := must(store.Check()); r.OldFormat != 1 || r.Copies != nil {
		t.Errorf("got %+v", r)
	}
	if err := store.Update(increment); !errors.Is(err, errReadOnly) {
		t.Errorf("a write: %v", err)
	}
	if err := errors.Join(store.Backup(backup), store.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := OpenReadOnly(path + ".missing"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	expectBytes(t, path, fixture(1))
	expectFiles(t, path, "games.db")
	expectUpgrade(t, backup, backup+".format-1-copy")
}

// It is not parallel, since it changes the list of buckets.
func TestABucketThatIsAddedNeedsNoNewFormat(t *testing.T) {
	const added bucket = "added"
	defer func(before []bucket) { allBuckets = before }(allBuckets)
	allBuckets = append(slices.Clip(allBuckets), added)

	path, key := fileWith(t, fixture(formatVersion)), []byte("key")
	expect := func(store *Store, want match.ID, records int) {
		t.Helper()
		got := view(t, store, func(tx Tx) (match.ID, error) { return getOrZero[match.ID](tx, added, key) })
		n := view(t, store, func(tx Tx) (int, error) { return tx.records.count(added, everything) })
		if r := must(store.Check()); got != want || n != records || r.Damage != nil {
			t.Errorf("got %d in %d records, and %+v", got, n, r)
		}
		store.Close()
	}
	expect(openToRead(t, path), 0, 0)

	store := openAt(t, path)
	update(t, store, func(tx Tx) error { return tx.delete(added, key) })
	if err := store.Update(func(tx Tx) error { return errors.Join(tx.put(added, key, 6), errRefused) }); !errors.Is(err, errRefused) {
		t.Fatal(err)
	}
	expect(store, 0, 0)

	store = openAt(t, path)
	update(t, store, func(tx Tx) error { return tx.put(added, key, 7) })
	expect(store, 7, 1)
	expect(openAt(t, path), 7, 1)

	writeFile(t, path, bytes.ReplaceAll(must(os.ReadFile(path)), []byte("added"), []byte("addee")))
	expectRefusal(t, path, ErrDamaged, "added is missing")
}
