package storage

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"gomokubot/game/match"
	pgtest "gomokubot/internal/standin/postgres"
)

var errRefused = errors.New("refused")

func TestEveryKindOfRecordReadsBack(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		putSample(t, store)
		if err := readSample(t, store); err != nil {
			t.Error(err)
		}
		if r := must(store.Check()); r.Live != 3 || r.Finished != 1 || r.SetAside != 0 || r.Damage != nil {
			t.Errorf("got %+v", r)
		}
	})
}

func TestAReopenedMatchLeavesTheArchive(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		var live match.Match
		update(t, store, func(tx Tx) error { live = newMatch(t, tx, channel, "ann", engine, "h8 h9"); return nil })
		over := after(live, "ann", match.Resign)
		for step, c := range []struct {
			m        match.Match
			finished int
		}{{live, 0}, {over, 1}, {live, 0}, {over, 1}} {
			update(t, store, func(tx Tx) error { return tx.PutMatch(c.m) })
			history := view(t, store, func(tx Tx) ([]match.Match, error) { return tx.History(channel, "ann", 0, 5) })
			playing := view(t, store, func(tx Tx) ([]match.Match, error) { return tx.Playing(channel, "ann") })
			r := must(store.Check())
			if r.Finished != c.finished || len(history) != c.finished || r.Live != 1-c.finished || len(playing) != 1-c.finished || r.Damage != nil {
				t.Errorf("step %d: %d in the history, %d being played, and %+v", step, len(history), len(playing), r)
			}
		}
	})
}

// Runs of deletions empty whole pages, over which bbolt's cursor stumbles.
func TestRecordsBehaveLikeASortedMap(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		random, saved := rand.New(rand.NewPCG(3, 4)), map[string]bool{}
		key := func(n int) []byte { return fmt.Appendf(nil, "%03d", n) }
		for round := range 40 {
			model, fails := maps.Clone(saved), round%4 == 3
			err := store.Update(func(tx Tx) error {
				for range 6 {
					from, record := random.IntN(300), [][]byte{nil, make([]byte, 300)}[random.IntN(2)]
					for n := range random.IntN(120) {
						if err := tx.records.set(noteBucket, key(from+n), record); err != nil {
							return err
						}
						model[string(key(from+n))] = record != nil
					}
					s := span{key(random.IntN(100)), key(100 + random.IntN(400)), random.IntN(3) > 0, 20 + random.IntN(200)}
					want := slices.DeleteFunc(slices.Sorted(maps.Keys(model)), func(k string) bool { return !model[k] || !s.holds([]byte(k)) })
					if s.backward {
						slices.Reverse(want)
					}
					var got []string
					err := tx.records.scan(noteBucket, s, func(key, _ []byte) bool { got = append(got, string(key)); return true })
					if err != nil || !slices.Equal(got, want) || must(tx.records.count(noteBucket, s)) != len(want) {
						t.Fatalf("round %d: got %v, %v, want %v", round, got, err, want)
					}
				}
				if fails {
					return errRefused
				}
				return nil
			})
			if fails != (err != nil) {
				t.Fatal(err)
			} else if !fails {
				saved = model
			}
		}
	})
}

func increment(tx Tx) error {
	note, err := tx.Note("test", "counter")
	n, _ := strconv.Atoi(note)
	return errors.Join(err, tx.PutNote("test", "counter", strconv.Itoa(n+1)))
}

func counter(t *testing.T, store *Store) string {
	t.Helper()
	return view(t, store, func(tx Tx) (string, error) { return tx.Note("test", "counter") })
}

func TestWritersThatFailLeaveTheirNeighborsAlone(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		var writers sync.WaitGroup
		var runs atomic.Int64
		for i := range 120 {
			writers.Go(func() {
				err := []func(func(Tx) error) error{store.Update, store.UpdateSoon}[i%2](func(tx Tx) error {
					runs.Add(1)
					switch err := increment(tx); {
					case err != nil || i%3 == 0:
						return err
					case i%3 == 1:
						return errRefused
					}
					panic("a bug")
				})
				if (err == nil) != (i%3 == 0) || errors.Is(err, errRefused) != (i%3 == 1) {
					t.Errorf("writer %d got %v", i, err)
				}
			})
		}
		writers.Wait()
		if got := counter(t, store); got != "40" || !store.Shared() && runs.Load() != 120 {
			t.Errorf("the counter is at %s after %d runs", got, runs.Load())
		}
	})
}

func TestOneOfManyGetsTheSeat(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		var writers sync.WaitGroup
		for range 20 {
			writers.Go(func() {
				err := store.Update(func(tx Tx) error { return tx.PutMatch(newMatch(t, tx, channel, "ann", engine, "")) })
				if err != nil && !errors.Is(err, ErrSeatTaken) {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		if n := view(t, store, Tx.CountLive); n != 1 {
			t.Errorf("%d got it", n)
		}
	})
}

func TestOnlyCommittedJobsAreObserved(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		var seen []match.ID
		store.Observe(Observer{Scheduled: func(job Job) { seen = append(seen, job.Match) }})
		_ = store.Update(func(tx Tx) error { return errors.Join(tx.Schedule(Job{Think, "discord", 1, noon}), errRefused) })
		update(t, store, func(tx Tx) error { return tx.Schedule(Job{Think, "discord", 2, noon}) })
		if !slices.Equal(seen, []match.ID{2}) {
			t.Errorf("got %v", seen)
		}
	})
}

func TestABackupIsASnapshotWhileWritersGoOn(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		putSample(t, store)
		var writers sync.WaitGroup
		var done atomic.Bool
		writers.Go(func() { // two buckets, far apart in the copy, always change together
			for n := uint32(1); !done.Load(); n++ {
				if err := store.Update(func(tx Tx) error {
					return errors.Join(tx.PutDisplay(9, Display{Revision: n}), tx.PutTraining("test", "x", Training{Position: n}))
				}); err != nil {
					t.Error(err)
				}
			}
		})
		path := filepath.Join(t.TempDir(), "backup.db")
		err := errors.Join(store.Backup(path), store.Backup(path))
		done.Store(true)
		writers.Wait()
		if files := must(os.ReadDir(filepath.Dir(path))); err != nil || len(files) != 1 {
			t.Fatal(files, err)
		}
		restored := openAt(t, path)
		if err := readSample(t, restored); err != nil {
			t.Error(err)
		}
		update(t, restored, func(tx Tx) error {
			if must(tx.Display(9)).Revision != must(tx.Training("test", "x")).Position || must(tx.NewID()) != 5 {
				t.Error("the backup is torn, or has lost its sequence")
			}
			return nil
		})
		if restored.Backup(path) == nil {
			t.Error("a backup replaced its own database")
		}
	})
}

func TestACopyIsWholeAndNeedsAnEmptyTarget(t *testing.T) {
	t.Parallel()
	source, target := fresh(t), openAt(t, pgtest.New(t))
	putSample(t, source)
	update(t, source, func(tx Tx) (err error) {
		for i := range mostUnsent + 1 {
			err = errors.Join(err, tx.PutNote("test", fmt.Sprintf("%05d", i), "x"))
		}
		return err
	})
	if err := errors.Join(source.CopyTo(target), readSample(t, target)); err != nil {
		t.Fatal(err)
	}
	if err := source.CopyTo(target); !errors.Is(err, ErrNotEmpty) {
		t.Errorf("got %v", err)
	}
	update(t, target, func(tx Tx) error {
		if id := must(tx.NewID()); id != 5 {
			t.Errorf("the next ID is %d", id)
		}
		return nil
	})
	err := source.backend.view(func(from records) error {
		return target.backend.view(func(to records) error { return compare(from, to) })
	})
	if err == nil {
		t.Error("a different sequence goes unnoticed")
	}
}
