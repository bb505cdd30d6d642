package discord

import (
	"time"

	"gomokubot/bot/discord/internal/gateway"
	"gomokubot/bot/discord/internal/rest"
)

// timings are the platform's waits and deadlines.
type timings struct {
	deferAfter  time.Duration // for the Core's first word; Discord allows 3 s
	request     time.Duration // for the Core to handle a request
	tidy        time.Duration // to apologise or remove a placeholder after that
	drain       time.Duration // for the requests in flight at a shutdown
	tokenLife   time.Duration // for which an interaction's token is used; Discord allows 15 min
	catchUp     time.Duration // between the Core's moments online while some shard is down
	shardPulse  time.Duration // between the notes by which processes know of each other's shards
	upload      time.Duration // for a request to the endpoint to arrive whole
	uploadPause time.Duration // for which a server whose uploads are limited is sent no file
	padPause    time.Duration // for which a channel in which a pad was refused is sent none
	rest        rest.Timings
	gateway     gateway.Timings
}

var defaultTimings = timings{
	deferAfter:  1500 * time.Millisecond,
	request:     20 * time.Second,
	tidy:        5 * time.Second,
	drain:       3500 * time.Millisecond,
	tokenLife:   14 * time.Minute,
	catchUp:     5 * time.Second,
	shardPulse:  2 * time.Second,
	upload:      5 * time.Second,
	uploadPause: time.Minute,
	padPause:    time.Hour,
	rest: rest.Timings{
		Attempt: 10 * time.Second, RetryPause: 100 * time.Millisecond, ShortWait: 2 * time.Second,
		FirstBackoff: 500 * time.Millisecond, FirstBanWait: 15 * time.Second,
	},
	gateway: gateway.Timings{Login: 10 * time.Second, Silence: 15 * time.Second, IdentifyGap: 5 * time.Second, ResumeLife: 30 * time.Second},
}
