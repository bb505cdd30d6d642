package discord

import "time"

// timings are the platform's waits and deadlines.
type timings struct {
	deferAfter   time.Duration // for the Core's first word; Discord allows 3 s
	completion   time.Duration // for an autocompletion, which cannot be deferred
	request      time.Duration // for the Core to handle a request
	tidy         time.Duration // to apologise or remove a placeholder after that
	drain        time.Duration // for the requests in flight at a shutdown
	tokenLife    time.Duration // for which an interaction's token is used; Discord allows 15 min
	attempt      time.Duration // for one HTTP round trip
	retryPause   time.Duration // before the first retry of a call
	shortWait    time.Duration // the longest rate limit that a call sits out
	firstBackoff time.Duration // between attempts to connect
	lastBackoff  time.Duration // at which a day's attempts fit in Discord's 1000 identifies
	login        time.Duration // from dialling the gateway to READY or RESUMED
	silence      time.Duration // for the gateway to answer a frame
	stable       time.Duration // after which a connection counts as good
	identifyGap  time.Duration // between two identifies in one of Discord's lanes
	catchUp      time.Duration // between the Core's moments online while some shard is down
	shardPulse   time.Duration // between the notes by which processes know of each other's shards
	upload       time.Duration // for a request to the endpoint to arrive whole
	resumeLife   time.Duration // after a connection's end, in which a failed resume is tried again
	longWait     time.Duration // the longest rate limit to sit out for a call that the bot can do without
	blindGap     time.Duration // between identifies while the day's budget is unknown; a day of them fits in 1000
	firstBanWait time.Duration // before a call finds out whether a ban of the address is over
	lastBanWait  time.Duration // up to which that wait doubles
	uploadPause  time.Duration // for which a server whose uploads are limited is sent no file
}

var defaultTimings = timings{
	deferAfter:   1500 * time.Millisecond,
	completion:   2500 * time.Millisecond,
	request:      20 * time.Second,
	tidy:         5 * time.Second,
	drain:        3500 * time.Millisecond,
	tokenLife:    14 * time.Minute,
	attempt:      10 * time.Second,
	retryPause:   100 * time.Millisecond,
	shortWait:    2 * time.Second,
	firstBackoff: 500 * time.Millisecond,
	lastBackoff:  2 * time.Minute,
	login:        10 * time.Second,
	silence:      15 * time.Second,
	stable:       time.Minute,
	identifyGap:  5 * time.Second,
	catchUp:      5 * time.Second,
	shardPulse:   2 * time.Second,
	upload:       5 * time.Second,
	resumeLife:   30 * time.Second,
	longWait:     30 * time.Second,
	blindGap:     2 * time.Minute,
	firstBanWait: 15 * time.Second,
	lastBanWait:  10 * time.Minute,
	uploadPause:  time.Minute,
}
