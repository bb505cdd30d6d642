// Package arena measures two players against each other.
package arena

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"gomokubot/game"
)

// Match is a series of games. They come in pairs that share an opening, with
// the first player black in the first game and white in the second.
type Match struct {
	Players [2]Player
	// Openings are used in order, and again from the start if need be.
	Openings []game.Game
	Pairs    int
	// Parallel is how many games run at once; 0 means 1.
	Parallel int
	// Grace is how far past its time a move may come before it loses the game.
	Grace time.Duration
	// Seed gives each game's players their own seeds, whatever order the games run in.
	Seed uint64
	// SPRT, unless nil, ends the match as soon as it has a verdict.
	SPRT *SPRT
}

// Play runs the match, and calls observe after each game, on the caller's
// goroutine. If ctx ends or observe fails, it drops the games in progress.
// It returns the result so far and observe's error, once every child process has ended.
func (m Match) Play(ctx context.Context, observe func(Record, Result) error) (Result, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	var (
		boards sync.WaitGroup
		taken  atomic.Int64
	)
	records := make(chan Record)
	for range min(max(m.Parallel, 1), 2*m.Pairs) {
		boards.Go(func() {
			r := newReferee(m)
			defer r.dismiss()
			for ctx.Err() == nil {
				number := int(taken.Add(1))
				if number > 2*m.Pairs {
					return
				}
				records <- r.play(ctx, number)
			}
		})
	}
	go func() {
		boards.Wait()
		close(records)
	}()

	var err error
	result := newResult(m)
	for record := range records {
		if ctx.Err() != nil {
			continue // the game may have been cut short
		}
		result.add(record)
		if err = observe(record, result); err != nil || result.decided() {
			stop()
		}
	}
	return result, err
}
