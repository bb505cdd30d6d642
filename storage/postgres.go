package storage

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// roundTripLimit gives up on a server that has gone silent.
	roundTripLimit = 15 * time.Second
	// reconnectLimit is how long a transaction waits for a lost server: less than a player's request can.
	reconnectLimit = 2 * time.Second
	// fairTries is how often a transaction may lose a conflict before it makes the other writers wait.
	fairTries = 5
	// mostTries is a backstop, since a transaction that writes alone has nobody to conflict with.
	mostTries = 20
	// defaultConnections applies unless the URL has pool_max_conns.
	defaultConnections = 10
)

const (
	// The lock makes it safe for two processes to start at once. Its number means nothing.
	createSchema = `SELECT pg_advisory_xact_lock(7466);
		CREATE SEQUENCE IF NOT EXISTS gomoku_match_ids;
		CREATE TABLE IF NOT EXISTS gomoku_records (
			bucket text COLLATE "C", key bytea, record bytea NOT NULL, PRIMARY KEY (bucket, key)
		) WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.01)`
	// Every query is meant to use the primary key. While the table is small the planner
	// would rather read it all, which makes a serializable transaction conflict with every other.
	tuneSession = `SET enable_seqscan = off; SET enable_bitmapscan = off; SET plan_cache_mode = force_generic_plan;
		SET idle_in_transaction_session_timeout = '30s'`

	beginRead  = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`
	beginWrite = `BEGIN ISOLATION LEVEL SERIALIZABLE`
	writeAlone = `LOCK TABLE gomoku_records IN EXCLUSIVE MODE`
)

// PostgreSQL's error codes.
const (
	serializationFailure = "40001"
	deadlockDetected     = "40P01"
	diskFull             = "53100"
)

// postgres is the PostgreSQL back end: every bucket in one table.
type postgres struct {
	pool   *pgxpool.Pool
	claims *claims
}

func openPostgres(url string) (*postgres, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil || isAmbiguous(url) { // pgx's own error quotes the URL
		return nil, errors.New("the URL is not valid, or names a file that cannot be read. " +
			"Write postgres://user:password@host:port/database, and percent-encode any of @ / ? # % in a value")
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = defaultConnections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = roundTripLimit
	}
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, tuneSession)
		return err
	}
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, err
	}
	p := &postgres{pool: pool}
	if err = p.prepare(); err == nil {
		p.claims, err = openClaims(config.ConnConfig)
	}
	if err != nil {
		pool.Close()
		if errors.Is(err, ErrTooNew) {
			return nil, fmt.Errorf("%w. Upgrade the bot", err)
		}
		if _, unreachable := errors.AsType[*pgconn.ConnectError](err); unreachable {
			return nil, fmt.Errorf("%w. Check that the server runs, and the URL's host, user, password and database", err)
		}
		return nil, err
	}
	return p, nil
}

func (p *postgres) prepare() error {
	ctx, cancel := context.WithTimeout(context.Background(), roundTripLimit)
	defer cancel()
	// Looking first lets the bot run as a role that may not create tables.
	var exists bool
	err := p.pool.QueryRow(ctx, `SELECT to_regclass('gomoku_records') IS NOT NULL`).Scan(&exists)
	if err == nil && !exists {
		_, err = p.pool.Exec(ctx, createSchema)
	}
	if err != nil {
		return err
	}
	return p.update(func(r records) error {
		format, err := r.get(metaBucket, formatKey)
		switch {
		case err != nil:
			return err
		case format == nil:
			return r.set(metaBucket, formatKey, formatRecord())
		default:
			return checkFormat(format)
		}
	}, urgent)
}

func (p *postgres) view(read func(records) error) error { return p.transact(read, false) }

// update ignores the mode: the server groups commits itself.
func (p *postgres) update(write func(records) error, _ commitMode) error {
	return p.transact(write, true)
}

// transact runs f until it meets neither a conflict nor a broken connection.
func (p *postgres) transact(f func(records) error, writable bool) error {
	var lostAt time.Time
	for conflicts := 0; ; {
		r := &postgresRecords{pool: p.pool, writable: writable, alone: conflicts >= fairTries}
		err := r.run(f)
		var code string
		if failure, ok := errors.AsType[*pgconn.PgError](r.failure); ok {
			code = failure.Code
		}
		switch {
		case code == diskFull:
			return fmt.Errorf("%w (%w)", ErrFull, err)
		case (code == serializationFailure || code == deadlockDetected) && conflicts < mostTries:
			conflicts++
			time.Sleep(rand.N(time.Millisecond << min(conflicts, fairTries)))
		case r.lost && r.committing:
			return fmt.Errorf("the connection broke, and the change may or may not have been saved: %w", err)
		case r.lost && lostAt.IsZero():
			lostAt = time.Now()
			p.pool.Reset() // what broke one connection has probably broken them all
		case r.lost && time.Since(lostAt) < reconnectLimit:
			time.Sleep(reconnectLimit / 20)
		default:
			return err
		}
	}
}

func (p *postgres) claim(name string) (func(), error) { return p.claims.take(name) }

func (p *postgres) backup(path string) error {
	file, err := initialize(path, draftOptions)
	if err != nil {
		return err
	}
	// No second try: its snapshot would be mixed with the first one's.
	err = (&postgresRecords{pool: p.pool}).run(func(from records) error {
		return copyRecords(from, func(write func(records) error) error { return file.update(write, urgent) })
	})
	if err := errors.Join(err, file.close()); err != nil {
		return err
	}
	return scrub(path, file.guard.pageSize)
}

func (p *postgres) close() error {
	p.claims.close()
	p.pool.Close()
	return nil
}
