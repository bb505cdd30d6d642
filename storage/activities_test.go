package storage

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"
)

var (
	sampleActivity = Activity{Key: 1<<56 | 7, Kind: "tournament", Place: otherChannel, Created: noon, Revision: 2, State: json.RawMessage(`{"name":"Cup"}`)}
	sampleEntry    = Entry{User: "gus", State: json.RawMessage(`{"seat":1}`)}
)

func putActivity(tx Tx, a Activity, entries ...Entry) error {
	err := errors.Join(tx.PutActivity(a), tx.MakeLatest(a))
	for _, e := range entries {
		err = errors.Join(err, tx.PutEntry(a, e))
	}
	return err
}

func TestActivitiesAreFoundByChannelServerAndMember(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		first, later, elsewhere, vote := sampleActivity, sampleActivity, sampleActivity, sampleActivity
		later.Key, elsewhere.Key, vote.Key = first.Key+1, first.Key+2, 5<<56|10
		elsewhere.Place.Channel, vote.Kind = "-5:3", "vote"
		ann := Entry{User: "ann", State: json.RawMessage(`{}`)}
		update(t, store, func(tx Tx) error {
			return errors.Join(putActivity(tx, first, sampleEntry, ann), putActivity(tx, later, ann), putActivity(tx, elsewhere), putActivity(tx, vote))
		})
		expect := func(got, want any) {
			t.Helper()
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
		inServer := func(tx Tx) ([]Activity, error) { return tx.LatestActivities(otherChannel, "tournament") }
		ofAnn := func(tx Tx) ([]Activity, error) { return tx.ActivitiesOf(otherChannel.Platform, "ann") }
		entries := func(tx Tx) ([]Entry, error) { return tx.Entries(first) }
		expect(view(t, store, inServer), []Activity{elsewhere, later})
		expect(view(t, store, ofAnn), []Activity{later, first})
		expect(view(t, store, entries), []Entry{ann, sampleEntry})

		update(t, store, func(tx Tx) error { return tx.DeletePlayer(otherChannel.Platform, "gus") })
		expect(view(t, store, entries), []Entry{ann})

		update(t, store, func(tx Tx) error { return tx.DeleteActivity(first) })
		expect(view(t, store, func(tx Tx) (Activity, error) { return tx.LatestActivity(otherChannel, "tournament") }), later)
		expect(view(t, store, ofAnn), []Activity{later})
		expect(len(view(t, store, entries)), 0)
	})
}

func TestADamagedActivityTakesItsEntriesAndJobsWithIt(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		a := sampleActivity
		update(t, store, func(tx Tx) error {
			return errors.Join(putActivity(tx, a, sampleEntry), tx.Schedule(Job{Deliver, "telegram", a.Key, noon}),
				tx.records.set(activityBucket, idKey(a.Key), []byte("spoilt")))
		})
		listed := view(t, store, func(tx Tx) ([]Activity, error) { return tx.LatestActivities(otherChannel, a.Kind) })
		entries := view(t, store, func(tx Tx) ([]Entry, error) { return tx.Entries(a) })
		jobs := view(t, store, func(tx Tx) ([]Job, error) { return tx.Jobs(Deliver, "telegram", 9) })
		if len(listed)+len(entries)+len(jobs) > 0 {
			t.Errorf("left: %v, %v, %v", listed, entries, jobs)
		}
	})
}
