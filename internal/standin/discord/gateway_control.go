package discord

import (
	"encoding/json"
	"slices"
	"time"
)

// GatewayStats counts what the bot has done on the gateway.
type GatewayStats struct {
	// Identifies counts attempts, and Resumes successes.
	Connections, Identifies, Resumes, Heartbeats int
	// RefusedResumes counts the attempts to resume that got op 9.
	RefusedResumes int
	// Intents is what the newest session asked for.
	Intents int
	// Started lists the shard of each session, oldest first, and Shards is how many the newest said there are.
	Started []int
	Shards  int
	// Connected is set while the events of every shard reach the bot.
	Connected bool

	logins int
}

// Gateway returns the counts so far.
func (s *Server) Gateway() GatewayStats {
	return read(s, func() GatewayStats {
		stats := s.gateway.stats
		stats.Started, stats.Shards, stats.Connected = slices.Clone(stats.Started), len(s.gateway.sessions), s.gateway.connected()
		return stats
	})
}

// WaitConnected waits for a READY or RESUMED that no earlier call has seen. So
// after a restart or a drop it cannot mistake the old connection for the new.
func (s *Server) WaitConnected() {
	s.reporter.Helper()
	g := &s.gateway
	s.Wait("the bot to connect", func() bool {
		return read(s, func() bool {
			if !g.connected() || g.stats.logins == g.awaited {
				return false
			}
			g.awaited = g.stats.logins
			return true
		})
	})
}

// SetHeartbeat sets the heartbeat interval of new connections. It starts as Discord's 41.25 s.
func (s *Server) SetHeartbeat(interval time.Duration) {
	s.update(func() { s.gateway.heartbeat = interval })
}

// SetIdentifyBudget sets how many identifies are left, and when the bot is told to expect more.
func (s *Server) SetIdentifyBudget(left int, resetAfter time.Duration) {
	s.update(func() { s.gateway.identifiesLeft, s.gateway.resetAfter = left, resetAfter })
}

// Sharding is what Discord asks of a bot's connections.
type Sharding struct {
	// Recommended is the number of shards that the bot is told, and Required the fewest that get in.
	Recommended, Required int
	// Concurrency shards may identify within a Gap, which on Discord is 5 s.
	Concurrency int
	Gap         time.Duration
}

// SetSharding replaces the default: one shard, which may identify as often as it likes.
func (s *Server) SetSharding(sharding Sharding) { s.update(func() { s.gateway.sharding = sharding }) }

// Greeting is a way for a new connection to go wrong.
type Greeting int

const (
	// Silence accepts the connection and sends nothing.
	Silence Greeting = iota + 1
	// ReconnectFirst sends op 7 instead of Hello.
	ReconnectFirst
	// NeverReady answers every Identify and Resume with op 9.
	NeverReady
)

// Greet spoils the next connections, one for each greeting.
func (s *Server) Greet(greetings ...Greeting) {
	s.update(func() { s.gateway.greetings = append(s.gateway.greetings, greetings...) })
}

// CloseGateway closes the bot's connections, if it has any, with a close code.
// The cause of a fatal code lasts: later connections get it too, after 4004 the
// token is wrong for REST as well, and after 4011 it takes one more shard.
// After 4003, 4007 and 4009 the sessions are gone.
func (s *Server) CloseGateway(code int) {
	s.update(func() {
		g := &s.gateway
		for _, k := range g.sockets() {
			k.close(code)
		}
		switch {
		case code == closeWrongToken:
			s.revoked = true
		case code == closeNeedsShards:
			g.sharding.Required = len(g.sessions) + 1
		case code >= closeWrongShard && code <= closeDeniedIntents:
			g.fatal = code
		case code == closeNotIdentified || code == closeWrongSequence || code == closeTimedOut:
			clear(g.sessions)
		}
	})
}

// CutGateway breaks the bot's connections without a close frame.
func (s *Server) CutGateway() {
	s.reporter.Helper()
	s.disturb((*socket).cut)
}

// CutShard is CutGateway for the one shard that gets the channel's events.
func (c *Channel) CutShard() {
	s := c.server
	s.reporter.Helper()
	s.disturb(func(k *socket) {
		if k.session == s.gateway.sessionOf(c) {
			k.cut()
		}
	})
}

func (k *socket) cut() {
	k.leave()
	k.conn.Close()
}

// SilenceGateway leaves the bot's connection open but sends nothing more on it.
func (s *Server) SilenceGateway() {
	s.reporter.Helper()
	s.disturb(func(k *socket) {
		k.leave()
		k.mute = true
	})
}

// RequestReconnect sends op 7. Later events wait for the bot to resume.
func (s *Server) RequestReconnect() {
	s.reporter.Helper()
	s.disturb(func(k *socket) {
		k.leave()
		k.send(frame{Op: opReconnect})
	})
}

// InvalidateSession sends op 9: the bot must identify again.
func (s *Server) InvalidateSession() {
	s.reporter.Helper()
	s.disturb(func(k *socket) {
		s.gateway.end(k.session)
		k.session = nil
		k.send(frame{Op: opInvalidSession, Data: false})
	})
}

// Dispatch sends an event with any name and JSON data.
func (s *Server) Dispatch(name, data string) {
	s.reporter.Helper()
	s.disturb(func(k *socket) { k.session.dispatch(name, json.RawMessage(data)) })
}

func (s *Server) disturb(f func(*socket)) {
	s.reporter.Helper()
	var open []*socket
	s.update(func() {
		open = s.gateway.sockets()
		for _, k := range open {
			f(k)
		}
	})
	if len(open) == 0 {
		s.reporter.Fatalf("discordtest: the bot is not connected")
	}
}
