package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"

	"gomokubot/game/match"
)

var native = binary.NativeEndian

// layout is a sound file with several pages of finished games, and where its parts start.
type layout struct {
	data []byte
	// archive is a branch, and leaf its second child.
	archive, leaf, freelist, newest, oldest int
}

func newLayout(t *testing.T) layout {
	t.Helper()
	path, size := filepath.Join(t.TempDir(), "games.db"), os.Getpagesize()
	store := openAt(t, path)
	putSample(t, store)
	update(t, store, func(tx Tx) (err error) {
		for i := range size / 100 {
			user := strconv.Itoa(i)
			err = errors.Join(err, tx.PutMatch(after(newMatch(t, tx, channel, user, engine, "h8 h9"), user, match.Resign)))
		}
		return err
	})
	update(t, store, increment)
	var l layout
	_ = store.backend.(*boltFile).db.View(func(tx *bolt.Tx) error {
		l.archive, l.newest, l.oldest = int(tx.Bucket([]byte(archiveBucket)).Root())*size, tx.ID()%2*size, (tx.ID()+1)%2*size
		return nil
	})
	store.Close()
	l.data = must(os.ReadFile(path))
	l.leaf, l.freelist = int(native.Uint64(l.data[l.archive+40:]))*size, int(native.Uint64(l.data[l.newest+48:]))*size
	return l
}

// damages are the kinds that bbolt would loop on, crash on, or lose a game to.
func (l layout) damages() map[string]func(data []byte) {
	id := func(at int) uint64 { return uint64(at / os.Getpagesize()) }
	entry := func(root int) []byte { return native.AppendUint64([]byte(archiveBucket), id(root)) }
	lastKeyByte := func(element int) int { return element + int(native.Uint32(l.data[element+4:])) + 7 }
	return map[string]func([]byte){
		"a cycle":            func(d []byte) { native.PutUint64(d[l.archive+24:], id(l.archive)) },
		"a wild page":        func(d []byte) { native.PutUint64(d[l.archive+40:], 1<<40) },
		"a page used twice":  func(d []byte) { native.PutUint64(d[l.archive+24:], id(l.leaf)) },
		"a huge count":       func(d []byte) { native.PutUint16(d[l.leaf+10:], 60_000) },
		"a low count":        func(d []byte) { native.PutUint16(d[l.leaf+10:], 1) },
		"a huge length":      func(d []byte) { native.PutUint32(d[l.leaf+12:], 1<<31) },
		"a huge value":       func(d []byte) { native.PutUint32(d[l.leaf+28:], 1<<30) },
		"keys out of order":  func(d []byte) { d[lastKeyByte(l.leaf+32)] ^= 0x80 },
		"a record as bucket": func(d []byte) { native.PutUint32(d[l.leaf+16:], 1) },
		"a child as root":    func(d []byte) { copy(d, bytes.ReplaceAll(d, entry(l.archive), entry(l.leaf))) },
		"a wiped page":       func(d []byte) { clear(d[l.leaf : l.leaf+os.Getpagesize()]) },
	}
}

func (l layout) with(damage func([]byte)) []byte {
	data := bytes.Clone(l.data)
	damage(data)
	return data
}

func TestADamagedPageIsRefused(t *testing.T) {
	l := newLayout(t)
	damages := l.damages()
	damages["a used page is free"] = func(d []byte) { native.PutUint64(d[l.freelist+16:], uint64(l.leaf/os.Getpagesize())) }
	damages["a huge free list"] = func(d []byte) {
		native.PutUint16(d[l.freelist+10:], 0xffff)
		native.PutUint64(d[l.freelist+16:], 1<<33)
	}
	damages["the last commit"] = func(d []byte) { d[l.newest+32] ^= 1 }
	damages["the last commit's number"] = func(d []byte) { native.PutUint64(d[l.newest+64:], native.Uint64(d[l.newest+64:])-2) }
	damages["a changed key"] = func(d []byte) { copy(d, bytes.ReplaceAll(d, []byte("\x002\x00cat\x00"), []byte("\x002\x00cau\x00"))) }
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) { expectRefusal(t, fileWith(t, l.with(damage)), ErrDamaged, "backup") })
	}
}

func TestDamageThatCostsNothingIsNotRefused(t *testing.T) {
	l := newLayout(t)
	for name, damage := range map[string]func([]byte){
		"the commit before the last": func(d []byte) { d[l.oldest+32] ^= 1 },
		"the counter of games": func(d []byte) {
			at := int(native.Uint64(d[l.newest+32:])) * os.Getpagesize()
			at += bytes.Index(d[at:], []byte(liveBucket))
			if native.Uint64(d[at+12:]) == 0 {
				t.Fatal("the counter is not there")
			}
			native.PutUint64(d[at+12:], 1)
		},
	} {
		store := openAt(t, fileWith(t, l.with(damage)))
		update(t, store, func(tx Tx) error {
			if _, err := tx.Match(must(tx.NewID())); !errors.Is(err, ErrNotFound) {
				t.Errorf("%s: a new ID leads to %v", name, err)
			}
			return nil
		})
		if got := counter(t, store); got != "1" {
			t.Errorf("%s: the last write is %q", name, got)
		}
	}
}

// docs/hosts/storage.md gives this as the way out.
func TestTheOtherHeaderPageGivesUpOnlyTheLastChange(t *testing.T) {
	l := newLayout(t)
	expectRefusal(t, fileWith(t, l.with(func(d []byte) { d[l.newest+32] ^= 1 })), ErrDamaged, `"An unreadable header page" in docs/hosts/storage.md`)
	store := openAt(t, fileWith(t, l.with(func(d []byte) { copy(d[l.newest:], d[l.oldest:l.oldest+os.Getpagesize()]) })))
	update(t, store, increment)
	if err := readSample(t, store); err != nil || counter(t, store) != "1" {
		t.Errorf("got %v, and the counter at %s", err, counter(t, store))
	}
}

func overwrite(t *testing.T, path string, data []byte) {
	t.Helper()
	file := must(os.OpenFile(path, os.O_WRONLY, 0))
	defer file.Close()
	must(file.Write(data))
}

func TestDamageUnderTheRunningBotHaltsIt(t *testing.T) {
	l := newLayout(t)
	meetings := map[string]func(*Store) error{
		"a request": func(store *Store) error {
			return store.View(func(tx Tx) error {
				for id := range match.ID(30) {
					_, _ = tx.Match(id + 1) // to ignore the error must not hide it
				}
				return nil
			})
		},
		"a list": func(store *Store) error {
			return store.Update(func(tx Tx) error { _, err := tx.records.count(archiveBucket, everything); return err })
		},
		"a check":  func(store *Store) error { _, err := store.Check(); return err },
		"a backup": func(store *Store) error { return store.Backup(filepath.Join(t.TempDir(), "backup.db")) },
	}
	for name, damage := range l.damages() {
		for meeting, meet := range meetings {
			path := fileWith(t, l.data)
			store := openAt(t, path)
			overwrite(t, path, l.with(damage))
			if err := meet(store); !errors.Is(err, ErrHalted) || !strings.Contains(err.Error(), "it is damaged") {
				t.Errorf("%s, met by %s: %v", name, meeting, err)
			}
			// ErrDamaged would tell a player that one game is lost.
			if err := store.Update(increment); !errors.Is(err, ErrHalted) || errors.Is(err, ErrDamaged) {
				t.Errorf("%s, after %s: %v", name, meeting, err)
			}
		}
	}
}

func TestACheckUnderBusyWritersFindsNoDamage(t *testing.T) {
	t.Parallel()
	store := fresh(t)
	store.backend.(*boltFile).db.NoSync = true
	var all errgroup.Group
	for writer := range 4 {
		all.Go(func() (err error) {
			for i := 0; i < 150 && err == nil; i++ {
				err = store.Update(func(tx Tx) error { return tx.PutNote("test", fmt.Sprint(i%40, writer), strings.Repeat("x", 30*i)) })
			}
			return err
		})
		all.Go(func() (err error) {
			for i := 0; i < 15 && err == nil; i++ {
				_, err = store.Check()
			}
			return err
		})
	}
	if err := all.Wait(); err != nil {
		t.Error(err)
	}
}

// Whatever shape bbolt gives a sound file, no check may take it for damage.
func TestASoundFileIsNeverCalledDamaged(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: it only computes")
	}
	t.Parallel()
	path, random := filepath.Join(t.TempDir(), "games.db"), rand.New(rand.NewPCG(3, 4))
	store := openAt(t, path)
	store.backend.(*boltFile).db.NoSync = true
	for round := range 300 {
		update(t, store, func(tx Tx) (err error) {
			b := []bucket{noteBucket, eventBucket, "later"}[random.IntN(3)]
			from, deleting := random.IntN(1000), random.IntN(5) < 2
			for n := range 1 << random.IntN(11) {
				key := fmt.Appendf(nil, "%04d%s", (from+n)%1000, strings.Repeat("k", (from+n)%10*20))
				if deleting {
					err = errors.Join(err, tx.delete(b, key))
				} else {
					err = errors.Join(err, tx.put(b, key, strings.Repeat("v", random.IntN(1<<random.IntN(14)))))
				}
			}
			_, countErr := tx.records.count(b, span{backward: round%2 == 0})
			return errors.Join(err, countErr)
		})
		if err := store.backend.(*boltFile).verify(); err != nil {
			t.Fatalf("round %d: %v", round, err)
		}
	}
	store.Close()
	openAt(t, path)
}
