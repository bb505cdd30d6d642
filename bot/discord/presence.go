package discord

import "sync"

// presence tells the Core whether players can reach the bot. discordgo hands over
// events in no order, and a resume replays interactions before its RESUMED, so an
// interaction counts as proof of a connection just as a login does.
type presence struct {
	tell func(online bool)

	mu sync.Mutex
	// linked is set while a connection is open or being opened.
	linked, online bool
}

// expect notes that a connection is being opened.
func (p *presence) expect() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.linked = true
}

// confirm notes an event from Discord, and returns once the Core knows. An event
// that has outlived its connection does not leave the bot online.
func (p *presence) confirm() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.set(true)
	p.set(p.linked)
}

// lose notes that the connection has ended.
func (p *presence) lose() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.linked = false
	p.set(false)
}

func (p *presence) set(online bool) {
	if p.online != online {
		p.online = online
		p.tell(online)
	}
}
