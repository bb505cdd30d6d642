package storage

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// pageSize is the most records that one round trip of a scan brings.
	pageSize = 2000
	// mostUnsent bounds the memory of a transaction that writes a great deal.
	mostUnsent = 20_000
)

// statements are the SQL for one table of records.
type statements struct {
	selectKeys, selectUp, selectDown, selectCount, selectNames string
	deleteKeys, insertKey, upsertKeys, writeAlone              string
}

func statementsFor(table string) *statements {
	const withKeys, inSpan = ` WHERE bucket = $1 AND key = ANY($2)`, ` WHERE bucket = $1 AND key >= $2 AND key < $3`
	return &statements{
		selectKeys:  `SELECT key, record FROM ` + table + withKeys,
		selectUp:    `SELECT key, record FROM ` + table + inSpan + ` ORDER BY key LIMIT $4`,
		selectDown:  `SELECT key, record FROM ` + table + inSpan + ` ORDER BY key DESC LIMIT $4`,
		selectCount: `SELECT count(*) FROM ` + table + inSpan,
		selectNames: `SELECT DISTINCT bucket FROM ` + table,
		deleteKeys:  `DELETE FROM ` + table + withKeys,
		insertKey:   `INSERT INTO ` + table + ` VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		upsertKeys: `INSERT INTO ` + table + ` SELECT $1, * FROM unnest($2::bytea[], $3::bytea[])
			ON CONFLICT (bucket, key) DO UPDATE SET record = excluded.record`,
		writeAlone: `LOCK TABLE ` + table + ` IN EXCLUSIVE MODE`,
	}
}

// pastEveryKey stands for an open end. The longest run of such bytes in a key is an ID's eight.
var pastEveryKey = slices.Repeat([]byte{0xff}, 32)

// postgresRecords is one try at a transaction. To save round trips, it begins with its
// first query, remembers what it has read, and sends its writes with the commit.
type postgresRecords struct {
	pool     *pgxpool.Pool
	sql      *statements
	writable bool
	// alone has the other writers wait.
	alone bool

	conn          *pgxpool.Conn
	known, unsent recordSet

	// failure is the first error from the server. It fails the transaction even if the caller ignores it.
	failure          error
	lost, committing bool
}

// recordSet holds nil for a key that is known to have no record.
type recordSet map[bucket]map[string][]byte

func (s recordSet) add(b bucket, key, record []byte) {
	if s[b] == nil {
		s[b] = map[string][]byte{}
	}
	s[b][string(key)] = record
}

func (r *postgresRecords) run(f func(records) error) error {
	r.known, r.unsent = recordSet{}, recordSet{}
	defer r.release()
	err := f(r)
	switch {
	case r.failure != nil:
		return r.failure
	case err != nil || !r.writable || r.conn == nil && len(r.unsent) == 0:
		return err
	case r.conn == nil: // a stale connection must show itself before the commit, while trying again is safe
		if err := r.send(func(*pgx.Batch) {}); err != nil {
			return err
		}
	}
	r.committing = true
	return r.send(func(batch *pgx.Batch) {
		for _, b := range slices.SortedFunc(maps.Keys(r.unsent), compareBuckets) {
			r.queueWrites(batch, b)
		}
		batch.Queue("COMMIT")
	})
}

func (r *postgresRecords) release() {
	if r.conn == nil {
		return
	}
	const idle = 'I'
	if r.conn.Conn().PgConn().TxStatus() != idle {
		ctx, cancel := context.WithTimeout(context.Background(), roundTripLimit)
		defer cancel()
		_, _ = r.conn.Exec(ctx, "ROLLBACK") // the pool drops a connection on which this fails
	}
	r.conn.Release()
}

// send makes one round trip.
func (r *postgresRecords) send(queue func(*pgx.Batch)) error {
	if r.failure != nil {
		return r.failure
	}
	ctx, cancel := context.WithTimeout(context.Background(), roundTripLimit)
	defer cancel()
	var batch pgx.Batch
	if r.conn == nil {
		if r.conn, r.failure = r.pool.Acquire(ctx); r.failure != nil {
			_, r.lost = errors.AsType[*pgconn.ConnectError](r.failure)
			return r.failure
		}
		r.queueBegin(&batch)
	}
	queue(&batch)
	r.failure = r.conn.SendBatch(ctx, &batch).Close()
	r.lost = r.failure != nil && r.conn.Conn().IsClosed()
	return r.failure
}

func (r *postgresRecords) queueBegin(batch *pgx.Batch) {
	if !r.writable {
		batch.Queue(beginRead)
		return
	}
	batch.Queue(beginWrite)
	if r.alone {
		batch.Queue(r.sql.writeAlone)
	}
}

// queueWrites goes in order of keys, so that two transactions seldom deadlock.
func (r *postgresRecords) queueWrites(batch *pgx.Batch, b bucket) {
	var deleted, keys, values [][]byte
	for _, key := range slices.Sorted(maps.Keys(r.unsent[b])) {
		if record := r.unsent[b][key]; record == nil {
			deleted = append(deleted, []byte(key))
		} else {
			keys, values = append(keys, []byte(key)), append(values, record)
		}
	}
	delete(r.unsent, b)
	if len(deleted) > 0 {
		batch.Queue(r.sql.deleteKeys, string(b), deleted)
	}
	if len(keys) > 0 {
		batch.Queue(r.sql.upsertKeys, string(b), keys, values)
	}
}

// entry is a record with its key.
type entry struct{ key, record []byte }

func collect(into *[]entry) func(pgx.Rows) error {
	return func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (e entry, err error) {
			err = row.Scan(&e.key, &e.record)
			return e, err
		})
		return err
	}
}

func (r *postgresRecords) get(b bucket, key []byte) ([]byte, error) {
	r.prefetch(b, key)
	return r.known[b][string(key)], r.failure
}

func (r *postgresRecords) prefetch(b bucket, keys ...[]byte) {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key []byte) bool {
		_, known := r.known[b][string(key)]
		return known
	})
	for keys := range slices.Chunk(keys, pageSize) {
		var found []entry
		if r.send(func(batch *pgx.Batch) { batch.Queue(r.sql.selectKeys, string(b), keys).Query(collect(&found)) }) != nil {
			return
		}
		for _, key := range keys {
			r.known.add(b, key, nil)
		}
		for _, e := range found {
			r.known.add(b, e.key, e.record)
		}
	}
}

func (r *postgresRecords) set(b bucket, key, record []byte) error {
	if !r.writable {
		return errors.New("a view cannot write")
	}
	if old, known := r.known[b][string(key)]; known && slices.Equal(old, record) && (old == nil) == (record == nil) {
		return nil
	}
	r.known.add(b, key, record)
	r.unsent.add(b, key, record)
	if len(r.unsent[b]) < mostUnsent {
		return nil
	}
	delete(r.known, b)
	return r.send(func(batch *pgx.Batch) { r.queueWrites(batch, b) })
}

func (r *postgresRecords) add(b bucket, key, record []byte) (added bool, err error) {
	delete(r.known[b], string(key))
	err = r.send(func(batch *pgx.Batch) {
		r.queueWrites(batch, b)
		batch.Queue(r.sql.insertKey, string(b), key, record).Exec(func(tag pgconn.CommandTag) error {
			added = tag.RowsAffected() == 1
			return nil
		})
	})
	return added, err
}

// bounds has no nil, which would be NULL.
func bounds(s span) (from, to []byte) {
	if s.to == nil {
		s.to = pastEveryKey
	}
	return append([]byte{}, s.from...), s.to
}

func (r *postgresRecords) scan(b bucket, s span, visit func(key, record []byte) bool) error {
	from, to := bounds(s)
	query, limit := r.sql.selectUp, min(max(s.expect, 1), pageSize)
	if s.backward {
		query = r.sql.selectDown
	}
	for {
		var page []entry
		err := r.send(func(batch *pgx.Batch) {
			r.queueWrites(batch, b)
			batch.Queue(query, string(b), from, to, limit).Query(collect(&page))
		})
		if err != nil {
			return err
		}
		for _, e := range page {
			if !visit(e.key, e.record) {
				return nil
			}
		}
		if len(page) < limit {
			return nil
		}
		if last := page[limit-1].key; s.backward {
			to = last
		} else {
			from = append(slices.Clip(last), 0)
		}
	}
}

func (r *postgresRecords) count(b bucket, s span) (n int, err error) {
	from, to := bounds(s)
	err = r.send(func(batch *pgx.Batch) {
		r.queueWrites(batch, b)
		batch.Queue(r.sql.selectCount, string(b), from, to).QueryRow(func(row pgx.Row) error { return row.Scan(&n) })
	})
	return n, err
}

func (r *postgresRecords) buckets() (names []bucket, err error) {
	err = r.send(func(batch *pgx.Batch) {
		batch.Queue(r.sql.selectNames).Query(func(rows pgx.Rows) (err error) {
			names, err = pgx.CollectRows(rows, pgx.RowTo[bucket])
			return err
		})
	})
	return names, err
}

func (r *postgresRecords) number(query string, args ...any) (n uint64, err error) {
	err = r.send(func(batch *pgx.Batch) {
		batch.Queue(query, args...).QueryRow(func(row pgx.Row) error { return row.Scan(&n) })
	})
	return n, err
}

// nextID draws on a sequence, which skips a number after a failure, but never conflicts.
func (r *postgresRecords) nextID() (uint64, error) {
	return r.number(`SELECT nextval('gomoku_match_ids')`)
}

func (r *postgresRecords) lastID() (uint64, error) {
	return r.number(`SELECT coalesce(pg_sequence_last_value('gomoku_match_ids'), 0)`)
}

func (r *postgresRecords) setLastID(id uint64) error {
	_, err := r.number(`SELECT setval('gomoku_match_ids', greatest($1::bigint, 1), $1::bigint > 0)`, id)
	return err
}
