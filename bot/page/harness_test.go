package page

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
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
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/internal/clock"
	"gomokubot/storage"
)

const (
	platform      = "test"
	botToken      = "12345:made-up-for-tests"
	ann, bob, eve = "101", "102", "103"
	// patience only turns a hang into a failure.
	patience = time.Minute
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// site is the real bot on a real file, with its page on loopback under a path.
type site struct {
	*testing.T
	folder, address, url string
	token                string
	clock                *clock.Clock
	chat                 roomChat
	store                *storage.Store
	bot                  *bot.Bot
	server               *Server
	stop                 func()
	browsers             atomic.Int32
	listen               func(network, address string) (net.Listener, error)
	dial                 func(ctx context.Context, network, address string) (net.Conn, error)
}

// roomChat knows everyone who comes from the chat instance -77 to be in every place.
type roomChat struct{ *featuretest.Chat }

func (roomChat) Includes(_ context.Context, _ match.Place, _, instance string) bool {
	return instance == "-77"
}

func newSite(t *testing.T, changes ...func(*site)) *site {
	t.Parallel()
	return startSite(t, changes...)
}

func startSite(t *testing.T, changes ...func(*site)) *site {
	s := &site{T: t, folder: t.TempDir(), address: "127.0.0.1:0", token: botToken, clock: new(clock.Clock), chat: roomChat{new(featuretest.Chat)}}
	s.listen, s.dial = net.Listen, new(net.Dialer).DialContext
	for _, change := range changes {
		change(s)
	}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

func (s *site) start() {
	listener := must(s.listen("tcp", s.address))
	s.address = listener.Addr().String()
	s.url = cmp.Or(s.url, "http://"+s.address+"/gomoku")
	log := must(os.CreateTemp(s.folder, "log"))
	logger := slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	s.store = must(storage.Open(filepath.Join(s.folder, "test.db")))
	s.bot = bot.New(bot.Options{Store: s.store, Levels: ai.Levels(), DefaultLevel: "easy", Seed: 1, Clock: s.clock, Logger: logger, PageURL: s.url})
	s.bot.Attach(platform, s.chat)
	s.bot.SetOnline(platform, true)
	s.server = must(New(s.bot, Options{URL: s.url, Telegram: MiniApp{platform, s.token}, Clock: s.clock, Logger: logger}))
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { s.bot.Run(ctx) })
	running.Go(func() {
		if err := s.server.Serve(ctx, listener); err != nil {
			s.Error(err)
		}
	})
	s.stop = func() {
		cancel()
		running.Wait()
		s.store.Close()
		log.Close()
		if lines := must(os.ReadFile(log.Name())); len(lines) > 0 {
			s.Errorf("the log:\n%s", lines)
		}
	}
}

// answers is a chat.Reply that keeps the latest.
type answers struct{ latest chat.Message }

func (a *answers) Whisper(_ context.Context, m chat.Message) error { a.latest = m; return nil }
func (a *answers) Update(_ context.Context, m chat.Message) error  { a.latest = m; return nil }
func (a *answers) Post(_ context.Context, m chat.Message) (string, error) {
	a.latest = m
	return rand.Text(), nil
}

func request(user, channel string) chat.Request {
	can := chat.Capabilities{SeatPeople: true, Attach: true, PostUnasked: true, Whisper: true, Ping: true}
	return chat.Request{Platform: platform, Server: "server", Channel: channel, User: user, Can: can}
}

// ask sends a command, as in "move point:h8", or else a control's data.
func (s *site) ask(r chat.Request, line string) chat.Message {
	r.ID, r.Options = rand.Text(), map[string]string{}
	if _, isControl := view.DecodeControl(line); isControl {
		r.Control, r.Message = line, "pressed"
	} else {
		words := strings.Fields(line)
		r.Command = words[0]
		for _, word := range words[1:] {
			name, value, _ := strings.Cut(word, ":")
			r.Options[name] = value
		}
	}
	var reply answers
	s.bot.Handle(s.Context(), r, &reply)
	return reply.latest
}

func (s *site) button(m chat.Message, label string) chat.Button {
	s.Helper()
	i := slices.IndexFunc(m.Buttons, func(b chat.Button) bool { return b.Label == label })
	if i < 0 {
		s.Fatalf("there is no %q on %+v", label, m)
	}
	return m.Buttons[i]
}

// duel starts a game with Ann as black against Bob, and returns its number.
func (s *site) duel(channel string) match.ID {
	s.Helper()
	challenge := s.ask(request(ann, channel), "start color:black opponent:"+bob)
	board := s.ask(request(bob, channel), s.button(challenge, "Accept").Data)
	return match.ID(s.button(board, "Open").Page.Game)
}

// secret presses Open, and returns what follows the fragment's "=" in the link with a label.
func (s *site) secret(user string, id match.ID, label string) string {
	s.Helper()
	address := s.button(s.ask(request(user, "channel"), view.OpenPageControl(id)), label).URL
	page, fragment, _ := strings.Cut(address, "#")
	if page != fmt.Sprintf("%s/g/%d/", s.url, id) {
		s.Fatalf("the link is %s", address)
	}
	return fragment[len("t="):]
}

func (s *site) match(id match.ID) (m match.Match) {
	if err := s.store.View(func(tx storage.Tx) (err error) { m, err = tx.Match(id); return err }); err != nil {
		s.Fatal(err)
	}
	return m
}

// browser has cookies and an address of its own, and comes through a proxy on loopback.
type browser struct {
	*site
	client *http.Client
	header http.Header
}

func (s *site) browser() *browser {
	n := s.browsers.Add(1)
	client := &http.Client{Jar: must(cookiejar.New(nil)), Transport: &http.Transport{DisableKeepAlives: true, DialContext: s.dial}, Timeout: patience}
	return &browser{s, client, http.Header{"X-Forwarded-For": {fmt.Sprintf("198.18.%d.%d", n>>8, n&255)}}}
}

// bearing returns a browser that shows a secret as a bearer.
func (s *site) bearing(secret string) *browser {
	b := s.browser()
	b.header.Set("Authorization", "Bearer "+secret)
	return b
}

// seated returns a browser that has opened a player's link.
func (s *site) seated(user string, id match.ID) *browser {
	s.Helper()
	b := s.browser()
	b.expect(b.enter(id, "link", s.secret(user, id, "Play")), http.StatusOK)
	return b
}

type response struct {
	status int
	header http.Header
	body   string
}

func (b *browser) send(method, path, body string) *http.Response {
	r := must(http.NewRequestWithContext(b.Context(), method, "http://"+b.address+"/gomoku/"+path, strings.NewReader(body)))
	r.Header = b.header.Clone()
	return must(b.client.Do(r))
}

func (b *browser) fetch(method, path, body string) response {
	r := b.send(method, path, body)
	defer r.Body.Close()
	if r.Header.Get("Content-Type") == "text/event-stream" {
		return response{r.StatusCode, r.Header, ""}
	}
	return response{r.StatusCode, r.Header, string(must(io.ReadAll(r.Body)))}
}

func (b *browser) get(path string) response { return b.fetch(http.MethodGet, path, "") }

func (b *browser) post(id match.ID, route string, body any) response {
	return b.fetch(http.MethodPost, fmt.Sprintf("g/%d/%s", id, route), string(must(json.Marshal(body))))
}

func (b *browser) enter(id match.ID, kind, proof string) response {
	return b.post(id, "enter", map[string]string{kind: proof})
}

func (b *browser) act(id match.ID, action, point string) response {
	return b.post(id, "act", chat.PageAction{ID: rand.Text(), Action: action, Point: point, Position: b.match(id).Position})
}

func decode[T any](r response) (value T) {
	if err := json.Unmarshal([]byte(r.body), &value); err != nil {
		panic(fmt.Sprint(r, err))
	}
	return value
}

func (s *site) expect(r response, status int) response {
	s.Helper()
	if r.status != status {
		s.Fatalf("want %d, got %d: %s", status, r.status, r.body)
	}
	return r
}

// refused expects the one answer that every bad secret gets.
func (s *site) refused(r response) {
	s.Helper()
	if r.status != http.StatusForbidden || r.body != errNoPass.why+"\n" || r.header.Get("Set-Cookie") != "" {
		s.Errorf("want the refusal, got %+v", r)
	}
}

// isShutOut expects every route of a game to refuse the browser, and the game to stay as it is.
func (b *browser) isShutOut(id match.ID) {
	b.Helper()
	before := b.match(id).Revision
	b.refused(b.get(fmt.Sprintf("g/%d/events", id)))
	b.refused(b.act(id, chat.PageMove, "a1"))
	for _, route := range []string{"enter", "next", "watch"} {
		b.refused(b.post(id, route, struct{}{}))
	}
	if b.match(id).Revision != before {
		b.Error("the game has changed")
	}
}

// events is an open stream.
type events struct {
	*testing.T
	io.Closer
	lines *bufio.Scanner
}

func (b *browser) follow(id match.ID, query ...string) events {
	b.Helper()
	r := b.send(http.MethodGet, fmt.Sprintf("g/%d/events?%s", id, strings.Join(query, "&")), "")
	b.Cleanup(func() { r.Body.Close() })
	if r.StatusCode != http.StatusOK {
		b.Fatalf("the stream got %s", r.Status)
	}
	return events{b.T, r.Body, bufio.NewScanner(r.Body)}
}

// next returns an event, or no name once the server has ended the stream.
func (e events) next() (name string, page chat.Page) {
	e.Helper()
	for e.lines.Scan() {
		switch field, value, _ := strings.Cut(e.lines.Text(), ": "); field {
		case "event":
			name = value
		case "data":
			return name, decode[chat.Page](response{body: value})
		}
	}
	if err := e.lines.Err(); err != nil {
		e.Fatal(err)
	}
	return "", page
}

func (e events) until(wanted func(chat.Page) bool) chat.Page {
	e.Helper()
	for {
		name, page := e.next()
		if name != "page" {
			e.Fatalf("the stream ended with %q", name)
		}
		if wanted(page) {
			return page
		}
	}
}

func (e events) moves(n int) chat.Page {
	e.Helper()
	return e.until(func(p chat.Page) bool { return len(p.Moves) == n })
}

// end reads to the end of the stream, and returns the name of its last event.
func (e events) end() (last string) {
	e.Helper()
	for name, _ := e.next(); name != ""; name, _ = e.next() {
		last = name
	}
	return last
}

func (s *site) eventually(what string, holds func() bool) {
	s.Helper()
	for end, polls := time.Now().Add(patience), time.Tick(5*time.Millisecond); !holds(); <-polls {
		if time.Now().After(end) {
			s.Fatalf("waited in vain for %s", what)
		}
	}
}
