package page

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/internal/clock"
)

const (
	// heartbeat keeps a proxy from closing a quiet stream, and lets each end notice that the other has gone.
	heartbeat = 15 * time.Second
	// streamLife is how soon a page must show its pass again.
	streamLife = time.Hour
)

var heartbeatEvent, goneEvent = []byte(":\n\n"), []byte("event: gone\ndata: {}\n\n")

// serveEvents sends a page, and again whenever it changes. It takes the connection away from
// net/http, whose buffers and deep stack would be most of what an open page costs.
func (s *Server) serveEvents(w http.ResponseWriter, r *http.Request, held chat.Pass) error {
	if r.Method == http.MethodHead {
		return nil
	}
	stream, err := s.streams.open(held.Viewer, addressOf(r))
	if err != nil {
		return err
	}
	conn, opening, err := begin(w, r, stream)
	if err != nil {
		stream.leave()
		return err
	}
	until := s.options.Clock.Now().Add(streamLife)
	if held.Expires.Before(until) {
		until = held.Expires
	}
	go stream.pump(conn, opening, s.options.Clock, until)
	return nil
}

// begin waits for the first page, so that a failure can still have its status. It returns the start of the response.
func begin(w http.ResponseWriter, r *http.Request, stream *stream) (net.Conn, []byte, error) {
	var first update
	select {
	case first = <-stream.updates:
	case <-r.Context().Done():
		first.err = chat.ErrBusy
	}
	if first.err != nil {
		return nil, nil, first.err
	}
	header := w.Header().Clone()
	header.Set("Content-Type", "text/event-stream")
	header.Set("Connection", "close")     // the body ends when the connection does
	header.Set("X-Accel-Buffering", "no") // for nginx
	opening := bytes.NewBufferString("HTTP/1.1 200 OK\r\n")
	_ = header.Write(opening) // to memory
	opening.WriteString("\r\n")
	opening.Write(first.event)
	conn, _, err := http.NewResponseController(w).Hijack()
	return conn, opening.Bytes(), err
}

// pump writes to a stream's connection until either end is done with it.
func (s *stream) pump(conn net.Conn, event []byte, clock *clock.Clock, until time.Time) {
	defer s.leave()
	defer conn.Close()
	defer context.AfterFunc(s.ctx, func() { conn.Close() })() // also ends a write that is stuck
	hungUp := make(chan struct{})
	go func() { // a page sends nothing more, so any result ends the stream
		defer close(hungUp)
		_, _ = conn.Read(make([]byte, 1))
	}()
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for clock.Now().Before(until) && write(conn, event) {
		select {
		case next := <-s.updates:
			if errors.Is(next.err, chat.ErrNoPage) {
				write(conn, goneEvent)
			}
			if next.err != nil { // after any other failure the page connects again, and so catches up
				return
			}
			event = next.event
		case <-beat.C:
			event = heartbeatEvent
		case <-hungUp:
			return
		}
	}
}

func write(conn net.Conn, event []byte) (ok bool) {
	if conn.SetWriteDeadline(time.Now().Add(writeTime)) != nil {
		return false
	}
	_, err := conn.Write(event)
	return err == nil
}
