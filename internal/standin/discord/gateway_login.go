package discord

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// login is the data of an Identify or a Resume.
type login struct {
	Token      string          `json:"token"`
	Intents    *int            `json:"intents"`
	Properties json.RawMessage `json:"properties"`
	Shard      [2]int          `json:"shard"`
	SessionID  string          `json:"session_id"`
	Sequence   int             `json:"seq"`
}

func (s *Server) login(k *socket, op int, data []byte) {
	l := login{Shard: [2]int{0, 1}}
	switch {
	case json.Unmarshal(data, &l) != nil:
		s.expel(k, closeDecodeError, "a malformed Identify or Resume")
	case k.session != nil:
		s.expel(k, closeIdentifiedTwice, "a second Identify or Resume")
	case s.revoked || strings.TrimPrefix(l.Token, "Bot ") != s.Token:
		k.close(closeWrongToken)
	case s.gateway.fatal != 0:
		k.close(s.gateway.fatal)
	case op == opResume:
		s.resume(k, l)
	default:
		s.identify(k, l)
	}
}

type ready struct {
	Version   int         `json:"v"`
	User      wireUser    `json:"user"`
	SessionID string      `json:"session_id"`
	ResumeURL string      `json:"resume_gateway_url"`
	Guilds    []wireGuild `json:"guilds"`
}

func (s *Server) identify(k *socket, l login) {
	g := &s.gateway
	g.identifiesLeft--
	g.stats.Identifies++
	shard, shards := l.Shard[0], l.Shard[1]
	bucket := shard % g.sharding.Concurrency
	switch {
	case g.identifiesLeft < 0:
		s.revoked = true
		s.expel(k, closeWrongToken, "the day's identifies are used up, so Discord resets the token")
	case l.Intents == nil || l.Properties == nil:
		s.expel(k, closeWrongIntents, "Identify needs intents and properties")
	case *l.Intents&privilegedIntents != 0:
		s.expel(k, closeDeniedIntents, "the application has no privileged intents")
	case shard < 0 || shard >= shards:
		s.expel(k, closeWrongShard, "the shard is not below the number of shards")
	case shards < g.sharding.Required:
		k.close(closeNeedsShards)
	case time.Since(g.identified[bucket]) < g.sharding.Gap:
		s.violation("a gateway connection", "more than max_concurrency shards identified at once")
		fallthrough
	case k.greeting == NeverReady:
		k.send(frame{Op: opInvalidSession, Data: false})
	default:
		g.identified[bucket] = time.Now()
		g.stats.Started = append(g.stats.Started, shard)
		g.stats.Intents = *l.Intents
		g.stats.logins++
		if len(g.sessions) != shards {
			g.sessions = make([]*session, shards)
		}
		k.session = &session{id: "session-" + s.newID(), intents: *l.Intents, socket: k}
		g.sessions[shard] = k.session
		s.welcome(k.session)
	}
}

func (s *Server) resume(k *socket, l login) {
	g := &s.gateway
	shard := slices.IndexFunc(g.sessions, func(n *session) bool { return n != nil && n.id == l.SessionID })
	switch {
	case shard < 0 || !k.resumes || k.greeting == NeverReady:
		g.stats.RefusedResumes++
		k.send(frame{Op: opInvalidSession, Data: false})
	case l.Sequence < 0 || l.Sequence > len(g.sessions[shard].events):
		s.expel(k, closeWrongSequence, "Resume names an event that was never sent")
	default:
		g.stats.Resumes++
		g.stats.logins++
		n := g.sessions[shard]
		n.socket, k.session = k, n
		for _, missed := range n.events[l.Sequence:] {
			k.send(missed)
		}
		n.dispatch("RESUMED", struct{}{})
	}
}
