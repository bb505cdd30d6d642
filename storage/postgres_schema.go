package storage

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
)

// upgradeLimit is how long copying the records may take, and how long other processes wait for that.
const upgradeLimit = 30 * time.Minute

const (
	// firstTable holds the records of format 1. Every release asks it for the format, so it stays, as a view.
	firstTable   = "gomoku_records"
	currentTable = "gomoku_records_v2"
	copyTable    = "gomoku_copy_of_format_1"

	tableShape = ` (bucket text COLLATE "C", key bytea, record bytea NOT NULL, PRIMARY KEY (bucket, key))
		WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.01)`

	// Processes of every release that start at once take turns by this lock. Its number means nothing.
	takeTurn     = `SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(7466)`
	createSchema = `CREATE SEQUENCE IF NOT EXISTS gomoku_match_ids; CREATE TABLE ` + firstTable + tableShape

	// While this waits, so does every request to an older process.
	stopOthers = `SET LOCAL lock_timeout = '10s'; LOCK TABLE ` + firstTable + ` IN ACCESS EXCLUSIVE MODE`

	// An older process looks at the format only when it starts. So the records move away from it, behind a view
	// that fails on any row but the format. Failing its writes alone would leave it to post private games in public.
	// The function's cost has the server call it last, for only the rows that a query has asked for.
	fenceOff = `ALTER TABLE ` + firstTable + ` RENAME TO ` + currentTable + `;
		CREATE OR REPLACE FUNCTION gomoku_fence(bucket text, key bytea) RETURNS boolean LANGUAGE plpgsql STABLE COST 10000 AS $$
		BEGIN
			IF bucket = 'meta' AND key = 'format' THEN RETURN true; END IF;
			RAISE 'a newer version of the bot has upgraded this database. Stop this process, and upgrade it';
		END $$;
		CREATE VIEW ` + firstTable + ` AS SELECT * FROM ` + currentTable + ` WHERE gomoku_fence(bucket, key) WITH CHECK OPTION`

	// The table's grants have gone with it, and its readers must still be able to ask for the format.
	grantView = `DO $$ DECLARE reader text; BEGIN
		FOR reader IN SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
			FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
			WHERE oid = '` + currentTable + `'::regclass AND privilege_type = 'SELECT'
		LOOP EXECUTE 'GRANT SELECT ON ` + firstTable + ` TO ' || reader; END LOOP;
		END $$`
)

// prepare sets the database up or upgrades it, in one transaction, and chooses the table.
func (p *postgres) prepare(mode access) (upgrade Upgrade, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), upgradeLimit)
	defer cancel()
	p.sql = statementsFor(currentTable)
	// At this level each statement sees all that was committed while the last one waited for its lock.
	err = pgx.BeginTxFunc(ctx, p.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		s := schema{ctx, tx}
		version, err := s.version()
		switch {
		case err != nil || version == formatVersion:
			return err
		case version != 0 && mode == readOnly:
			p.sql = statementsFor(firstTable)
			return nil
		}
		saved, err := s.upgrade()
		if err != nil {
			return explainUpgrade(err)
		}
		if saved != "" {
			upgrade = Upgrade{From: 1, To: formatVersion, Copy: saved}
		}
		return nil
	})
	return upgrade, err
}

func explainUpgrade(err error) error {
	remedy := "Look in the server's log"
	switch errorCode(err) {
	case diskFull:
		err, remedy = fmt.Errorf("%w (%w)", ErrFull, err), "Make room for a second copy of the table "+firstTable
	case notPermitted:
		remedy = "This once, use the role that owns the table " + firstTable + " and may create others beside it"
	case duplicateTable:
		remedy = "Drop or rename " + currentTable + ", which is left from an earlier upgrade"
	case lockNotAvailable, deadlockDetected:
		remedy = "Let the backup or the transaction that holds the table " + firstTable + " end"
	}
	return fmt.Errorf("the upgrade to format %d failed: %w. The database was not changed. %s, and start again", formatVersion, err, remedy)
}

// schema is the transaction in which a process looks at the tables, and may change them.
type schema struct {
	ctx context.Context
	tx  pgx.Tx
}

func (s schema) exec(sql string, args ...any) error {
	_, err := s.tx.Exec(s.ctx, sql, args...)
	return err
}

func (s schema) has(table string) (exists bool, err error) {
	err = s.tx.QueryRow(s.ctx, `SELECT to_regclass($1) IS NOT NULL`, table).Scan(&exists)
	return exists, err
}

// version waits for this process's turn. It is 0 for a new database, which then has the empty table of format 1.
func (s schema) version() (int, error) {
	if err := s.exec(takeTurn); err != nil {
		return 0, err
	}
	// Looking first lets the bot run as a role that may not create tables.
	exists, err := s.has(firstTable)
	if err != nil {
		return 0, err
	}
	if !exists {
		err := s.exec(createSchema)
		if errorCode(err) == notPermitted {
			err = fmt.Errorf("the bot's role may not create tables (%w): make it the database's owner, with ALTER DATABASE name OWNER TO role", err)
		}
		return 0, err
	}
	var record []byte
	err = s.tx.QueryRow(s.ctx, `SELECT record FROM `+firstTable+` WHERE bucket = $1 AND key = $2`, string(metaBucket), formatKey).Scan(&record)
	switch {
	case errors.Is(err, pgx.ErrNoRows): // an older release makes the table first, and stores the format after
		return 0, nil
	case err != nil:
		return 0, err
	}
	return decodeFormat(record)
}

// upgrade returns the name of the copy, or nothing if there was no record to save.
func (s schema) upgrade() (saved string, err error) {
	if err := s.exec(stopOthers); err != nil {
		return "", err
	}
	var used bool
	err = s.tx.QueryRow(s.ctx, `SELECT EXISTS (SELECT FROM `+firstTable+` WHERE bucket <> $1 OR key <> $2)`, string(metaBucket), formatKey).Scan(&used)
	if err == nil && used {
		saved, err = s.saveCopy()
	}
	if err != nil {
		return "", err
	}
	if err := s.exec(fenceOff + ";" + grantView); err != nil {
		return "", err
	}
	return saved, s.exec(statementsFor(currentTable).upsertKeys, string(metaBucket), [][]byte{formatKey}, [][]byte{formatRecord()})
}

func (s schema) saveCopy() (table string, err error) {
	for n, taken := 1, true; taken; n++ {
		table = numbered(copyTable, "_", n)
		if taken, err = s.has(table); err != nil {
			return "", err
		}
	}
	return table, s.exec(`CREATE TABLE ` + table + tableShape + `; INSERT INTO ` + table + ` SELECT * FROM ` + firstTable)
}

func (p *postgres) copies() ([]string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), roundTripLimit)
	defer cancel()
	rows, _ := p.pool.Query(ctx, `SELECT relname FROM pg_class
		WHERE relkind = 'r' AND starts_with(relname, $1) AND pg_table_is_visible(oid) ORDER BY relname`, copyTable) // rows has the error
	return pgx.AppendRows([]string(nil), rows, pgx.RowTo[string])
}
