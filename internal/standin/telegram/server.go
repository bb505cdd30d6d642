// Package telegram is a strict stand-in for Telegram's Bot API, on loopback.
//
// A test plays the users. What Telegram would refuse is refused in its words. What
// no correct bot ever sends, such as bad markup or a flood, fails the test too.
package telegram

import (
	"fmt"
	"net/http/httptest"
	"sync"
	"testing"
	"time"
)

// patience is how long a wait lasts before it fails the test.
const patience = 30 * time.Second

// Server is Telegram, with one bot.
type Server struct {
	// URL and Token are what the bot is started with.
	URL, Token string
	// Bot is the bot's own account.
	Bot *User

	tb   testing.TB
	spec *spec

	mu sync.Mutex
	// changed is closed and replaced at every change.
	changed    chan struct{}
	closing    chan struct{}
	skew       time.Duration
	lastID     int64
	chats      map[int64]*room
	users      map[int64]*User
	files      map[string]*File
	presses    map[string]*Press
	menus      map[menuKey][]Command
	calls      map[string]int
	faults     []*Injection
	sends      []time.Time
	ephemerals Ephemerals
	settings   botFather
	queries    map[string]*query
	inlines    map[string]*Message
	// refusesURLs and refusesWebApps are set if the host's addresses are no good to Telegram.
	refusesURLs, refusesWebApps bool
	// folder is where it keeps the bot's files, in local mode.
	folder string
	// These are for a long run.
	watch                       func(Message)
	dropsUploads, excusesFloods bool
	queue
}

// New starts a stand-in, which ends with the test.
func New(tb testing.TB) *Server {
	tb.Helper()
	s := &Server{
		Token: "7000000001:stand-in_token-of-no-real-bot", tb: tb, spec: loadSpec(tb),
		changed: make(chan struct{}), closing: make(chan struct{}), lastID: 7_000_000_000, // beyond 32 bits, as real ids are
		chats: map[int64]*room{}, users: map[int64]*User{}, files: map[string]*File{},
		presses: map[string]*Press{}, menus: map[menuKey][]Command{}, calls: map[string]int{},
		queries: map[string]*query{}, inlines: map[string]*Message{},
		queue: queue{nextUpdate: 1000}, watch: func(Message) {},
	}
	s.Bot = s.NewBot("Gomoku", "GomokuTestBot")
	server := httptest.NewServer(s.routes())
	s.URL = server.URL
	tb.Cleanup(func() {
		close(s.closing)
		server.Close()
	})
	return s
}

// Wait returns once done does, which is asked again at every change.
func (s *Server) Wait(what string, done func() bool) {
	s.tb.Helper()
	if !s.within(done) {
		s.tb.Fatalf("telegramtest: waited %v for %s", patience, what)
	}
}

func (s *Server) within(done func() bool) bool {
	for deadline := time.After(patience); ; {
		changed := read(s, func() chan struct{} { return s.changed })
		if done() {
			return true
		}
		select {
		case <-changed:
		case <-deadline:
			return false
		}
	}
}

// Watch has f told of each message that the bot sends or edits, in order. f must neither block nor use the stand-in.
func (s *Server) Watch(f func(Message)) { s.update(func() { s.watch = f }) }

// DropUploads leaves the Data of the bot's files empty from now on, since a long run's pictures would fill the memory.
func (s *Server) DropUploads() { s.update(func() { s.dropsUploads = true }) }

// Advance moves the clock by which messages age and flood limits lift.
func (s *Server) Advance(d time.Duration) { s.update(func() { s.skew += d }) }

// Calls counts the calls of a method that got past the faults.
func (s *Server) Calls(method string) int { return read(s, func() int { return s.calls[method] }) }

func (s *Server) update(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	close(s.changed)
	s.changed = make(chan struct{})
}

func read[T any](s *Server, f func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return f()
}

func (s *Server) now() time.Time { return time.Now().Add(s.skew) }

func (s *Server) newID() int64 {
	s.lastID++
	return s.lastID
}

// object is a JSON object.
type object = map[string]any

// refusal is an error of the API's.
type refusal struct {
	code        int
	description string
	parameters  object
	// violation is set if no correct bot would have made the call.
	violation bool
}

func badRequest(description string) *refusal {
	return &refusal{code: 400, description: "Bad Request: " + description}
}

func violation(format string, args ...any) *refusal {
	r := badRequest(fmt.Sprintf(format, args...))
	r.violation = true
	return r
}

func tooManyRequests(seconds int) *refusal {
	return &refusal{code: 429, description: fmt.Sprint("Too Many Requests: retry after ", seconds), parameters: object{"retry_after": seconds}}
}
