package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	gatewayPath = "/gateway"
	resumePath  = "/resume"

	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11

	closeUnknownOp       = 4001
	closeDecodeError     = 4002
	closeNotIdentified   = 4003
	closeWrongToken      = 4004
	closeIdentifiedTwice = 4005
	closeWrongSequence   = 4007
	closeRateLimited     = 4008
	closeTimedOut        = 4009
	closeWrongShard      = 4010
	closeNeedsShards     = 4011
	closeWrongVersion    = 4012
	closeWrongIntents    = 4013
	closeDeniedIntents   = 4014

	privilegedIntents = 1<<1 | 1<<8 | 1<<15
	identifiesPerDay  = 1000
	framesPerMinute   = 120
	maxFrameSize      = 4096
)

type gateway struct {
	heartbeat      time.Duration
	identifiesLeft int
	resetAfter     time.Duration
	greetings      []Greeting
	// fatal is the close code, if any, that every new connection gets.
	fatal    int
	sharding Sharding
	// sessions holds each shard's newest session, the only one that gets its events, or nil.
	// Its length is the number of shards that the last Identify named.
	sessions []*session
	// identified holds when each of the Sharding.Concurrency buckets was last used.
	identified map[int]time.Time
	stats      GatewayStats
	// awaited is how many logins WaitConnected has seen.
	awaited int
}

func newGateway() gateway {
	return gateway{
		heartbeat: 41250 * time.Millisecond, identifiesLeft: identifiesPerDay, resetAfter: 24 * time.Hour,
		sharding: Sharding{Recommended: 1, Concurrency: 1}, sessions: make([]*session, 1), identified: map[int]time.Time{},
	}
}

// session outlives its sockets, so that a bot can resume it.
type session struct {
	id      string
	intents int
	socket  *socket // nil while the bot is away
	events  []frame // event n has sequence number n+1
}

type socket struct {
	conn     *websocket.Conn
	greeting Greeting
	// resumes is set when the socket was opened at the resume URL.
	resumes bool
	session *session
	// mute is set once the stand-in has stopped sending, and so stopped heeding frames.
	mute       bool
	lastMinute []time.Time
}

type frame struct {
	Op       int    `json:"op"`
	Data     any    `json:"d"`
	Sequence int    `json:"s,omitempty"`
	Type     string `json:"t,omitempty"`
}

func (k *socket) send(f frame) {
	if !k.mute {
		// A socket that fails here fails its reader too, which tidies up.
		_ = k.conn.SetWriteDeadline(time.Now().Add(patience))
		_ = k.conn.WriteJSON(f)
	}
}

// close sends a close frame. The reader goes on, to learn the code that the bot answers with.
func (k *socket) close(code int) {
	_ = k.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(patience))
	k.mute = true
	k.leave()
}

// leave stops events from going to the socket.
func (k *socket) leave() {
	if k.session != nil && k.session.socket == k {
		k.session.socket = nil
	}
}

func (n *session) dispatch(name string, data any) {
	f := frame{Op: opDispatch, Data: data, Sequence: len(n.events) + 1, Type: name}
	n.events = append(n.events, f)
	if n.socket != nil {
		n.socket.send(f)
	}
}

func (g *gateway) deliver(i *Interaction) {
	n := g.sessionOf(i.channel)
	if n == nil || n.socket == nil {
		i.excused = true // A resume may replay it after its deadline.
	}
	if n != nil {
		n.dispatch("INTERACTION_CREATE", &i.event)
	}
}

// sessionOf returns the session, if any, that gets a channel's events. A DM's is that of shard 0.
func (g *gateway) sessionOf(c *Channel) *session { return g.sessionOfGuild(c.guildID) }

func (g *gateway) sessionOfGuild(id string) *session {
	guild, _ := strconv.ParseUint(id, 10, 64)
	return g.sessions[guild>>22%uint64(len(g.sessions))]
}

// sockets returns the sockets over which events reach the bot.
func (g *gateway) sockets() (open []*socket) {
	for _, n := range g.sessions {
		if n != nil && n.socket != nil {
			open = append(open, n.socket)
		}
	}
	return open
}

func (g *gateway) connected() bool { return len(g.sockets()) == len(g.sessions) }

// end makes a session impossible to resume.
func (g *gateway) end(n *session) {
	if shard := slices.Index(g.sessions, n); shard >= 0 {
		g.sessions[shard] = nil
	}
}

type gatewayInfo struct {
	URL    string      `json:"url"`
	Shards int         `json:"shards,omitempty"`
	Limit  *startLimit `json:"session_start_limit,omitempty"`
}

type startLimit struct {
	Total          int   `json:"total"`
	Remaining      int   `json:"remaining"`
	ResetAfter     int64 `json:"reset_after"`
	MaxConcurrency int   `json:"max_concurrency"`
}

func (s *Server) getGateway(*request) (any, *refusal) {
	return gatewayInfo{URL: "ws://" + s.host + gatewayPath}, nil
}

func (s *Server) getGatewayBot(*request) (any, *refusal) {
	limit := startLimit{identifiesPerDay, s.gateway.identifiesLeft, s.gateway.resetAfter.Milliseconds(), s.gateway.sharding.Concurrency}
	return gatewayInfo{URL: "ws://" + s.host + gatewayPath, Shards: s.gateway.sharding.Recommended, Limit: &limit}, nil
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	opening := &request{Request: r, route: OpenSocket}
	var fault *Injection
	s.update(func() { fault = s.takeFault(opening) })
	if fault != nil && fault.strike(w, opening) {
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	conn.SetCloseHandler(func(int, string) error { return nil })
	defer context.AfterFunc(s.life, func() { conn.Close() })()

	k := &socket{conn: conn, resumes: strings.HasPrefix(r.URL.Path, resumePath)}
	s.update(func() { s.greet(k, r) })
	for err == nil {
		// A bot that stops its heartbeats is dropped, with slack for a busy machine.
		_ = conn.SetReadDeadline(time.Now().Add(read(s, func() time.Duration { return s.gateway.heartbeat }) + patience))
		var data []byte
		if _, data, err = conn.ReadMessage(); err == nil {
			s.update(func() { s.receive(k, data) })
		}
	}
	s.update(func() {
		k.leave()
		ended := websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway)
		if ended && k.session != nil && k.session.socket == nil {
			s.gateway.end(k.session)
		}
	})
}

func (s *Server) greet(k *socket, r *http.Request) {
	g := &s.gateway
	g.stats.Connections++
	if len(g.greetings) > 0 {
		k.greeting, g.greetings = g.greetings[0], g.greetings[1:]
	}
	query := r.URL.Query()
	switch {
	case query.Get("v") != "9" && query.Get("v") != "10" || query.Get("encoding") != "json":
		s.expel(k, closeWrongVersion, "the URL must ask for version 9 or 10 and JSON")
	case k.greeting == Silence:
		k.mute = true
	case k.greeting == ReconnectFirst:
		k.send(frame{Op: opReconnect})
	default:
		k.send(frame{Op: opHello, Data: struct {
			Interval int64 `json:"heartbeat_interval"`
		}{g.heartbeat.Milliseconds()}})
	}
}

// expel closes a socket over a broken rule.
func (s *Server) expel(k *socket, code int, rule string) {
	s.violation("a gateway connection", rule)
	k.close(code)
}

func (s *Server) receive(k *socket, data []byte) {
	now := time.Now()
	k.lastMinute = append(slices.DeleteFunc(k.lastMinute, func(t time.Time) bool { return now.Sub(t) >= time.Minute }), now)
	var f struct {
		Op   int             `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	switch {
	case k.mute:
	case len(data) > maxFrameSize || json.Unmarshal(data, &f) != nil:
		s.expel(k, closeDecodeError, "a frame must be JSON of at most 4096 bytes")
	case len(k.lastMinute) > framesPerMinute:
		s.expel(k, closeRateLimited, "over 120 frames in a minute")
	case f.Op == opHeartbeat:
		s.gateway.stats.Heartbeats++
		k.send(frame{Op: opHeartbeatAck})
	case f.Op == opIdentify || f.Op == opResume:
		s.login(k, f.Op, f.Data)
	case f.Op != opPresence:
		s.expel(k, closeUnknownOp, "the stand-in has no such opcode")
	case k.session == nil:
		s.expel(k, closeNotIdentified, "a frame came before Identify")
	}
}
