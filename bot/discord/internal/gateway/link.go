package gateway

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

// ErrSessionLost is why a connection ends after op 9.
var ErrSessionLost = errors.New("the gateway has rejected the session")

// link is the TCP connection under a discordgo session. It is the one place
// from which a session can be watched and stopped without taking its lock.
type link struct {
	net.Conn
	silence time.Duration
	// messages counts the websocket messages that have been begun.
	messages atomic.Int64
	// life ends, with a cause, when the link fails.
	life context.Context
	fail context.CancelCauseFunc
	// wrote is signalled after a write. released is closed once discordgo has let go.
	wrote, released chan struct{}
	release         sync.Once

	mu       sync.Mutex
	awaiting bool
}

func newLink(silence time.Duration) *link {
	l := &link{silence: silence, wrote: make(chan struct{}, 1), released: make(chan struct{})}
	l.life, l.fail = context.WithCancelCause(context.Background())
	return l
}

// dialer connects the link, which is closed when it fails.
func (l *link) dialer(session *discordgo.Session) *websocket.Dialer {
	dial := func(network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(l.life, network, address)
		if err != nil {
			return nil, err
		}
		l.Conn = conn
		context.AfterFunc(l.life, func() { conn.Close() })
		return l, nil
	}
	onMessage := func() {
		if l.messages.Add(1) == 1 { // It is the Identify or Resume, so Open holds the session's lock.
			l.watchCloseFrames(session)
		}
	}
	return &websocket.Dialer{NetDial: dial, Proxy: http.ProxyFromEnvironment, WriteBufferPool: messageHook(onMessage)}
}

// watchCloseFrames fails the link with the code of a close frame.
//
// Defect: discordgo drops the code, and does not export its websocket (TestResetTokenEndsServe).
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

func (l *link) Write(p []byte) (int, error) {
	// Defect: discordgo answers op 9 with an Identify at once, as often as it comes, which
	// would spend a day's allowance in minutes (TestRejectedSessionCannotSpendTheIdentifies).
	if l.messages.Load() > 1 && len(p) > maxHeartbeat {
		l.fail(ErrSessionLost)
	}
	// Defect: after a failure it sends close code 1000, which ends a session
	// that could have been resumed (TestFailedLinkSendsNothing).
	if err := context.Cause(l.life); err != nil {
		return 0, err
	}
	// Defect: it notices a dead link only after five missed heartbeats (TestDeadLinkIsNoticedAndResumed).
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

// endSession makes the bot show as offline at once.
//
// Defect: Close sleeps for a second after its frame, so only the frame is awaited (TestShutdownWaitsOnlyForTheCloseFrame).
func (l *link) endSession(session *discordgo.Session) {
	select {
	case <-l.wrote:
	default:
	}
	go session.Close()
	select {
	case <-l.wrote:
	case <-l.life.Done():
	case <-time.After(time.Second):
	}
}

func (l *link) Close() error {
	defer l.release.Do(func() { close(l.released) })
	return l.Conn.Close()
}

// err returns why a released link ended.
func (l *link) err() error {
	if cause := context.Cause(l.life); cause != nil && !errors.Is(cause, net.ErrClosed) {
		return cause
	}
	return errors.New("the gateway ended the connection")
}
