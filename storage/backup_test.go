package storage

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	bolt "go.etcd.io/bbolt"

	pgtest "gomokubot/internal/standin/postgres"
)

// dump reads a file with bbolt alone. It fails the test if a free page holds anything.
func dump(t *testing.T, path string) map[string]string {
	t.Helper()
	db := must(bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, PreLoadFreelist: true}))
	defer db.Close()
	all, data, size := map[string]string{}, must(os.ReadFile(path)), db.Info().PageSize
	err := db.View(func(tx *bolt.Tx) error {
		for id := range len(data) / size {
			page := must(tx.Page(id))
			if page == nil || page.Type == "free" && len(bytes.Trim(data[id*size:][:size], "\x00")) > 0 {
				t.Errorf("page %d is left over", id)
			}
		}
		return errors.Join(<-tx.Check(), tx.ForEach(func(name []byte, b *bolt.Bucket) error {
			if b.Sequence() != 0 {
				all[string(name)] = fmt.Sprint(b.Sequence())
			}
			return b.ForEach(func(key, record []byte) error {
				all[fields(string(name))+string(key)] = string(record)
				return nil
			})
		}))
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// putOddities stores what a copy could miss: a record that was set aside, a damaged one, and a later release's.
func putOddities(t *testing.T, store *Store) {
	t.Helper()
	putSample(t, store)
	spoil(t, store, liveBucket, `"cat"`)
	_ = store.View(func(tx Tx) error { _, err := tx.Match(2); return err })
	spoil(t, store, preferenceBucket, "")
	update(t, store, func(tx Tx) error { return tx.records.set("later", []byte("key"), []byte("no checksum")) })
}

func TestABackupHoldsEveryRecordAndNothingElse(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		const member = "member-to-forget"
		putOddities(t, store)
		update(t, store, func(tx Tx) (err error) {
			for i := range 500 {
				err = errors.Join(err, tx.PutNote("test", fmt.Sprint(i, member), member), tx.PutNote("test", fmt.Sprint(i), "kept"))
			}
			return err
		})
		want := map[string]string{string(liveBucket): "4"}
		update(t, store, func(tx Tx) error {
			return tx.deleteWhere(noteBucket, everything, func(key, _ []byte) bool { return bytes.Contains(key, []byte(member)) })
		})
		update(t, store, func(tx Tx) (err error) {
			for _, b := range append([]bucket{"later"}, allBuckets...) {
				err = errors.Join(err, tx.records.scan(b, everything, func(key, record []byte) bool {
					want[fields(string(b))+string(key)] = string(record)
					return true
				}))
			}
			return err
		})

		path := filepath.Join(t.TempDir(), "backup.db")
		if err := store.Backup(path); err != nil {
			t.Fatal(err)
		}
		if got := dump(t, path); !reflect.DeepEqual(got, want) {
			t.Errorf("the backup has %d records, and differs from the %d that are stored", len(got), len(want))
		}
		if bytes.Contains(must(os.ReadFile(path)), []byte(member)) {
			t.Error("the backup holds deleted records")
		}
		restored := openAt(t, path)
		if r := must(restored.Check()); r.SetAside != 1 || len(r.Damage) != 1 || restored.DamagedAtOpen() != 1 {
			t.Errorf("got %+v", r)
		}
	})
}

func TestACopyBringsTheBucketsOfLaterReleases(t *testing.T) {
	t.Parallel()
	source, target := fresh(t), openAt(t, pgtest.New(t))
	putOddities(t, source)
	if err := source.CopyTo(target); err != nil {
		t.Fatal(err)
	}
	if got := view(t, target, func(tx Tx) ([]byte, error) { return tx.records.get("later", []byte("key")) }); string(got) != "no checksum" {
		t.Errorf("got %q", got)
	}
}
