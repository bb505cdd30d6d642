package discord

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"golang.org/x/sync/singleflight"
)

// spareIdentifies are left unused, because Discord resets the token of a bot
// that uses up its day's 1000, and other processes may be spending them too.
const spareIdentifies = 20

// gate shares among a process's shards Discord's two limits on identifying: so
// many a day, and in each of max_concurrency lanes, one every five seconds.
type gate struct {
	platform *Platform
	asking   singleflight.Group

	mu sync.Mutex
	// advice is Discord's latest, less the identifies that have been granted since.
	advice discordgo.GatewayBotResponse
	asked  time.Time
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
	_, err, _ := g.asking.Do("", func() (any, error) {
		var advice discordgo.GatewayBotResponse
		if err := g.platform.insist(ctx, call{what: "find the gateway", method: http.MethodGet, path: "/gateway/bot"}, &advice); err != nil {
			return nil, err
		}
		g.mu.Lock()
		defer g.mu.Unlock()
		g.advice, g.asked = advice, time.Now()
		return nil, nil
	})
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.advice, err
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
		advice, granted := g.take()
		if granted {
			return advice.URL, nil
		}
		wait := max(time.Duration(advice.SessionStartLimit.ResetAfter)*time.Millisecond, p.timings.firstBackoff)
		p.log.Warn("the bot has connected to Discord too often today, and waits so that its token is not reset", "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return "", err
		}
	}
}

func (g *gate) take() (_ discordgo.GatewayBotResponse, granted bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	limit := &g.advice.SessionStartLimit
	// Discord may not have counted yet what is under way in the other lanes.
	if granted = limit.Remaining >= spareIdentifies+limit.MaxConcurrency || limit.Total == 0; granted {
		limit.Remaining--
	}
	return g.advice, granted
}
