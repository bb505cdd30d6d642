package storage

import (
	"errors"
	"testing"

	"gomokubot/game"
	"gomokubot/game/match"
)

var samplePlan = Plan{Lines: [][]game.Point{{{Col: 7, Row: 8}, game.Pass}}, Position: 3, Played: []int{2}}

func TestAPlanGoesWithItsPlayerOrItsDamagedMatch(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		var m match.Match
		update(t, store, func(tx Tx) error {
			m = newMatch(t, tx, otherChannel, "ann", match.Player{User: "bob"}, "")
			return errors.Join(tx.PutMatch(m), tx.PutPlan(m, "ann", samplePlan), tx.PutPlan(m, "bob", samplePlan))
		})
		expect := func(host, guest bool) {
			t.Helper()
			got := view(t, store, func(tx Tx) (map[game.Color]Plan, error) { return tx.Plans(m) })
			if got[m.Host].IsEmpty() == host || got[m.Host.Opponent()].IsEmpty() == guest {
				t.Errorf("got %v", got)
			}
		}
		expect(true, true)
		update(t, store, func(tx Tx) error { return tx.DeletePlayer(otherChannel.Platform, "ann") })
		expect(false, true)

		update(t, store, func(tx Tx) error { return tx.records.set(liveBucket, idKey(m.ID), []byte("spoilt")) })
		if err := store.View(func(tx Tx) error { _, err := tx.Match(m.ID); return err }); !errors.Is(err, ErrDamaged) {
			t.Fatal(err)
		}
		expect(false, false)
	})
}

func TestADeletedMatchLeavesNoPlan(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		var m match.Match
		update(t, store, func(tx Tx) error {
			m = newMatch(t, tx, otherChannel, "ann", match.Player{User: "bob"}, "")
			return errors.Join(tx.PutMatch(m), tx.PutPlan(m, "bob", samplePlan), tx.DeleteMatch(m))
		})
		if left := view(t, store, func(tx Tx) (Plan, error) { return tx.Plan(m, "bob") }); !left.IsEmpty() {
			t.Errorf("%v is left", left)
		}
	})
}
