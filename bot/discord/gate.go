package discord

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/singleflight"

	"gomokubot/bot/internal/chat"
)

// spareIdentifies are left unused, because Discord resets the token of a bot
// that uses up its day's 1000, and other processes may be spending them too.
const spareIdentifies = 20

// gate shares among a process's shards Discord's two limits on identifying: so
// many a day, and in each of max_concurrency lanes, one every five seconds.
type gate struct {
	platform *Platform
	// core keeps a note across restarts.
	core   chat.Core
	asking singleflight.Group

	mu sync.Mutex
	// advice is Discord's latest, less the identifies that have been granted since.
	advice discordgo.GatewayBotResponse
	// asked is when advice was last asked for, and resets when the day's budget is whole again.
	asked, resets time.Time
	// blind is set while Discord has told the address, but not the budget.
	blind bool
	// lanes each hold, while they are free, the time from which they may be used.
	lanes map[int]chan time.Time
}

// permit is leave to make one connection.
type permit struct {
	address string
	// end must be called once the login has succeeded or failed. Repeats do no harm.
	end func()
}

// ask fetches the gateway's address and limits. Shards that ask at once share a request.
func (g *gate) ask(ctx context.Context) (discordgo.GatewayBotResponse, error) {
	_, err, _ := g.asking.Do("", func() (any, error) { return nil, g.refresh(ctx) })
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.advice, err
}

// refresh does without /gateway/bot while that answers 429, which it has
// been seen to do for most of a day (discord-api-docs 8570).
func (g *gate) refresh(ctx context.Context) error {
	var advice discordgo.GatewayBotResponse
	err := g.platform.insist(ctx, call{what: "find the gateway", method: http.MethodGet, path: "/gateway/bot", dispensable: true}, &advice)
	_, limited := errors.AsType[chat.RateLimitError](err)
	if limited {
		if g.keepAdvice() {
			return nil
		}
		err = g.platform.insist(ctx, call{what: "find the gateway", method: http.MethodGet, path: "/gateway"}, &advice)
	}
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.advice, g.asked, g.blind = advice, time.Now(), limited
	g.resets = g.asked.Add(time.Duration(advice.SessionStartLimit.ResetAfter) * time.Millisecond)
	return nil
}

// keepAdvice goes on with the last advice, and reports whether there is any.
func (g *gate) keepAdvice() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if now := time.Now(); now.After(g.resets) {
		g.advice.SessionStartLimit.Remaining = g.advice.SessionStartLimit.Total
		g.resets = now.Add(24 * time.Hour)
	}
	return g.advice.URL != ""
}

// admit waits until a shard may identify.
func (g *gate) admit(ctx context.Context, shard int) (permit, error) {
	lane := g.lane(shard)
	var opens time.Time
	select {
	case opens = <-lane:
	case <-ctx.Done():
		return permit{}, ctx.Err()
	}
	var address string
	err := sleep(ctx, time.Until(opens))
	if err == nil {
		address, err = g.spend(ctx)
	}
	if err != nil {
		lane <- opens
		return permit{}, err
	}
	// The gap counts from the answer, since nobody knows when the Identify arrived.
	return permit{address, sync.OnceFunc(func() { lane <- time.Now().Add(g.platform.timings.identifyGap) })}, nil
}

func (g *gate) lane(shard int) chan time.Time {
	g.mu.Lock()
	defer g.mu.Unlock()
	key := shard % max(g.advice.SessionStartLimit.MaxConcurrency, 1)
	if g.lanes[key] == nil {
		g.lanes[key] = make(chan time.Time, 1)
		g.lanes[key] <- time.Time{}
	}
	return g.lanes[key]
}

// spend takes an identify from the day's budget, once there is one to spare, and returns the gateway's address.
func (g *gate) spend(ctx context.Context) (string, error) {
	p := g.platform
	g.mu.Lock()
	fresh := time.Since(g.asked) < p.timings.identifyGap
	g.mu.Unlock()
	for ; ; fresh = false {
		if !fresh {
			if _, err := g.ask(ctx); err != nil {
				return "", err
			}
		}
		address, wait := g.take()
		if wait <= 0 {
			return address, nil
		}
		if err := sleep(ctx, max(wait, p.timings.firstBackoff)); err != nil {
			return "", err
		}
	}
}

// take grants an identify, or says how long to wait for one.
func (g *gate) take() (address string, wait time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.blind {
		return g.advice.URL, g.takeBlindly()
	}
	limit := &g.advice.SessionStartLimit
	// Discord may not have counted yet what is under way in the other lanes.
	if limit.Remaining >= spareIdentifies+limit.MaxConcurrency || limit.Total == 0 {
		limit.Remaining--
		return g.advice.URL, 0
	}
	wait = max(time.Until(g.resets), time.Millisecond)
	g.platform.log.Warn("the bot has connected to Discord too often today, and waits so that its token is not reset", "retry_in", wait)
	return "", wait
}

// takeBlindly spaces identifies so that a day of them fits in the budget. The
// time of the last is in a note, so that a crash loop keeps to that too.
func (g *gate) takeBlindly() (wait time.Duration) {
	const key = "blind identify"
	p := g.platform
	note, _ := g.core.Note(Name, key) // One that cannot be read counts as old.
	last, _ := time.Parse(time.RFC3339Nano, note)
	if wait := time.Until(last.Add(p.timings.blindGap)); wait > 0 {
		p.log.Warn("Discord does not say how many logins are left today, so the bot spaces them out", "retry_in", wait)
		return wait
	}
	if err := g.core.PutNote(Name, key, time.Now().UTC().Format(time.RFC3339Nano)); err != nil {
		p.log.Warn("cannot note the time of a login", "error", err)
	}
	return 0
}
