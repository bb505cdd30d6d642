// Package gateway keeps connections to Discord's gateway up, and passes on their interactions and servers.
//
// discordgo speaks the protocol. Each comment that begins with "Defect" names a fault of
// v0.28.1 that the code there avoids, and the test that fails without that code.
package gateway

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/errgroup"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
)

const (
	// SpareIdentifies are left unused, because Discord resets the token of a bot
	// that uses up its day's 1000, and other processes may be spending them too.
	SpareIdentifies = 20
	// uncountedGap spaces identifies while the day's budget is unknown. A day of them fits in 1000.
	uncountedGap = 2 * time.Minute
)

// Timings are a Gateway's waits and deadlines.
type Timings struct {
	Login       time.Duration // from dialling to READY or RESUMED
	Silence     time.Duration // for Discord to answer a frame
	IdentifyGap time.Duration // between two identifies in one of Discord's lanes
	ResumeLife  time.Duration // after a connection's end, in which a failed resume is tried again
}

// Listener is told what happens to each shard. Its functions must not block.
type Listener struct {
	Connecting, LoggedIn, Disconnected func(shard int)
	Interaction                        func(shard int, data []byte)
	// Server gets each GUILD_CREATE.
	Server func(data []byte)
}

// Notes keeps times across restarts. A time that cannot be read is zero.
type Notes interface {
	Time(key string) time.Time
	PutNow(key string) error
}

// Gateway runs a process's shards. They share Discord's two limits on identifying:
// so many a day, and in each of max_concurrency lanes, one every five seconds.
type Gateway struct {
	client *rest.Client
	notes  Notes
	Timings

	// mu is held even while a shard waits for the day's budget, since the others must wait too.
	mu sync.Mutex
	// advice is Discord's latest, less the identifies that have been granted since.
	advice discordgo.GatewayBotResponse
	// asked is when advice was fetched, and resets when the day's budget is whole again.
	asked, resets time.Time
	// uncounted is set while Discord has told the address, but not the budget.
	uncounted bool
	// lanes each hold a token while they are in use.
	lanes map[int]chan struct{}
}

// permit allows one connection.
type permit struct {
	address string
	// release must be called once the login has succeeded or failed. Repeats do no harm.
	release func()
}

// New returns a gateway that is not connected yet.
func New(client *rest.Client, notes Notes, timings Timings) *Gateway {
	return &Gateway{client: client, notes: notes, Timings: timings, lanes: map[int]chan struct{}{}}
}

// RecommendedShards asks Discord how many shards the bot should have.
func (g *Gateway) RecommendedShards(ctx context.Context) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	err := g.refresh(ctx)
	return g.advice.Shards, err
}

// Run connects some of count shards, and returns when ctx ends or the bot can never connect.
func (g *Gateway) Run(ctx context.Context, own []int, count int, listener Listener) error {
	shards, ctx := errgroup.WithContext(ctx)
	// The permits are taken here, one after another, so that the shards start in order.
	shards.Go(func() error {
		for _, id := range own {
			first, err := g.admit(ctx, id)
			if err != nil {
				return err
			}
			s := &shard{gateway: g, listener: listener, id: id, count: count}
			shards.Go(func() error { return s.run(ctx, first) })
		}
		return nil
	})
	return shards.Wait()
}

// refresh fetches the gateway's address and limits. It does without /gateway/bot while
// that answers 429, which it has been seen to do for most of a day (discord-api-docs 8570).
func (g *Gateway) refresh(ctx context.Context) error {
	var advice discordgo.GatewayBotResponse
	err := g.client.RetryUntilDone(ctx, rest.Call{What: "find the gateway", Method: http.MethodGet, Path: "/gateway/bot", Optional: true}, &advice)
	limited := chat.IsRateLimit(err)
	if limited && g.advice.URL != "" { // The last advice still serves.
		if now := time.Now(); now.After(g.resets) {
			g.advice.SessionStartLimit.Remaining = g.advice.SessionStartLimit.Total
			g.resets = now.Add(24 * time.Hour)
		}
		return nil
	}
	if limited {
		err = g.client.RetryUntilDone(ctx, rest.Call{What: "find the gateway", Method: http.MethodGet, Path: "/gateway"}, &advice)
	}
	if err != nil {
		return err
	}
	g.advice, g.asked, g.uncounted = advice, time.Now(), limited
	g.resets = g.asked.Add(time.Duration(advice.SessionStartLimit.ResetAfter) * time.Millisecond)
	return nil
}

// admit waits until a shard may identify.
func (g *Gateway) admit(ctx context.Context, shard int) (permit, error) {
	lane := g.lane(shard)
	select {
	case lane <- struct{}{}:
	case <-ctx.Done():
		return permit{}, ctx.Err()
	}
	address, err := g.spend(ctx)
	if err != nil {
		<-lane
		return permit{}, err
	}
	// The gap counts from the answer, since nobody knows when the Identify arrived.
	return permit{address, sync.OnceFunc(func() { time.AfterFunc(g.IdentifyGap, func() { <-lane }) })}, nil
}

func (g *Gateway) lane(shard int) chan struct{} {
	g.mu.Lock()
	defer g.mu.Unlock()
	key := shard % max(g.advice.SessionStartLimit.MaxConcurrency, 1)
	if g.lanes[key] == nil {
		g.lanes[key] = make(chan struct{}, 1)
	}
	return g.lanes[key]
}

// spend takes an identify from the day's budget, once there is one to spare, and returns the gateway's address.
func (g *Gateway) spend(ctx context.Context) (string, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for stale := time.Since(g.asked) >= g.IdentifyGap; ctx.Err() == nil; stale = true {
		if stale {
			if err := g.refresh(ctx); err != nil {
				return "", err
			}
		}
		wait := g.take()
		if wait <= 0 {
			return g.advice.URL, nil
		}
		_ = remote.Sleep(ctx, max(wait, g.client.FirstBackoff)) // The loop sees whether ctx has ended.
	}
	return "", ctx.Err()
}

// take grants an identify, or says how long to wait for one.
func (g *Gateway) take() (wait time.Duration) {
	if g.uncounted {
		return g.takeUncounted()
	}
	limit := &g.advice.SessionStartLimit
	// Discord may not have counted yet what is under way in the other lanes.
	if limit.Remaining >= SpareIdentifies+limit.MaxConcurrency || limit.Total == 0 {
		limit.Remaining--
		return 0
	}
	wait = max(time.Until(g.resets), time.Millisecond)
	g.client.Log.Warn("the bot has connected to Discord too often today, and waits so that its token is not reset", "retry_in", wait)
	return wait
}

// takeUncounted keeps the time of the last identify in a note, so that a crash loop keeps to the gap too.
func (g *Gateway) takeUncounted() (wait time.Duration) {
	const key = "blind identify"
	if wait := time.Until(g.notes.Time(key).Add(uncountedGap)); wait > 0 {
		g.client.Log.Warn("Discord does not say how many logins are left today, so the bot spaces them out", "retry_in", wait)
		return wait
	}
	if err := g.notes.PutNow(key); err != nil {
		g.client.Log.Warn("cannot note the time of a login", "error", err)
	}
	return 0
}
