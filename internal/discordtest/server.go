// Package discordtest is a stand-in for Discord on loopback: the gateway and
// the REST API, versions 9 and 10, as far as a bot with slash commands uses them.
//
// A request that breaks one of Discord's rules gets Discord's error and also
// fails the test. A request that merely meets bad luck, such as a missing
// permission, an expired token or an injected Fault, only gets the error.
//
//	discord := discordtest.New(t)
//	// Start the bot with discord.URL and discord.Token, then:
//	discord.WaitConnected()
//	alice, channel := discord.NewUser("alice"), discord.NewTextChannel()
//	board := alice.Run(channel, "/gomoku start size:9").Wait()
//	alice.Press(board, "Undo").Wait()
//
// Everything is safe for concurrent use, but the methods that wait or act as a
// user end the test when they fail, so they belong in the test's goroutine.
package discordtest

import (
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"
)

// patience is how long a wait lasts before it fails the test.
const patience = 30 * time.Second

// Server is one Discord application, with its bot user and two guilds that all users are in.
type Server struct {
	// URL is the base of the REST API, such as http://127.0.0.1:8080/api/v10.
	URL string
	// Token is the bot's token, without the "Bot " prefix.
	Token string
	// AppID and GuildID are the ids of the application and of its first guild.
	AppID, GuildID string
	// Bot is the application's own user.
	Bot *User

	otherGuildID string
	// categoryID is the parent of every channel in a guild that is not a thread.
	categoryID string

	tb       testing.TB
	spec     spec
	host     string
	closing  chan struct{}
	handlers sync.WaitGroup

	mu           sync.Mutex
	changed      *sync.Cond
	changes      int
	lastID       uint64
	skew         time.Duration
	revoked      bool
	guildLocale  string
	users        map[string]*User
	channels     map[string]*Channel
	commands     []command
	interactions map[string]*Interaction // by token
	nonces       map[string]nonceUse
	files        map[string]File // that users gave, by id
	downloads    int
	faults       []*Injection
	requests     map[Route]int
	lastSecond   []time.Time
	gateway      gateway
}

// New starts a stand-in that stops with the test. With reference data, it also
// checks every request against Discord's OpenAPI description.
func New(tb testing.TB) *Server {
	tb.Helper()
	s := &Server{
		Token:        "stand-in.bot-token.for-tests",
		tb:           tb,
		spec:         loadSpec(tb),
		closing:      make(chan struct{}),
		lastID:       1_400_000_000_000_000_000,
		users:        map[string]*User{},
		channels:     map[string]*Channel{},
		interactions: map[string]*Interaction{},
		nonces:       map[string]nonceUse{},
		files:        map[string]File{},
		requests:     map[Route]int{},
		gateway:      newGateway(),
	}
	s.changed = sync.NewCond(&s.mu)
	s.AppID, s.GuildID = s.newID(), s.newID()
	s.otherGuildID, s.categoryID = s.newID(), s.newID()
	s.Bot = s.NewBot("Gomoku")

	mux := s.routes()
	web := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.handlers.Add(1)
		defer s.handlers.Done()
		mux.ServeHTTP(w, r)
	}))
	s.host = web.Listener.Addr().String()
	s.URL = "http://" + s.host + "/api/v10"
	web.Start()
	tb.Cleanup(func() {
		close(s.closing)
		web.Close()
		// Close does not wait for websockets, which must not report to a finished test.
		s.handlers.Wait()
	})
	return s
}

// Wait blocks until done reports true, and fails the test, naming what it
// waited for, if that takes too long. It calls done after every change to the
// stand-in; done may read the stand-in but not act on it.
func (s *Server) Wait(what string, done func() bool) {
	s.tb.Helper()
	deadline := time.Now().Add(patience)
	alarm := time.AfterFunc(patience, func() { s.update(func() {}) })
	defer alarm.Stop()
	for {
		seen := read(s, func() int { return s.changes })
		if done() {
			return
		}
		if !time.Now().Before(deadline) {
			s.tb.Fatalf("discordtest: waited %v for %s", patience, what)
		}
		s.mu.Lock()
		for s.changes == seen {
			s.changed.Wait()
		}
		s.mu.Unlock()
	}
}

// Advance moves the clock by which interactions, their tokens and nonces expire.
func (s *Server) Advance(d time.Duration) {
	s.update(func() {
		s.skew += d
		for _, i := range s.interactions {
			i.excused = true
		}
	})
}

// update runs f under the lock and wakes those who wait.
func (s *Server) update(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	s.changes++
	s.changed.Broadcast()
}

// read runs f under the lock.
func read[T any](s *Server, f func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return f()
}

func (s *Server) now() time.Time { return time.Now().Add(s.skew) }

func (s *Server) newID() string {
	s.lastID += 1 << 22
	return strconv.FormatUint(s.lastID, 10)
}

func (s *Server) violation(where, rule string) {
	s.tb.Errorf("discordtest: %s breaks a rule: %s", where, rule)
}
