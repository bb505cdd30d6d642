package storage

import (
	"errors"
	"strconv"
	"testing"
	"time"
)

func TestPassesExpireArePrunedAndGoWithTheirPlayer(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		const users = 150
		now := time.Unix(1_900_000_000, 0).UTC()
		soon, later := Pass{Hash: []byte{1}, Game: 1, Link: true, Expires: now}, Pass{Hash: []byte{2}, Game: 1, Expires: now.Add(time.Second)}
		update(t, store, func(tx Tx) (err error) {
			for user := range users {
				err = errors.Join(err, tx.PutPasses("test", strconv.Itoa(user), []Pass{soon, later}[:1+user%2]))
			}
			return err
		})
		expect := func(at time.Time, passes, records int) {
			t.Helper()
			got := view(t, store, func(tx Tx) ([]Pass, error) { return tx.Passes("test", "1", at) })
			if n := view(t, store, func(tx Tx) (int, error) { return tx.records.count(passBucket, everything) }); len(got) != passes || n != records {
				t.Errorf("got %v, of %d records", got, n)
			}
		}
		expect(time.Time{}, 2, users)
		expect(now, 1, users)
		if err := store.PrunePasses(now); err != nil || must(store.Check()).Damage != nil {
			t.Fatal(err)
		}
		expect(time.Time{}, 1, users/2)
		update(t, store, func(tx Tx) error { return tx.DeletePlayer("test", "1") })
		expect(time.Time{}, 0, users/2-1)
	})
}
