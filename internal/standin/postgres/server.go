package postgres

import "testing"

// Mode is a way for a server to stop.
type Mode string

const (
	// Fast ends the sessions, and writes a checkpoint.
	Fast Mode = "fast"
	// Immediate is a crash: the next start replays the log.
	Immediate Mode = "immediate"
)

// Server is a cluster of one test's own, which it may stop and start.
type Server struct {
	// URL is that of an empty database.
	URL string

	t       testing.TB
	cluster *cluster
}

// NewServer starts a server that goes with the test. It skips the test as New does.
func NewServer(t testing.TB) *Server {
	t.Helper()
	c := need(t, start)
	t.Cleanup(func() {
		c.orders.Close()
		_ = c.keeper.Wait() // it fails if the server was stopped already
	})
	return &Server{URL: c.url("postgres"), t: t, cluster: c}
}

// Stop returns once the server is down.
func (s *Server) Stop(mode Mode) { s.order(string(mode)) }

// Start returns once a server that was stopped takes connections.
func (s *Server) Start() { s.order("start") }

func (s *Server) order(line string) {
	if err := s.cluster.order(line); err != nil {
		s.t.Fatal(err)
	}
}
