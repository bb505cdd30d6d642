package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"gomokubot/bot/discord/internal/rest"
)

// The scenarios that need a whole Discord are in package discord.

// runScript makes one connection to a gateway that logs the shard in and then follows a script.
func runScript(ctx context.Context, t *testing.T, s *shard, script func(*websocket.Conn)) {
	t.Helper()
	loggedIn, done := make(chan struct{}), make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer close(done)
		conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
		if err != nil {
			t.Error(err)
			return
		}
		defer conn.Close()
		send(conn, `{"op":10,"d":{"heartbeat_interval":3600000}}`)
		_, _, _ = conn.ReadMessage() // the Identify
		send(conn, `{"op":0,"s":1,"t":"READY","d":{"session_id":"1"}}`)
		_, _, _ = conn.ReadMessage() // the first heartbeat
		<-loggedIn
		script(conn)
	}))
	defer server.Close()
	s.gateway = New(rest.New(rest.Options{Log: slog.New(slog.DiscardHandler)}), nil, Timings{Login: time.Minute, Silence: time.Minute})
	s.listener.Connecting, s.listener.LoggedIn = func(int) {}, func(int) { close(loggedIn) }
	if s.listener.Disconnected == nil {
		s.listener.Disconnected = func(int) {}
	}
	_, _ = s.connect(ctx, permit{"ws" + strings.TrimPrefix(server.URL, "http"), func() {}})
	<-done
}

func send(conn *websocket.Conn, frame string) {
	_ = conn.WriteMessage(websocket.TextMessage, []byte(frame))
}

func isReleased(l *link) bool {
	select {
	case <-l.released:
		return true
	default:
		return false
	}
}

func TestBreakIsReportedAtOnce(t *testing.T) {
	t.Parallel()
	s, early := new(shard), false
	s.listener.Disconnected = func(int) { early = early || !isReleased(s.link) }
	runScript(t.Context(), t, s, func(*websocket.Conn) {})
	if !early {
		t.Error("the break was reported only when discordgo let go")
	}
}

func TestShutdownWaitsOnlyForTheCloseFrame(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	s := new(shard)
	runScript(ctx, t, s, func(conn *websocket.Conn) {
		stop()
		if _, _, err := conn.ReadMessage(); !websocket.IsCloseError(err, websocket.CloseNormalClosure) {
			t.Errorf("the session was not ended: %v", err)
		}
	})
	if isReleased(s.link) {
		t.Error("the shutdown waited for discordgo to let go")
	}
}

func TestInteractionsComeInOrder(t *testing.T) {
	t.Parallel()
	const count = 200
	s, got := new(shard), make(chan string, count)
	s.listener.Interaction = func(_ int, data []byte) {
		runtime.Gosched() // lets any other goroutine with an event overtake this one
		got <- string(data)
	}
	runScript(t.Context(), t, s, func(conn *websocket.Conn) {
		for n := range count {
			send(conn, fmt.Sprintf(`{"op":0,"s":%d,"t":"INTERACTION_CREATE","d":{"id":"%d"}}`, n+2, n))
		}
		for n := range count {
			if data := <-got; data != fmt.Sprintf(`{"id":"%d"}`, n) {
				t.Errorf("interaction %d is %s", n, data)
				return
			}
		}
	})
}

// It is not parallel, because discordgo's logger is global.
func TestSessionLogsNothing(t *testing.T) {
	discordgo.Logger = func(_, _ int, format string, args ...any) { t.Errorf("logged: "+format, args...) }
	defer func() { discordgo.Logger = nil }()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	s := &shard{listener: Listener{Interaction: func(int, []byte) { stop() }}}
	runScript(ctx, t, s, func(conn *websocket.Conn) {
		send(conn, `{"op":0,"s":2,"t":"INTERACTION_CREATE","d":{"id":7}}`)
		_, _, _ = conn.ReadMessage() // the close frame
	})
	<-s.link.released
	s.session.RLock() // waits for the end of Close, which may log
	defer s.session.RUnlock()
}

func TestFailedLinkSendsNothing(t *testing.T) {
	t.Parallel()
	near, far := net.Pipe()
	defer near.Close()
	go func() { _, _ = io.Copy(io.Discard, far) }()
	l := newLink(time.Minute)
	l.Conn = near
	l.fail(io.EOF)
	if n, err := l.Write([]byte("close")); n != 0 || !errors.Is(err, io.EOF) {
		t.Errorf("wrote %d bytes: %v", n, err)
	}
}

func TestSessionDoesNotReconnectByItself(t *testing.T) {
	t.Parallel()
	s, dialled := new(shard), make(chan struct{})
	runScript(t.Context(), t, s, func(*websocket.Conn) {
		s.session.Lock()
		defer s.session.Unlock()
		s.session.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) {
			close(dialled)
			select {} // discordgo would try again for ever.
		}}
	})
	select {
	case <-dialled:
		t.Error("discordgo dialled again")
	case <-time.After(time.Second): // It would dial as soon as it has let go, which it has.
	}
}
