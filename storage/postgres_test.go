package storage

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	pgtest "gomokubot/internal/standin/postgres"
)

const cutConnections = `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`

func TestProcessesThatStartAtOnceShareOneSchema(t *testing.T) {
	t.Parallel()
	url := pgtest.New(t)
	var processes sync.WaitGroup
	for range 6 {
		processes.Go(func() {
			store, err := Open(url)
			if err == nil {
				err = errors.Join(store.Update(increment), store.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	processes.Wait()
	store := openAt(t, url)
	if got := counter(t, store); got != "6" {
		t.Errorf("the counter is at %s", got)
	}
	update(t, store, func(tx Tx) error { return tx.put(metaBucket, formatKey, formatVersion+1) })
	if _, err := Open(url); !errors.Is(err, ErrTooNew) || strings.Contains(err.Error(), pgtest.Password) {
		t.Errorf("got %v", err)
	}
}

func TestALostConnectionHeals(t *testing.T) {
	t.Parallel()
	url := pgtest.New(t)
	store := openAt(t, url)
	pgtest.Exec(t, url, cutConnections)
	update(t, store, func(tx Tx) error { return tx.PutNote("test", "counter", "1") })

	cut := sync.OnceFunc(func() { pgtest.Exec(t, url, cutConnections) })
	update(t, store, func(tx Tx) error {
		err := increment(tx)
		cut()
		_, _ = tx.Display(1) // a failure counts even if it is ignored
		return err
	})
	if got := counter(t, store); got != "2" {
		t.Errorf("the counter is at %s", got)
	}
}

func TestAClaimKeepsOthersOutUntilItsHolderIsGone(t *testing.T) {
	t.Parallel()
	url := pgtest.New(t)
	one, other := openAt(t, url), openAt(t, url)
	expect := func(store *Store, name string, want error) {
		t.Helper()
		if _, err := store.Claim(name); !errors.Is(err, want) {
			t.Fatalf("%s: got %v, want %v", name, err, want)
		}
	}
	release := must(one.Claim("released"))
	expect(other, "released", ErrClaimed)
	release()
	expect(other, "released", nil)

	expect(one, "held", nil)
	pgtest.Exec(t, url, cutConnections)
	expect(one, "after the cut", nil)
	expect(other, "held", ErrClaimed)

	one.Close()
	for _, err := other.Claim("held"); err != nil; _, err = other.Claim("held") { // until the server notices
		if !errors.Is(err, ErrClaimed) {
			t.Fatal(err)
		}
	}
}

// A trigger raises the server's error, since the other tests need its disk.
func TestAFullServerRefusesAndRecovers(t *testing.T) {
	t.Parallel()
	url := pgtest.New(t)
	store := openAt(t, url)
	pgtest.Exec(t, url, `CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		CREATE TRIGGER no_room AFTER INSERT ON gomoku_records_v2 EXECUTE FUNCTION no_room()`)
	if err := store.Update(increment); !errors.Is(err, ErrFull) {
		t.Errorf("got %v", err)
	}
	pgtest.Exec(t, url, `DROP FUNCTION no_room CASCADE`)
	if update(t, store, increment); counter(t, store) != "1" {
		t.Error("the refused write counts")
	}
}

func TestThePasswordIsNeverShown(t *testing.T) {
	nowhere := "host=" + t.TempDir()
	for url, want := range map[string]string{
		"postgres://bot:secret@/games?%s":          "postgres://bot@/games",
		"postgresql:///games?password=secret&%s":   "postgresql:///games",
		"postgres:///games?password=a@secret&%s":   "postgres://…",
		"postgres://bot:12/secret@/games?%s":       "postgres://…",
		"postgres://bot:a@secret@/games?%s":        "postgres://…",
		"postgres://bot:secret%%zz@/games?%s":      "postgres://bot@/games",
		"postgres://bot:secret@/games?port=abc&%s": "postgres://bot@/games",
	} {
		url = fmt.Sprintf(url, nowhere)
		if _, err := Open(url); err == nil || strings.Contains(err.Error(), "secret") || Redact(url) != want {
			t.Errorf("%s is shown as %s, and fails with %v", url, Redact(url), err)
		}
	}
}
