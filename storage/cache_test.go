package storage

import (
	"errors"
	"testing"
	"time"
)

func TestChangingADisplayChangesNothingStored(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		held := Display{Retired: []Post{{Message: "stored"}}}
		update(t, store, func(tx Tx) error { return tx.PutDisplay(1, held) })
		for range 2 { // what was put, and then what was read
			held.Retired[0].Message = "changed"
			if held = view(t, store, func(tx Tx) (Display, error) { return tx.Display(1) }); held.Retired[0].Message != "stored" {
				t.Fatalf("got %+v", held)
			}
		}
	})
}

func TestAFailedTransactionLeavesTheJobsAsTheyWere(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		owed := Job{Task: Tick, Match: 1, Due: time.Unix(1000, 0).UTC()}
		update(t, store, func(tx Tx) error { return tx.Schedule(owed) })
		snapshot := func(tx Tx) (Job, error) { return tx.Job(Tick, 1) }
		for _, change := range []func(Tx) error{
			func(tx Tx) error { return tx.Cancel(Tick, 1) },
			func(tx Tx) error { return tx.Schedule(Job{Task: Tick, Match: 1, Due: owed.Due.Add(time.Hour)}) },
		} {
			if err := store.Update(func(tx Tx) error { return errors.Join(change(tx), ErrSeatTaken) }); !errors.Is(err, ErrSeatTaken) {
				t.Fatal(err)
			}
			if got := view(t, store, snapshot); got != owed {
				t.Fatalf("got %+v", got)
			}
		}
	})
}
