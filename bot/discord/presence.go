package discord

import (
	"sync"
	"time"
)

// presence tells the Core whether players can reach the bot: they can while every
// shard is up, in whichever process, and Discord has not banned its address. A resume replays
// interactions before its RESUMED, so an interaction is proof of a connection just as a login is.
type presence struct {
	shards int
	// catchUp is how long requests may pass during an outage before the Core is reminded.
	catchUp time.Duration
	tell    func(online bool)

	mu sync.Mutex
	// linked holds the shards whose connection is open or being opened, and up those of them that have had an event.
	linked, up map[int]bool
	banned     bool
	online     bool
	caughtUp   time.Time
}

func newPresence(shards int, catchUp time.Duration, tell func(online bool)) *presence {
	return &presence{shards: shards, catchUp: catchUp, tell: tell, linked: map[int]bool{}, up: map[int]bool{}}
}

// expect notes that a shard's connection is being opened.
func (p *presence) expect(shard int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.linked[shard] = true
}

// login notes a READY or a RESUMED.
func (p *presence) login(shard int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard(shard)
}

// confirm notes an interaction, and returns once the Core is ready for it.
//
// While some shard is down, the others' players are still served. The Core is then
// online for a moment, in which it gives back the time that was lost. That rewrites
// every live game, so it is not done for each request.
func (p *presence) confirm(shard int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard(shard)
	if !p.online && time.Since(p.caughtUp) >= p.catchUp {
		p.set(true)
		p.set(false)
		p.caughtUp = time.Now()
	}
}

// lose notes that a shard's connection has ended.
func (p *presence) lose(shard int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.linked, shard)
	delete(p.up, shard)
	p.set(false)
}

// elsewhere notes how another process's shard stands.
func (p *presence) elsewhere(shard int, up bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.up, shard)
	if up {
		p.up[shard] = true
	}
	p.update()
}

func (p *presence) setBanned(banned bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.banned = banned
	p.update()
}

func (p *presence) isUp(shard int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.up[shard] && !p.banned
}

// heard ignores an event that has outlived its connection.
func (p *presence) heard(shard int) {
	if p.linked[shard] {
		p.up[shard] = true
		p.update()
	}
}

func (p *presence) update() { p.set(len(p.up) == p.shards && !p.banned) }

func (p *presence) set(online bool) {
	if p.online != online {
		p.online = online
		p.tell(online)
	}
}
