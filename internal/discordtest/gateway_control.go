package discordtest

import (
	"encoding/json"
	"time"
)

// GatewayStats counts what the bot has done on the gateway.
type GatewayStats struct {
	// Identifies counts attempts, and Resumes successes.
	Connections, Identifies, Resumes, Heartbeats int
	// Intents is what the newest session asked for.
	Intents int
	// Connected is set while events reach the bot.
	Connected bool

	logins int
}

// Gateway returns the counts so far.
func (s *Server) Gateway() GatewayStats {
	return read(s, func() GatewayStats {
		stats := s.gateway.stats
		stats.Connected = s.gateway.socket() != nil
		return stats
	})
}

// WaitConnected waits for a READY or RESUMED that no earlier call has seen. So
// after a restart or a drop it cannot mistake the old connection for the new.
func (s *Server) WaitConnected() {
	s.tb.Helper()
	g := &s.gateway
	s.Wait("the bot to connect", func() bool {
		return read(s, func() bool {
			if g.socket() == nil || g.stats.logins == g.awaited {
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

// CloseGateway closes the bot's connection, if it has one, with a close code.
// The cause of a fatal code lasts: later connections get it too, and after 4004
// the token is wrong for REST as well. After 4007 and 4009 the session is gone.
func (s *Server) CloseGateway(code int) {
	s.update(func() {
		g := &s.gateway
		if k := g.socket(); k != nil {
			k.close(code)
		}
		switch {
		case code == closeWrongToken:
			s.revoked = true
		case code >= closeWrongShard && code <= closeDeniedIntents:
			g.fatal = code
		case code == closeWrongSequence || code == closeTimedOut:
			g.session = nil
		}
	})
}

// CutGateway breaks the bot's connection without a close frame.
func (s *Server) CutGateway() {
	s.tb.Helper()
	s.disturb(func(k *socket) {
		k.leave()
		k.conn.Close()
	})
}

// SilenceGateway leaves the bot's connection open but sends nothing more on it.
func (s *Server) SilenceGateway() {
	s.tb.Helper()
	s.disturb(func(k *socket) {
		k.leave()
		k.mute = true
	})
}

// RequestReconnect sends op 7. Later events wait for the bot to resume.
func (s *Server) RequestReconnect() {
	s.tb.Helper()
	s.disturb(func(k *socket) {
		k.leave()
		k.send(frame{Op: opReconnect})
	})
}

// InvalidateSession sends op 9: the bot must identify again.
func (s *Server) InvalidateSession() {
	s.tb.Helper()
	s.disturb(func(k *socket) {
		k.session, s.gateway.session = nil, nil
		k.send(frame{Op: opInvalidSession, Data: false})
	})
}

// Dispatch sends an event with any name and JSON data.
func (s *Server) Dispatch(name, data string) {
	s.tb.Helper()
	s.disturb(func(k *socket) { k.session.dispatch(name, json.RawMessage(data)) })
}

func (s *Server) disturb(f func(*socket)) {
	s.tb.Helper()
	var k *socket
	s.update(func() {
		if k = s.gateway.socket(); k != nil {
			f(k)
		}
	})
	if k == nil {
		s.tb.Fatal("discordtest: the bot is not connected")
	}
}
