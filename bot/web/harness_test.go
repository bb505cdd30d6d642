package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/bot"
	"gomokubot/bot/internal/chat"
	"gomokubot/internal/clock"
	"gomokubot/storage"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 30 * time.Second

// demo is the real bot behind the page, on a loopback port.
type demo struct {
	*testing.T
	address, database string
	// greets is set if the page is to be greeted. Most tests count messages from an empty room.
	greets atomic.Bool
	clock  clock.Clock
	core   core
	stop   func()
}

// core is the bot, with its greeting only for the tests that ask.
type core struct {
	*bot.Bot
	demo *demo
}

func (c core) Greet(ctx context.Context, request chat.Request) error {
	if !c.demo.greets.Load() {
		return nil
	}
	return c.Bot.Greet(ctx, request)
}

func newDemo(t *testing.T) *demo {
	t.Helper()
	d := &demo{T: t, address: "127.0.0.1:0", database: filepath.Join(t.TempDir(), "demo.db")}
	d.start()
	t.Cleanup(func() { d.stop() })
	return d
}

func (d *demo) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// start serves on the same port and database as before, if it has run before.
func (d *demo) start() {
	store, err := storage.Open(d.database)
	d.must(err)
	listener, err := net.Listen("tcp", d.address)
	d.must(err)
	d.address = listener.Addr().String()
	easy := ai.Levels()["easy"]
	easy.MinDelay = 0
	slow := easy
	slow.MinDelay = time.Minute
	b := bot.New(bot.Options{
		Store: store, Levels: map[string]ai.Level{"easy": easy, "slow": slow}, DefaultLevel: "easy", Workers: 1, Seed: 1, Clock: &d.clock, PageURL: PageURL(listener),
		Logger: slog.New(slog.NewTextHandler(d.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	d.core = core{b, d}
	c, err := New(d.core)
	d.must(err)
	b.Attach(Name, c)

	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { b.Run(ctx) })
	running.Go(func() {
		if err := c.Serve(ctx, listener); err != nil {
			d.Error(err)
		}
	})
	d.stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		store.Close()
	})
}

func (d *demo) url(path string) string { return "http://" + d.address + path }

// client keeps no connection, which a restart would break.
var client = &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}

type answer struct {
	status int
	header http.Header
	body   []byte
}

// call makes a request with headers given as names and values in turn.
func (d *demo) call(method, path, body string, headers ...string) answer {
	d.Helper()
	request, err := http.NewRequest(method, d.url(path), strings.NewReader(body))
	d.must(err)
	request.Header.Set("Content-Type", "application/json")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := client.Do(request)
	d.must(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	d.must(err)
	return answer{response.StatusCode, response.Header, data}
}

func (d *demo) post(path string, body any) []byte {
	d.Helper()
	data, err := json.Marshal(body)
	d.must(err)
	got := d.call(http.MethodPost, path, string(data))
	if got.status != http.StatusOK {
		d.Fatalf("%s: %d %s", path, got.status, got.body)
	}
	return got.body
}

func (d *demo) send(member, line string) {
	d.Helper()
	d.post("/api/send", sendBody{sender: sender{Member: member}, Line: line})
}

func (d *demo) press(member string, m message, label string) {
	d.Helper()
	i := slices.IndexFunc(m.Buttons, func(b button) bool { return b.Label == label })
	if i < 0 {
		d.Fatalf("no %s among %v", label, m.Buttons)
	}
	d.post("/api/press", pressBody{sender{Member: member}, m.ID, m.Buttons[i].Control, ""})
}

// useMenus gives both members menus in place of a pad, and keeps the answers out of the room.
func (d *demo) useMenus() {
	for _, m := range members {
		d.core.Handle(d.Context(), chat.Request{
			ID: "menus-" + m.ID, Platform: Name, Server: Name, Channel: Name, User: m.ID,
			Command: "preferences", Options: map[string]string{"controls": "menus"},
		}, &reply{room: newRoom(likeDiscord)})
	}
}

// startGame has Ann play Bob, as black.
func (d *demo) startGame() {
	d.Helper()
	d.send("ann", "/gomoku start @Bob color:black")
	d.press("bob", d.watch("bob").await("challenges"), "Accept")
}

// stream is what a member sees, as of the last event read.
type stream struct {
	*demo
	events   *bufio.Reader
	messages []message
}

func (d *demo) watch(member string) *stream {
	d.Helper()
	response, err := client.Get(d.url("/api/events?member=" + member))
	d.must(err)
	d.Cleanup(func() { response.Body.Close() })
	s := &stream{demo: d, events: bufio.NewReader(response.Body)}
	s.next()
	return s
}

func (s *stream) next() {
	s.Helper()
	event, err := s.events.ReadBytes('\n')
	if err != nil {
		s.Fatalf("%v, after %+v", err, s.messages)
	}
	_, _ = s.events.Discard(1)
	var u update
	s.must(json.Unmarshal(bytes.TrimPrefix(event, []byte("data: ")), &u))
	known := slices.Concat(u.Messages, s.messages)
	s.messages = nil
	for _, id := range u.IDs {
		s.messages = append(s.messages, known[slices.IndexFunc(known, func(m message) bool { return m.ID == id })])
	}
}

// await returns the newest message that says the words, once there is one.
func (s *stream) await(words string) message {
	s.Helper()
	for ; ; s.next() {
		for _, m := range slices.Backward(s.messages) {
			if strings.Contains(m.words(), words) {
				return m
			}
		}
	}
}

func (m message) words() string {
	var all strings.Builder
	for _, s := range m.Text {
		all.WriteString(s.Text)
	}
	return all.String()
}
