package ration

import (
	"context"
	"time"

	"gomokubot/game/match"
)

const (
	// longestWait is what the searches of a long queue are shortened to fit in.
	longestWait = 3 * time.Second
	// shortestSearch still sees every short combination.
	shortestSearch = 10 * time.Millisecond
)

// Thinking shares the AI's workers fairly among servers, and counts the time that each player and server has had.
type Thinking struct {
	workers          int
	queue            *Queue
	players, servers *Meter
}

// NewThinking takes the time that a player and a server may use in an hour; zero is no limit.
func NewThinking(workers int, player, server time.Duration) *Thinking {
	workers = max(workers, 1)
	return &Thinking{workers, NewQueue(workers), NewMeter(int(player.Milliseconds()), time.Hour), NewMeter(int(server.Milliseconds()), time.Hour)}
}

// PlayerKey names a player, for a Meter.
func PlayerKey(place match.Place, user string) string { return place.Platform + " " + user }

// ServerKey names a server, or a private chat.
func ServerKey(place match.Place) string {
	if place.Server == "" {
		return place.Platform + " @" + place.Channel
	}
	return place.Platform + " " + place.Server
}

// Wait returns how long it is until a player may have the AI think again.
func (t *Thinking) Wait(place match.Place, user string) time.Duration {
	now := time.Now()
	return max(t.players.Wait(PlayerKey(place, user), now), t.servers.Wait(ServerKey(place), now))
}

// Charge counts time against a player and their server.
func (t *Thinking) Charge(place match.Place, user string, spent time.Duration) {
	now := time.Now()
	t.players.Spend(PlayerKey(place, user), int(spent.Milliseconds()), now)
	t.servers.Spend(ServerKey(place), int(spent.Milliseconds()), now)
}

// Do runs work for a player when it is their server's turn, and charges its time. work is
// told how long a search may take if those who are waiting are to be served soon.
func (t *Thinking) Do(ctx context.Context, place match.Place, user string, work func(limit time.Duration) error) error {
	leave, err := t.queue.Enter(ctx, ServerKey(place))
	if err != nil {
		return err
	}
	defer leave()
	limit, began := time.Hour, time.Now()
	if waiting := t.queue.Len(); waiting > 0 {
		limit = max(longestWait*time.Duration(t.workers)/time.Duration(waiting), shortestSearch)
	}
	defer func() { t.Charge(place, user, time.Since(began)) }()
	return work(limit)
}

// Waiting returns how many searches have not begun.
func (t *Thinking) Waiting() int { return t.queue.Len() }
