package discord

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"
)

// Always is the Fault.Times that keeps a fault in force until it is released.
const Always = -1

// Fault is something that goes wrong with the next requests on a route.
type Fault struct {
	Route Route
	// Times is how many requests it strikes; zero means one.
	Times int
	// AfterEffect lets the request take effect first, so that only its response suffers.
	AfterEffect bool
	// Hold stalls the request until Release; the rest of the fault applies then.
	// With Cut and without AfterEffect, a held request never takes effect.
	Hold bool
	// Cut closes the connection without a response.
	Cut bool

	// Status, unless it is zero, replaces the response, with Code as Discord's error code.
	Status, Code int
	// RetryAfter and Global describe a 429.
	RetryAfter time.Duration
	Global     bool
	// HTML makes the body a web page, as from a proxy in front of Discord.
	HTML bool
	// Header is added to the response.
	Header http.Header
}

// Injection is a Fault in force.
type Injection struct {
	Fault

	server   *Server
	hits     int
	released chan struct{}
}

// Inject puts a fault in force. Faults on one route strike in the order of injection.
func (s *Server) Inject(f Fault) *Injection {
	in := &Injection{Fault: f, server: s, released: make(chan struct{})}
	s.update(func() { s.faults = append(s.faults, in) })
	return in
}

// BanAddress has every REST request refused, the answers to interactions too, or ends that. The gateway goes on.
func (s *Server) BanAddress(banned bool) { s.update(func() { s.banned = banned }) }

// Hits counts the requests that the fault has struck.
func (in *Injection) Hits() int { return read(in.server, func() int { return in.hits }) }

// Wait waits until the fault has struck a request.
func (in *Injection) Wait() {
	in.server.reporter.Helper()
	in.server.Wait("a request to "+string(in.Route), func() bool { return in.Hits() > 0 })
}

// Release lifts the fault, and lets the requests that it holds go on.
func (in *Injection) Release() {
	s := in.server
	s.update(func() {
		if i := slices.Index(s.faults, in); i >= 0 {
			s.faults = slices.Delete(s.faults, i, i+1)
			close(in.released)
		}
	})
}

func (s *Server) takeFault(r *request) *Injection {
	for _, in := range s.faults {
		if in.Route == r.route && (in.Times == Always || in.hits < max(in.Times, 1)) {
			in.hits++
			if i := s.interactions[r.token()]; i != nil {
				i.excused = true
			}
			return in
		}
	}
	return nil
}

// strike applies the fault, and reports whether that has dealt with the request.
func (in *Injection) strike(w http.ResponseWriter, r *request) bool {
	if in.Hold {
		select {
		case <-in.released:
		case <-r.Context().Done():
			return true
		case <-in.server.life.Done():
			panic(http.ErrAbortHandler)
		}
	}
	maps.Copy(w.Header(), in.Header)
	switch {
	case in.Cut:
		panic(http.ErrAbortHandler)
	case in.Status == 0:
		return false
	case in.Status < http.StatusBadRequest:
		w.WriteHeader(in.Status)
	case in.HTML:
		setRetryAfter(w, in.RetryAfter.Seconds())
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(in.Status)
		// Such pages like to repeat the path, and with it the interaction's token.
		fmt.Fprintf(w, "<html><body>%s: %s</body></html>", http.StatusText(in.Status), r.URL.EscapedPath())
	default:
		respond(w, nil, &refusal{
			status: in.Status, Code: in.Code, Message: http.StatusText(in.Status),
			RetryAfter: in.RetryAfter.Seconds(), Global: in.Global,
		})
	}
	return true
}
