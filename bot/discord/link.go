package discord

import (
	"context"
	"errors"
	"net"
	"net/http"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// maxHeartbeat is more bytes than a heartbeat or a control frame takes with TLS, and fewer than an Identify.
const maxHeartbeat = 200

var errSessionLost = errors.New("the gateway has rejected the session")

// link is the TCP connection under a discordgo session. It is the one place
// from which a session can be watched and stopped without taking its lock.
type link struct {
	net.Conn
	silence time.Duration
	// messages counts the websocket messages that have been begun.
	messages atomic.Int64
	cause    atomic.Pointer[error]
	// broken is closed when cause is set.
	broken chan struct{}
	// wrote is signalled after a write. released is closed once discordgo has let go.
	wrote    chan struct{}
	released chan struct{}
	release  func()

	mu       sync.Mutex
	awaiting bool
}

func newLink(silence time.Duration) *link {
	l := &link{
		silence:  silence,
		broken:   make(chan struct{}),
		wrote:    make(chan struct{}, 1),
		released: make(chan struct{}),
	}
	l.release = sync.OnceFunc(func() { close(l.released) })
	return l
}

// dialer connects the link, which lasts until ctx ends.
func (l *link) dialer(ctx context.Context, session *discordgo.Session) *websocket.Dialer {
	dial := func(network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		l.Conn = conn
		context.AfterFunc(ctx, func() { conn.Close() })
		return l, nil
	}
	onMessage := func() {
		if l.messages.Add(1) == 1 { // It is the Identify or Resume, so Open holds the session's lock.
			l.watchCloseFrames(session)
		}
	}
	return &websocket.Dialer{NetDial: dial, Proxy: http.ProxyFromEnvironment, WriteBufferPool: messageHook(onMessage)}
}

// watchCloseFrames fails the link with the code of a close frame. discordgo would drop the code
// and answer with 1000, which ends the session. It does not export its websocket, hence reflect.
func (l *link) watchCloseFrames(session *discordgo.Session) {
	field := reflect.ValueOf(session).Elem().FieldByName("wsConn")
	if !field.IsValid() || field.Type() != reflect.TypeFor[*websocket.Conn]() {
		return // With another discordgo, a close frame costs the session, and the bot identifies anew.
	}
	(*websocket.Conn)(field.UnsafePointer()).SetCloseHandler(func(code int, text string) error {
		l.fail(&websocket.CloseError{Code: code, Text: text})
		return nil
	})
}

// messageHook is a pool that keeps nothing. A websocket asks it for a buffer
// for each message, which tells those from the handshakes, even under TLS.
type messageHook func()

func (h messageHook) Get() any {
	h()
	return nil
}

func (messageHook) Put(any) {}

func (l *link) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if err != nil {
		l.fail(err)
	}
	l.await(false)
	return n, err
}

// Write expects an answer to whatever is sent, which finds a dead link long
// before the five missed heartbeats that discordgo waits for.
func (l *link) Write(p []byte) (int, error) {
	// discordgo answers op 9 with an Identify at once, as often as it comes. That would
	// bypass the gate, and spend a day's allowance in minutes.
	if l.messages.Load() > 1 && len(p) > maxHeartbeat {
		l.fail(errSessionLost)
		return 0, errSessionLost
	}
	l.await(true)
	n, err := l.Conn.Write(p)
	select {
	case l.wrote <- struct{}{}:
	default:
	}
	return n, err
}

// await starts or stops the wait for an answer. A second write does not prolong it.
func (l *link) await(answer bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.awaiting == answer {
		return
	}
	l.awaiting = answer
	var deadline time.Time
	if answer {
		deadline = time.Now().Add(l.silence)
	}
	_ = l.SetReadDeadline(deadline) // It fails only on a closed connection.
}

// fail closes the connection at once. Otherwise discordgo would get to send
// close code 1000, after which the session cannot be resumed.
func (l *link) fail(cause error) {
	if l.cause.CompareAndSwap(nil, &cause) {
		close(l.broken)
	}
	l.Conn.Close()
}

func (l *link) Close() error {
	defer l.release()
	return l.Conn.Close()
}

// err returns why a released link ended.
func (l *link) err() error {
	if cause := l.cause.Load(); cause != nil && !errors.Is(*cause, net.ErrClosed) {
		return *cause
	}
	return errors.New("the gateway ended the connection")
}
