package storage

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	pgtest "gomokubot/internal/standin/postgres"
)

// The SQL of format 1's release, word for word.
const (
	oldSchema = `CREATE SEQUENCE IF NOT EXISTS gomoku_match_ids;
		CREATE TABLE IF NOT EXISTS gomoku_records (
			bucket text COLLATE "C", key bytea, record bytea NOT NULL, PRIMARY KEY (bucket, key)
		) WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.01)`
	oldSession = `SET enable_seqscan = off; SET enable_bitmapscan = off; SET plan_cache_mode = force_generic_plan`
	oldSelect  = `SELECT key, record FROM gomoku_records WHERE bucket = $1 AND key = ANY($2)`
	oldScan    = `SELECT key, record FROM gomoku_records WHERE bucket = $1 AND key >= $2 AND key < $3 ORDER BY key LIMIT $4`
	oldCount   = `SELECT count(*) FROM gomoku_records WHERE bucket = $1 AND key >= $2 AND key < $3`
	oldDelete  = `DELETE FROM gomoku_records WHERE bucket = $1 AND key = ANY($2)`
	oldInsert  = `INSERT INTO gomoku_records VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`
	oldUpsert  = `INSERT INTO gomoku_records SELECT $1, * FROM unnest($2::bytea[], $3::bytea[])
		ON CONFLICT (bucket, key) DO UPDATE SET record = excluded.record`
)

// session is a connection that uses none of the package's code.
type session struct {
	t    *testing.T
	conn *pgx.Conn
}

func connect(t *testing.T, url string) session {
	t.Helper()
	s := session{t, must(pgx.Connect(t.Context(), url))}
	t.Cleanup(func() { s.conn.Close(t.Context()) })
	s.exec(oldSession)
	return s
}

func (s session) try(sql string, args ...any) error {
	_, err := s.conn.Exec(s.t.Context(), sql, args...)
	return err
}

func (s session) exec(sql string, args ...any) {
	s.t.Helper()
	if err := s.try(sql, args...); err != nil {
		s.t.Fatal(err)
	}
}

// format asks as the release does when it starts.
func (s session) format() string {
	s.t.Helper()
	var key, record []byte
	if err := s.conn.QueryRow(s.t.Context(), oldSelect, "meta", [][]byte{[]byte("format")}).Scan(&key, &record); err != nil {
		s.t.Fatal(err)
	}
	return string(record[4:])
}

func storedInTable(t *testing.T, url, table string) stored {
	t.Helper()
	all := stored{"live": pgtest.Exec(t, url, `SELECT last_value FROM gomoku_match_ids`)}
	var b string
	var key, record []byte
	rows := must(connect(t, url).conn.Query(t.Context(), `SELECT * FROM `+table))
	must(pgx.ForEachRow(rows, []any{&b, &key, &record}, func() error {
		all[b+"\x00"+string(key)] = string(record)
		return nil
	}))
	return all
}

func expectTable(t *testing.T, url, table string, want stored) {
	t.Helper()
	if got := storedInTable(t, url, table); !maps.Equal(got, want) {
		t.Errorf("the %d records in %s differ from the %d that it should have", len(got), table, len(want))
	}
}

func expectTables(t *testing.T, url, want string) {
	t.Helper()
	if got := pgtest.Exec(t, url, `SELECT string_agg(tablename, ' ' ORDER BY tablename) FROM pg_tables WHERE tablename LIKE 'gomoku%'`); got != want {
		t.Errorf("the tables are %s, want %s", got, want)
	}
}

// oldDatabase holds the fixture of format 1, as its release would store it.
func oldDatabase(t *testing.T) (url string, contents stored) {
	t.Helper()
	t.Parallel()
	url, contents = pgtest.New(t), storedInFile(t, fileWith(t, fixture(1)))
	old := connect(t, url)
	old.exec(oldSchema)
	for name, record := range contents {
		if b, key, isRecord := strings.Cut(name, "\x00"); isRecord {
			old.exec(oldInsert, b, []byte(key), []byte(record))
		} else {
			old.exec(`SELECT setval('gomoku_match_ids', ` + record + `)`)
		}
	}
	return url, contents
}

func TestProcessesThatStartAtOnceUpgradeOnce(t *testing.T) {
	url, before := oldDatabase(t)
	var processes sync.WaitGroup
	var upgrades atomic.Int32
	for range 6 {
		processes.Go(func() {
			store, err := Open(url)
			if err != nil {
				t.Error(err)
				return
			}
			defer store.Close()
			if _, upgraded := store.Upgraded(); upgraded {
				upgrades.Add(1)
			}
			if err := readSample(t, store); err != nil {
				t.Error(err)
			}
		})
	}
	processes.Wait()
	if n := upgrades.Load(); n != 1 {
		t.Errorf("%d processes upgraded it", n)
	}
	expectTables(t, url, "gomoku_copy_of_format_1 gomoku_records_v2")
	expectTable(t, url, "gomoku_copy_of_format_1", before)
	storedInTable(t, url, currentTable).expectUpgraded(t, before)
}

func TestAnOlderProcessThatIsRunningCanNeitherWriteNorRead(t *testing.T) {
	url, before := oldDatabase(t)
	game, fresh := [][]byte{idKey(2)}, [][]byte{[]byte("fresh")}
	calls := [][]any{
		{oldSelect, "live", game},
		{oldScan, "due", []byte{}, pastEveryKey, 1},
		{oldCount, "live", []byte{}, pastEveryKey},
		{oldInsert, "events", fresh[0], []byte("record")},
		{oldUpsert, "live", game, fresh},
		{oldUpsert, "meta", fresh, fresh},
		{oldDelete, "live", game},
	}
	// The server has planned each statement on this connection before the upgrade.
	old := connect(t, url)
	old.exec("BEGIN")
	for _, call := range calls {
		old.exec(call[0].(string), call[1:]...)
	}
	old.exec("ROLLBACK")
	begun := connect(t, url)
	begun.exec("BEGIN ISOLATION LEVEL SERIALIZABLE; SELECT 1")

	expectUpgrade(t, url, "gomoku_copy_of_format_1")
	for _, s := range []session{old, connect(t, url)} {
		for _, call := range calls {
			if err := s.try(call[0].(string), call[1:]...); err == nil || !strings.Contains(err.Error(), "Stop this process") {
				t.Errorf("%s: got %v", call[0], err)
			}
		}
		if got := s.format(); got != "2" {
			t.Errorf("an older process that starts finds format %s", got)
		}
	}
	if err := begun.try(oldUpsert, "live", game, fresh); err == nil || !strings.Contains(err.Error(), "Stop this process") {
		t.Errorf("a transaction from before the upgrade: %v", err)
	}
	storedInTable(t, url, currentTable).expectUpgraded(t, before)
}

func TestAnUpgradeWaitsForAnOlderProcessesWrite(t *testing.T) {
	url, want := oldDatabase(t)
	old, note := connect(t, url), seal([]byte("last"), []byte(`"word"`))
	old.exec("BEGIN ISOLATION LEVEL SERIALIZABLE")
	old.format()
	opened := make(chan error, 1)
	go func() {
		store, err := Open(url)
		if err == nil {
			err = store.Close()
		}
		opened <- err
	}()
	const waiting = `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`
	for pgtest.Exec(t, url, waiting) == "0" {
		if len(opened) > 0 {
			t.Fatalf("the upgrade did not wait: %v", <-opened)
		}
	}
	old.exec(oldInsert, "notes", []byte("last"), note)
	old.exec("COMMIT")
	if err := <-opened; err != nil {
		t.Fatal(err)
	}
	want["notes\x00last"] = string(note)
	expectTable(t, url, "gomoku_copy_of_format_1", want)
	storedInTable(t, url, currentTable).expectUpgraded(t, want)
}

// A trigger fails the upgrade's last statement.
func TestAnUpgradeThatFailsLeavesTheDatabaseAsItWas(t *testing.T) {
	url, before := oldDatabase(t)
	pgtest.Exec(t, url, `CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		CREATE TRIGGER no_room AFTER UPDATE ON gomoku_records EXECUTE FUNCTION no_room()`)
	if _, err := Open(url); !errors.Is(err, ErrFull) || !strings.Contains(err.Error(), "was not changed. Make room") {
		t.Errorf("got %v", err)
	}
	expectTables(t, url, "gomoku_records")
	expectTable(t, url, "gomoku_records", before)
	pgtest.Exec(t, url, `DROP FUNCTION no_room CASCADE; CREATE TABLE gomoku_copy_of_format_1 AS SELECT 'earlier'`)
	expectUpgrade(t, url, "gomoku_copy_of_format_1_2")
	if got := pgtest.Exec(t, url, `TABLE gomoku_copy_of_format_1`); got != "earlier" {
		t.Errorf("the earlier copy holds %s", got)
	}
}

func TestARoleThatMayNotUpgradeIsToldAndKeepsItsGrants(t *testing.T) {
	url, _ := oldDatabase(t)
	role := "player_" + pgtest.Exec(t, url, `SELECT current_database()`)
	pgtest.Exec(t, url, fmt.Sprintf(`CREATE ROLE %s LOGIN; GRANT SELECT, INSERT, UPDATE, DELETE ON gomoku_records TO %[1]s;
		GRANT ALL ON gomoku_match_ids TO %[1]s`, role))
	restricted := strings.Replace(url, "//bot:", "//"+role+":", 1)
	if _, err := Open(restricted); err == nil || !strings.Contains(err.Error(), "the role that owns") {
		t.Errorf("got %v", err)
	}
	expectUpgrade(t, url, "gomoku_copy_of_format_1")
	store := openAt(t, restricted)
	update(t, store, increment)
	expectWhole(t, store, 1)
}

func TestReadingLeavesAnOlderDatabaseAsItIs(t *testing.T) {
	url, before := oldDatabase(t)
	store, backup := openToRead(t, url), filepath.Join(t.TempDir(), "backup.db")
	expectWhole(t, store, 1)
	if r := must(store.Check()); r.OldFormat != 1 || r.Copies != nil || !errors.Is(store.CheckEmpty(), ErrNotEmpty) {
		t.Errorf("got %+v", r)
	}
	if err := store.Update(increment); !errors.Is(err, errReadOnly) {
		t.Errorf("a write: %v", err)
	}
	if err := store.Backup(backup); err != nil || !maps.Equal(storedInFile(t, backup), before) {
		t.Errorf("the backup is not what format 1 held: %v", err)
	}
	expectTables(t, url, "gomoku_records")
	expectTable(t, url, "gomoku_records", before)
}

func TestTheManualsWayBackLeadsToFormat1(t *testing.T) {
	url, before := oldDatabase(t)
	store := openAt(t, url)
	update(t, store, increment)
	store.Close()
	_, steps, _ := strings.Cut(string(must(os.ReadFile("../docs/hosts/upgrading.md"))), "```sql")
	steps, _, _ = strings.Cut(steps, "```")
	pgtest.Exec(t, url, steps)
	expectTables(t, url, "gomoku_records")
	expectTable(t, url, "gomoku_records", before)
	connect(t, url).exec(oldUpsert, "meta", [][]byte{formatKey}, [][]byte{[]byte(before[storedFormat])})
	expectUpgrade(t, url, "gomoku_copy_of_format_1")
}
