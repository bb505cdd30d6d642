package storage

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// lease is how long the server keeps the claims of a process that hangs or is cut off.
	// Those of one that dies go at once, with its connection.
	lease = 8 * time.Second
	// renewal is how often a process shows that it is there.
	renewal = lease / 4
)

// claims are advisory locks, all on one connection that does nothing else.
type claims struct {
	config  *pgx.ConnConfig
	stop    context.CancelFunc
	renewer sync.WaitGroup

	mu sync.Mutex
	// conn is nil after a failure, until it is next needed.
	conn   *pgx.Conn
	held   map[int64]bool
	closed bool
}

func openClaims(config *pgx.ConnConfig) (*claims, error) {
	c := &claims{config: config, held: map[int64]bool{}}
	if err := c.renew(); err != nil {
		return nil, err
	}
	var ctx context.Context
	ctx, c.stop = context.WithCancel(context.Background())
	c.renewer.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(renewal):
				_ = c.renew() // the next claim reports a server that stays away
			}
		}
	})
	return c, nil
}

func (c *claims) renew() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, err := c.ask(`SELECT true`)
	return err
}

func (c *claims) take(name string) (release func(), err error) {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name))
	lock := int64(hash.Sum64())

	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held[lock] { // the server would grant it to this connection again
		return nil, ErrClaimed
	}
	if granted, err := c.ask(`SELECT pg_try_advisory_lock($1)`, lock); err != nil {
		return nil, err
	} else if !granted {
		return nil, ErrClaimed
	}
	c.held[lock] = true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.held, lock)
		if c.conn != nil {
			_, _ = c.askOnce(`SELECT pg_advisory_unlock($1)`, lock) // a failure hangs up, which unlocks too
		}
	}, nil
}

// ask tries a new connection if the one it has turns out to be broken.
func (c *claims) ask(query string, args ...any) (bool, error) {
	if c.conn != nil {
		if answer, err := c.askOnce(query, args...); err == nil {
			return answer, nil
		}
	}
	if err := c.connect(); err != nil {
		return false, err
	}
	return c.askOnce(query, args...)
}

func (c *claims) askOnce(query string, args ...any) (answer bool, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lease)
	defer cancel()
	if err = c.conn.QueryRow(ctx, query, args...).Scan(&answer); err != nil {
		c.hangUp()
	}
	return answer, err
}

// connect takes the claims again that went with the last connection, unless another process was quicker.
func (c *claims) connect() (err error) {
	if c.closed {
		return errors.New("the database is closed")
	}
	ctx, cancel := context.WithTimeout(context.Background(), lease)
	defer cancel()
	if c.conn, err = pgx.ConnectConfig(ctx, c.config); err != nil {
		return err
	}
	if _, err = c.conn.Exec(ctx, fmt.Sprintf(`SET idle_session_timeout = %d`, lease.Milliseconds())); err == nil {
		_, err = c.conn.Exec(ctx, `SELECT pg_try_advisory_lock(unnest($1::bigint[]))`, slices.Collect(maps.Keys(c.held)))
	}
	if err != nil {
		c.hangUp()
	}
	return err
}

func (c *claims) hangUp() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = c.conn.Close(ctx) // the socket closes in any case
	c.conn = nil
}

func (c *claims) close() {
	c.stop()
	c.renewer.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
	if c.conn != nil {
		c.hangUp()
	}
}
