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
	// Every query is meant to use the primary key. While the table is small the planner
	// would rather read it all, which makes a serializable transaction conflict with every other.
	tuneSession = `SET enable_seqscan = off; SET enable_bitmapscan = off; SET plan_cache_mode = force_generic_plan;
		SET idle_in_transaction_session_timeout = '30s'`

	beginRead  = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`
	beginWrite = `BEGIN ISOLATION LEVEL SERIALIZABLE`
)

// PostgreSQL's error codes.
const (
	serializationFailure = "40001"
	deadlockDetected     = "40P01"
	diskFull             = "53100"
	notPermitted         = "42501"
	duplicateTable       = "42P07"
	lockNotAvailable     = "55P03"
)

// postgres is the PostgreSQL back end: every bucket in one table.
type postgres struct {
	pool   *pgxpool.Pool
	sql    *statements
	claims *claims
}

func openPostgres(url string, mode access) (*postgres, Upgrade, error) {
	pool, err := newPool(url)
	if err != nil {
		return nil, Upgrade{}, err
	}
	p := &postgres{pool: pool}
	// The claims come first, so that nothing can fail after an upgrade and leave it unreported.
	if p.claims, err = openClaims(pool.Config().ConnConfig); err != nil {
		pool.Close()
		return nil, Upgrade{}, advisePostgres(err)
	}
	upgrade, err := p.prepare(mode)
	if err != nil {
		return nil, Upgrade{}, errors.Join(advisePostgres(err), p.close())
	}
	return p, upgrade, nil
}

func advisePostgres(err error) error {
	if errors.Is(err, ErrTooNew) {
		return fmt.Errorf("%w. Upgrade the bot", err)
	}
	if _, unreachable := errors.AsType[*pgconn.ConnectError](err); unreachable {
		return fmt.Errorf("%w. Check that the server runs, and the URL's host, user, password and database", err)
	}
	return err
}

func newPool(url string) (*pgxpool.Pool, error) {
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
	return pgxpool.NewWithConfig(context.Background(), config)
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
		r := &postgresRecords{pool: p.pool, sql: p.sql, writable: writable, alone: conflicts >= fairTries}
		err := r.run(f)
		switch code := errorCode(r.failure); {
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

// errorCode is empty unless the error is the server's.
func errorCode(err error) string {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		return failure.Code
	}
	return ""
}

func (p *postgres) claim(name string) (func(), error) { return p.claims.take(name) }

func (p *postgres) backup(path string) error {
	file, err := initialize(path, draftOptions)
	if err != nil {
		return err
	}
	// No second try: its snapshot would be mixed with the first one's.
	err = (&postgresRecords{pool: p.pool, sql: p.sql}).run(func(from records) error {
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
