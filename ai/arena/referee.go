package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"gomokubot/game"
	"gomokubot/game/record"
)

// startTime is how long a player may take to get ready for a game.
const startTime = 10 * time.Second

// Why a game ended.
const (
	byFive    = "five"
	byNoMove  = "no move left"
	byCrash   = "crash"
	byTimeout = "timeout"
	byIllegal = "illegal move"
)

// Record is a finished game, in the form in which it is saved.
type Record struct {
	// Number counts from 1 in the order that games start.
	Number int       `json:"game"`
	Rule   game.Rule `json:"rule"`
	Size   int       `json:"size"`
	Black  string    `json:"black"`
	White  string    `json:"white"`
	// Result is "black", "white" or "draw".
	Result string `json:"result"`
	// Reason is "five", "no move left", "crash", "timeout" or "illegal move".
	Reason string `json:"reason"`
	// Fault says what the loser did, for the last three reasons.
	Fault string `json:"fault,omitempty"`
	// Opening is how many of the moves were given.
	Opening int    `json:"opening"`
	Moves   string `json:"moves"`

	// loser and the index of clocks are places in Match.Players.
	loser  int
	clocks [2]clock
}

// nobody is the loser of a draw.
const nobody = -1

// referee runs the games at one board.
type referee struct {
	match Match
	seats [2]seat
}

func newReferee(m Match) *referee {
	return &referee{m, [2]seat{m.Players[0].newSeat(), m.Players[1].newSeat()}}
}

func (r *referee) dismiss() {
	for _, s := range r.seats {
		s.reset()
	}
}

// play returns a record that means nothing if ctx has ended.
func (r *referee) play(ctx context.Context, number int) Record {
	pair, black := (number-1)/2, (number-1)%2
	opening := r.match.Openings[pair%len(r.match.Openings)]
	rec := Record{
		Number: number, Rule: opening.Rule(), Size: opening.Size(), Opening: opening.Len(),
		Black: r.match.Players[black].Name, White: r.match.Players[1-black].Name,
	}
	g, last, err := r.conduct(ctx, opening, black, &rec)
	rec.Moves = record.FormatList(g.Moves())
	switch {
	case err != nil:
		rec.loser, rec.Reason, rec.Fault = last, reasonFor(err), err.Error()
		r.seats[last].reset()
	case g.Winner() != game.None:
		rec.loser, rec.Reason = 1-last, byFive
	default:
		rec.loser, rec.Reason = nobody, byNoMove
	}
	rec.Result = map[int]string{black: game.White.String(), 1 - black: game.Black.String(), nobody: "draw"}[rec.loser]
	return rec
}

// conduct plays until the game is over or a player fails, and returns who acted last.
func (r *referee) conduct(ctx context.Context, g game.Game, black int, rec *Record) (_ game.Game, last int, err error) {
	seeds := rand.New(rand.NewPCG(r.match.Seed, uint64(rec.Number)))
	for player := range r.seats {
		if err := r.begin(ctx, player, g, seeds.Uint64()); err != nil {
			return g, player, err
		}
	}
	for !g.Over() && err == nil {
		last = (black + g.Len()) % 2
		g, err = r.move(ctx, last, g, &rec.clocks[last])
	}
	return g, last, err
}

func (r *referee) begin(ctx context.Context, player int, opening game.Game, seed uint64) error {
	ctx, cancel := context.WithTimeout(ctx, startTime)
	defer cancel()
	err := r.seats[player].begin(ctx, opening, seed)
	if errors.Is(err, context.DeadlineExceeded) {
		return timeoutError{"answer to START", startTime}
	}
	return err
}

// move returns the game after the player's move, or unchanged with the player's fault.
func (r *referee) move(ctx context.Context, player int, g game.Game, c *clock) (game.Game, error) {
	settling, cancel := context.WithTimeout(ctx, startTime)
	r.seats[player].settle(settling)
	cancel()

	limit := r.match.Players[player].Time
	started := time.Now()
	ctx, cancel = context.WithTimeout(ctx, limit+r.match.Grace)
	defer cancel()
	p, err := r.seats[player].move(ctx, g)
	used := time.Since(started)
	switch {
	case ctx.Err() != nil && (err == nil || errors.Is(err, ctx.Err())):
		return g, timeoutError{"move", limit + r.match.Grace}
	case errors.Is(err, game.ErrOffBoard):
		return g, illegalError{err}
	case err != nil:
		return g, err
	}
	c.count(used, limit)
	next, err := g.Play(p)
	if err != nil {
		return g, illegalError{fmt.Errorf("%v: %w", p, err)}
	}
	return next, nil
}

type illegalError struct{ error }

type timeoutError struct {
	awaited string
	waited  time.Duration
}

func (e timeoutError) Error() string { return fmt.Sprintf("no %s in %v", e.awaited, e.waited) }

func reasonFor(fault error) string {
	if _, ok := errors.AsType[illegalError](fault); ok {
		return byIllegal
	}
	if _, ok := errors.AsType[timeoutError](fault); ok {
		return byTimeout
	}
	return byCrash
}

// clock sums up the time that a player's moves took.
type clock struct {
	moves, late    int
	total, longest time.Duration
}

func (c *clock) count(used, limit time.Duration) {
	move := clock{moves: 1, total: used, longest: used}
	if used > limit {
		move.late = 1
	}
	c.add(move)
}

func (c *clock) add(other clock) {
	*c = clock{c.moves + other.moves, c.late + other.late, c.total + other.total, max(c.longest, other.longest)}
}

func (c *clock) mean() time.Duration { return c.total / time.Duration(max(c.moves, 1)) }
