package telegram

import (
	"net/http"
	"slices"
)

// Always is the Fault.Times that keeps a fault in force until it is released.
const Always = -1

// Fault is something that goes wrong with the next calls.
type Fault struct {
	// Method and Chat, where they are set, narrow down the calls that it strikes.
	Method string
	Chat   *Chat
	// Times is how many calls it strikes; zero means one.
	Times int
	// Hold stalls the call until Release. One whose caller has gone by then has no effect.
	Hold bool
	// Cut closes the connection without a response.
	Cut bool
	// Status, unless it is zero, refuses the call with Description.
	Status      int
	Description string
	// RetryAfter, unless it is zero, refuses it with a 429 of so many seconds.
	RetryAfter int
}

// Injection is a Fault in force.
type Injection struct {
	Fault

	server   *Server
	hits     int
	released chan struct{}
}

// Inject puts a fault in force. It also strikes a poll that is being held open.
func (s *Server) Inject(f Fault) *Injection {
	in := &Injection{Fault: f, server: s, released: make(chan struct{})}
	s.update(func() { s.faults = append(s.faults, in) })
	return in
}

// Hits counts the calls that the fault has struck.
func (in *Injection) Hits() int { return read(in.server, func() int { return in.hits }) }

// Wait waits until the fault has struck.
func (in *Injection) Wait() {
	in.server.tb.Helper()
	in.server.Wait("a call to "+in.Method, func() bool { return in.Hits() > 0 })
}

// Release lifts the fault, and lets the calls that it holds go on.
func (in *Injection) Release() {
	s := in.server
	s.update(func() {
		if i := slices.Index(s.faults, in); i >= 0 {
			s.faults = slices.Delete(s.faults, i, i+1)
			close(in.released)
		}
	})
}

func (in *Injection) strikes(c call) bool {
	return (in.Method == "" || in.Method == c.method) && (in.Chat == nil || in.Chat.room.id == c.number("chat_id")) &&
		(in.Times == Always || in.hits < max(in.Times, 1))
}

// strike applies the first fault that fits a call.
func (s *Server) strike(r *http.Request, c call) *refusal {
	in := read(s, func() *Injection {
		for _, in := range s.faults {
			if in.strikes(c) {
				in.hits++
				return in
			}
		}
		return nil
	})
	if in == nil {
		return nil
	}
	s.update(func() {}) // for those who wait for a hit
	if in.Hold {
		select {
		case <-in.released:
		case <-r.Context().Done():
		case <-s.closing:
		}
	}
	switch {
	case in.Cut || r.Context().Err() != nil:
		panic(http.ErrAbortHandler)
	case in.RetryAfter != 0:
		return tooManyRequests(in.RetryAfter)
	case in.Status != 0:
		return &refusal{code: in.Status, description: in.Description}
	default:
		return nil
	}
}
