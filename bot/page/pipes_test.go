package page

import (
	"context"
	"net"
	"sync"
	"testing"
	"testing/synctest"
)

// inFakeTime runs a test of the server's real timeouts without waiting for them.
// Its site is reached over pipes, because fake time stands still while anything waits on a socket.
func inFakeTime(t *testing.T, test func(*site)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		p := &pipes{conns: make(chan net.Conn), closed: make(chan struct{})}
		test(startSite(t, func(s *site) {
			s.listen = func(string, string) (net.Listener, error) { return p, nil }
			s.dial = p.dial
		}))
	})
}

// pipes is a net.Listener whose connections are in memory.
type pipes struct {
	conns   chan net.Conn
	closed  chan struct{}
	closing sync.Once
}

func (p *pipes) dial(context.Context, string, string) (net.Conn, error) {
	client, server := net.Pipe()
	select {
	case p.conns <- server:
		return client, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.conns:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	p.closing.Do(func() { close(p.closed) })
	return nil
}

func (*pipes) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 80} }
