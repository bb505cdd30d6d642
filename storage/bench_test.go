package storage

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"

	"gomokubot/game"
	"gomokubot/game/match"
	pgtest "gomokubot/internal/standin/postgres"
)

var archived = flag.Int("archived", 20_000, "finished games in BenchmarkArchive's large database; a million take 2 GB")

// medians times its contestants in turn, so that a change in the machine's load hits all alike.
func medians(b *testing.B, rounds int, contestants ...func() error) []float64 {
	b.Helper()
	times := make([][]time.Duration, len(contestants))
	for range rounds {
		for i, run := range contestants {
			began := time.Now()
			if err := run(); err != nil {
				b.Fatal(err)
			}
			times[i] = append(times[i], time.Since(began))
		}
	}
	seconds := make([]float64, len(times))
	for i := range times {
		slices.Sort(times[i])
		seconds[i] = times[i][rounds/2].Seconds()
	}
	return seconds
}

func BenchmarkGroupCommit(b *testing.B) {
	const writers, each = 256, 8
	record := make([]byte, 600) // about a match
	var serial atomic.Uint64
	key := func() []byte { return idKey(match.ID(serial.Add(1) * 7919 % 10_000)) }
	store, plain := fresh(b), fresh(b).backend.(*boltFile).db
	grouped := func() error {
		return store.Update(func(tx Tx) error {
			key := key()
			return tx.records.set(liveBucket, key, seal(key, strconv.AppendUint(slices.Clip(record), serial.Load(), 10)))
		})
	}
	single := func() error {
		return plain.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte(liveBucket)).Put(key(), record) })
	}
	crowd := func(write func() error) func() error {
		return func() error {
			var all sync.WaitGroup
			failures := make([]error, writers)
			for i := range writers {
				all.Go(func() {
					for range each {
						failures[i] = errors.Join(failures[i], write())
					}
				})
			}
			all.Wait()
			return errors.Join(failures...)
		}
	}
	for b.Loop() {
		many, lone := medians(b, 5, crowd(grouped), crowd(single)), medians(b, 500, grouped, single)
		b.ReportMetric(writers*each/many[0], "writes/s")
		b.ReportMetric(many[1]/many[0], "x-writes-at-256")
		b.ReportMetric(lone[0]/lone[1], "x-time-alone")
	}
}

// league is a database with 1,000 live games and one server of 1,000 rated players, who have played every finished game.
type league struct {
	path  string
	store *Store
	live  []match.ID
	turns atomic.Int64
	// runs counts the tries that the turns' transactions took.
	runs atomic.Int64
}

func newLeague(b *testing.B, path string, finished int) *league {
	const players, batch = 1000, 1000
	l := &league{path: path}
	l.store = must(Open(l.path))
	b.Cleanup(func() { l.store.Close() })
	var playing match.Match
	update(b, l.store, func(tx Tx) (err error) {
		playing = after(newMatch(b, tx, channel, "ann", match.Player{User: "bob"}, "h8 i9 g7 i8 i7 j7 h9 h7 g6 g8 f9 j10 k11 e10 f6 f5"), "bob", match.Accept)
		for i := range players {
			err = errors.Join(err, tx.PutStanding(Standing{Place: channel, User: strconv.Itoa(i), Rated: noon, Rating: 1000 + float64(i)}))
		}
		return err
	})
	put := func(tx Tx, m match.Match, black, white int) (match.ID, error) {
		m.ID, m.Black.User, m.White.User = must(tx.NewID()), strconv.Itoa(black), strconv.Itoa(white)
		m.Updated = noon.Add(time.Duration(m.ID) * time.Second)
		return m.ID, errors.Join(tx.PutMatch(m), tx.PutDisplay(m.ID, Display{Board: Post{"2", "1234567890123456789"}, Revision: 17}))
	}
	if file, ok := l.store.backend.(*boltFile); ok { // only while it is being filled
		file.db.NoSync = true
		defer func() { file.db.NoSync = false; _ = file.db.Sync() }()
	}
	over := after(playing, "ann", match.Resign)
	for done := 0; done < finished; done += batch {
		update(b, l.store, func(tx Tx) (err error) {
			for i := done; i < min(done+batch, finished) && err == nil; i++ {
				// A few players at a time, as in life. Touching every page in each batch would leave a list of free ones that no bot has.
				pair := i * (players / 2) / finished
				_, err = put(tx, over, 2*pair, 2*pair+1)
			}
			return err
		})
	}
	update(b, l.store, func(tx Tx) (err error) {
		for i := 0; i < 1000 && err == nil; i++ {
			var id match.ID
			id, err = put(tx, playing, 2*i, 2*i+1)
			l.live = append(l.live, id)
		}
		return err
	})
	return l
}

func (l *league) startUp() (err error) {
	if err = l.store.Close(); err == nil {
		l.store, err = Open(l.path)
	}
	return err
}

func (l *league) backUp() error { return l.store.Backup(l.path + ".backup") }

// turn does the reads and writes of a move and of its delivery.
func (l *league) turn() error {
	n := int(l.turns.Add(1))
	id, now := l.live[n*7919%len(l.live)], noon.Add(time.Duration(n)*time.Millisecond)
	return errors.Join(l.store.Update(func(tx Tx) error {
		l.runs.Add(1)
		_, noteErr := tx.NoteEvent("discord", strconv.Itoa(1e9+n), now)
		m, err := tx.Match(id)
		m.Game, _ = m.Game.Play(game.Point{Col: n / len(l.live)})
		m.Revision++
		return errors.Join(noteErr, err, tx.PutMatch(m), tx.Schedule(Tick.On(m, now.Add(time.Hour))), tx.Schedule(Deliver.On(m, now)))
	}), l.store.Update(func(tx Tx) error {
		l.runs.Add(1)
		display, err := tx.Display(id)
		display.Revision++
		return errors.Join(err, tx.PutDisplay(id, display), tx.Cancel(Deliver, id))
	}))
}

func (l *league) leaderboard() error {
	return l.store.View(func(tx Tx) error {
		_, leadersErr := tx.Leaders(channel, 15)
		middling, err := tx.Standing(channel, "500")
		tx.Rank(middling)
		return errors.Join(leadersErr, err)
	})
}

// BenchmarkPostgres plays eight different games at a time, so every conflict is a false one.
func BenchmarkPostgres(b *testing.B) {
	l := newLeague(b, pgtest.New(b), 1000)
	for range len(l.live) { // a match's first jobs are new keys
		if err := l.turn(); err != nil {
			b.Fatal(err)
		}
	}
	turns, runs := l.turns.Load(), l.runs.Load()
	for b.Loop() {
		var players errgroup.Group
		players.SetLimit(8)
		for range 2000 {
			players.Go(l.turn)
		}
		if err := players.Wait(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(l.turns.Load()-turns)/b.Elapsed().Seconds(), "turns/s")
	b.ReportMetric(float64(l.runs.Load()-runs)/float64(2*(l.turns.Load()-turns)), "tries/transaction")
}

// BenchmarkArchive reports how much slower things are with many finished games than with 1,000.
func BenchmarkArchive(b *testing.B) {
	small := newLeague(b, filepath.Join(b.TempDir(), "small.db"), 1000)
	large := newLeague(b, filepath.Join(b.TempDir(), "large.db"), *archived)
	for b.Loop() {
		for _, c := range []struct {
			name         string
			rounds       int
			small, large func() error
		}{
			{"turn", 500, small.turn, large.turn},
			{"leaderboard", 500, small.leaderboard, large.leaderboard},
			{"start-up", 3, small.startUp, large.startUp},
			{"backup", 1, small.backUp, large.backUp},
		} {
			seconds := medians(b, c.rounds, c.small, c.large)
			b.ReportMetric(seconds[1]/seconds[0], "x-"+c.name)
			b.ReportMetric(seconds[1]*1e3, "ms-"+c.name)
		}
	}
	b.ReportMetric(float64(must(os.Stat(large.path)).Size())/float64(*archived), "bytes/game")
}
