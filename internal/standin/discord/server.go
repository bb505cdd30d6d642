// Package discord is a stand-in for Discord on loopback: the gateway, delivery by
// HTTP and the REST API, versions 9 and 10, as far as a bot with slash commands uses them.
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
package discord

import (
	"context"
	"crypto/ed25519"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// patience is how long a wait lasts before it fails the test.
const patience = 30 * time.Second

// Reporter is the part of testing.TB that the stand-in needs, so that a program can use it too.
type Reporter interface {
	Helper()
	// Errorf reports a broken rule.
	Errorf(format string, args ...any)
	// Fatalf must not return.
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// Server is one Discord application, with its bot user and guilds that all users are in. It starts with two.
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

	reporter Reporter
	host     string
	key      ed25519.PrivateKey
	// life ends when the stand-in stops.
	life context.Context

	mu          sync.Mutex
	changed     *sync.Cond
	changes     int
	lastID      uint64
	skew        time.Duration
	revoked     bool
	banned      bool
	guildLocale string
	users       map[string]*User
	channels    map[string]*Channel
	guilds      []*guild
	commands    []command
	// installs says, for each way to install the application, whether it is allowed.
	installs [2]bool
	// commandBytes is the limit that LimitCommandBytes set, or 0.
	commandBytes   int
	uploadsLimited map[string]bool         // by guild
	interactions   map[string]*Interaction // by token
	nonces         map[string]nonceUse
	files          map[string]File // that users gave, by id
	downloads      int
	v2Fault        V2Fault
	v2Refusals     int
	faults         []*Injection
	requests       map[Route]int
	lastSecond     []time.Time
	rateLimited    int
	gateway        gateway
	endpoints      endpoints
	// withheld is not nil while Reorder keeps events back.
	withheld     []*Interaction
	checkBody    func(Route, []byte) error
	watch        func(Message)
	dropsUploads bool
	// busy counts the goroutines that may report, none of which may outlive the test.
	busy sync.WaitGroup
}

// New starts a stand-in that stops with the test. See also package openapi.
func New(reporter Reporter) *Server {
	reporter.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		reporter.Fatalf("discordtest: %v", err)
	}
	life, stop := context.WithCancel(context.Background())
	s := &Server{
		URL:            "http://" + listener.Addr().String() + "/api/v10",
		Token:          "stand-in.bot-token.for-tests",
		reporter:       reporter,
		host:           listener.Addr().String(),
		key:            ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)),
		life:           life,
		installs:       [2]bool{guildInstall: true},
		lastID:         1_400_000_000_000_000_000,
		users:          map[string]*User{},
		channels:       map[string]*Channel{},
		interactions:   map[string]*Interaction{},
		uploadsLimited: map[string]bool{},
		nonces:         map[string]nonceUse{},
		files:          map[string]File{},
		requests:       map[Route]int{},
		gateway:        newGateway(),
		checkBody:      func(Route, []byte) error { return nil },
		watch:          func(Message) {},
	}
	s.changed = sync.NewCond(&s.mu)
	s.AppID, s.GuildID = s.newID(), s.newID()
	s.otherGuildID, s.categoryID = s.newID(), s.newID()
	s.Bot = s.NewBot("Gomoku")

	mux := s.routes()
	web := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if read(s, s.enter) {
			defer s.busy.Done()
			mux.ServeHTTP(w, r)
		}
	})}
	go web.Serve(listener) //nolint:errcheck // It ends with Close.
	reporter.Cleanup(func() {
		s.update(stop)
		web.Close()
		s.busy.Wait()
	})
	return s
}

// CheckBodies adds a rule for the JSON of every request that has a body.
func (s *Server) CheckBodies(check func(Route, []byte) error) {
	s.update(func() { s.checkBody = check })
}

// Watch has f told of each message that the bot makes or edits, in order. It is for
// more games than Wait can follow. f must neither block nor use the stand-in.
func (s *Server) Watch(f func(Message)) { s.update(func() { s.watch = f }) }

// DropUploads leaves File.Data empty from now on, since a long run's pictures would fill the memory.
func (s *Server) DropUploads() { s.update(func() { s.dropsUploads = true }) }

// Wait blocks until done reports true, and fails the test, naming what it
// waited for, if that takes too long. It calls done after every change to the
// stand-in; done may read the stand-in but not act on it.
func (s *Server) Wait(what string, done func() bool) {
	s.reporter.Helper()
	deadline := time.Now().Add(patience)
	alarm := time.AfterFunc(patience, func() { s.update(func() {}) })
	defer alarm.Stop()
	for {
		seen := read(s, func() int { return s.changes })
		if done() {
			return
		}
		if !time.Now().Before(deadline) {
			s.reporter.Fatalf("discordtest: waited %v for %s", patience, what)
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

// enter counts a goroutine as busy, unless the stand-in has stopped. It needs the lock.
func (s *Server) enter() bool {
	if s.life.Err() != nil {
		return false
	}
	s.busy.Add(1)
	return true
}

func (s *Server) violation(where, rule string) {
	s.reporter.Errorf("discordtest: %s breaks a rule: %s", where, rule)
}
