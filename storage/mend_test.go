package storage

import (
	"bytes"
	"errors"
	"testing"

	"gomokubot/game/match"
)

// spoil flips a bit in each record of a bucket that holds some text, and returns what the store then reports.
func spoil(t *testing.T, store *Store, b bucket, text string) (reported *[]Damage) {
	t.Helper()
	update(t, store, func(tx Tx) error {
		var found []entry
		err := tx.records.scan(b, everything, func(key, record []byte) bool {
			if bytes.Contains(record[4:], []byte(text)) {
				found = append(found, entry{bytes.Clone(key), bytes.Clone(record)})
			}
			return true
		})
		for _, e := range found {
			e.record[len(e.record)-1] ^= 1
			err = errors.Join(err, tx.records.set(b, e.key, e.record))
		}
		return err
	})
	if len(must(store.Check()).Damage) == 0 {
		t.Fatalf("the check misses the damage in %s", b)
	}
	reported = new([]Damage)
	store.Observe(Observer{Damaged: func(d Damage) { *reported = append(*reported, d) }})
	return reported
}

func TestADamagedMatchCostsOnlyItself(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		putSample(t, store)
		reported := spoil(t, store, liveBucket, `"cat"`)
		for _, want := range []error{ErrDamaged, ErrNotFound} {
			if err := store.Update(func(tx Tx) error { _, err := tx.Current(channel, "cat"); return err }); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		update(t, store, func(tx Tx) error {
			if jobs, live := must(tx.Jobs(Think, "discord", 5)), must(tx.CountLive()); jobs != nil || live != 2 {
				t.Errorf("%v and %d matches are left", jobs, live)
			}
			return tx.PutMatch(newMatch(t, tx, channel, "cat", engine, ""))
		})
		if r := must(store.Check()); len(*reported) != 1 || (*reported)[0].Match != 2 || r.SetAside != 1 || r.Damage != nil {
			t.Errorf("got %v and %+v", *reported, r)
		}
		update(t, store, func(tx Tx) error { return tx.DeletePlayer("discord", "cat") })
		if must(store.Check()).SetAside != 0 {
			t.Error("the remains outlive their player")
		}
	})
}

func TestListsLeaveOutADamagedMatch(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		putSample(t, store)
		spoil(t, store, liveBucket, `"cat"`)
		reported := spoil(t, store, archiveBucket, `"eve"`)
		for range 2 {
			live := view(t, store, func(tx Tx) ([]match.Match, error) { return tx.LiveOnPlatform("discord") })
			past := view(t, store, func(tx Tx) ([]match.Match, error) { return tx.History(channel, "eve", 0, 5) })
			if len(live) != 2 || len(past) != 0 || len(*reported) != 2 {
				t.Errorf("got %d live, %d past and %v", len(live), len(past), *reported)
			}
		}
		if n := view(t, store, func(tx Tx) (int, error) { return tx.records.count(historyBucket, everything) }); n != 0 {
			t.Error("history still leads to the lost game")
		}
	})
}

func TestIndexesAndJobsAreRebuilt(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		putSample(t, store)
		for _, b := range []bucket{seatBucket, locatedBucket, playingBucket, historyBucket, playedBucket, jobBucket, dueBucket, rankBucket} {
			spoil(t, store, b, "")
			_ = store.View(func(tx Tx) error { // meet every record
				return tx.records.scan(b, everything, func(key, _ []byte) bool { tx.suspect(b, key); return true })
			})
			if err := readSample(t, store); err != nil || must(store.Check()).Damage != nil {
				t.Errorf("%s is not mended: %v", b, err)
			}
		}
	})
}

func TestDamageThatLosesNoGameFailsNoRequest(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		putSample(t, store)
		for _, b := range []bucket{seatBucket, displayBucket, jobBucket, standingBucket} {
			spoil(t, store, b, "")
		}
		update(t, store, func(tx Tx) error {
			_, seatErr := tx.Current(channel, "cat")
			_, displayErr := tx.Display(2)
			_, leadersErr := tx.Leaders(channel, 5)
			return errors.Join(seatErr, displayErr, leadersErr, tx.Cancel(Think, 2))
		})
		update(t, store, func(tx Tx) error {
			if must(tx.Jobs(Think, "discord", 5)) != nil || len(must(tx.Jobs(Deliver, "discord", 5))) != 1 || len(must(tx.Leaders(channel, 5))) != 0 {
				t.Error("want no search, a new board and no leader")
			}
			return nil
		})
	})
}

func TestAFileWithDamagedRecordsOpens(t *testing.T) {
	data := bytes.ReplaceAll(sampleFile(t), []byte(`"g7"`), []byte(`"g6"`))
	data = bytes.ReplaceAll(data, []byte(`"text_only"`), []byte(`"text_onlx"`))
	if r := must(openAt(t, fileWith(t, data)).Check()); len(r.Damage) != 3 || r.Damage[0].String() != "game 1 in live" {
		t.Errorf("got %+v", r)
	}
}
