package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
	"gomokubot/internal/standin/discord/openapi"
)

const patience = 30 * time.Second

var testCommands = []chat.Command{
	{Name: "start", Group: chat.Group{Name: "gomoku", Description: "Play"}, Description: "Start a game", Options: []chat.Option{
		{Name: "opponent", Description: "Who", Kind: chat.UserOption},
		{Name: "size", Description: "Lines", Kind: chat.IntegerOption, Min: 9, Max: 20, Completes: true},
		{Name: "stones", Description: "Row", Kind: chat.IntegerOption, Choices: []chat.Choice{{Label: "Five", Value: "5"}}},
		{Name: "rule", Description: "Rule", Choices: []chat.Choice{{Label: "Renju", Value: "renju"}}},
	}},
	{Name: "move", Description: "Place a stone", Options: []chat.Option{
		{Name: "point", Description: "Where", Required: true, Completes: true, Choices: []chat.Choice{{Label: "The center", Value: "h8"}}},
	}},
	{Name: "help", Group: chat.Group{Name: "gomoku", Description: "Play"}, Description: "Learn", Options: []chat.Option{
		{Name: "file", Description: "A record", Kind: chat.FileOption},
	}},
	{Name: "undo", Description: "Take back"},
	{Name: "allow", Group: chat.Group{Name: "admin", Description: "Manage", Admin: true}, Description: "Allow", Options: []chat.Option{
		{Name: "channel", Description: "Where", Kind: chat.ChannelOption},
	}},
}

// turn is a request that the scripted Core has handed to the test, which answers it.
type turn struct {
	chat.Reply
	ctx     context.Context
	request chat.Request
	// online is what the Core had last been told when the request came.
	online bool
	// finish ends Handle: with a panic, if it is given a value.
	finish chan any
}

func (t turn) end() { close(t.finish) }

type scriptedCore struct {
	chat.Core // for the methods that Discord never calls
	notes     *sync.Map
	turns     chan turn
	complete  func(chat.Request, string) []chat.Choice
	over      <-chan struct{}
	online    atomic.Bool
	told      chan bool
	// greet stands for the Core's Greet.
	greet func(chat.Request) error
}

func (c *scriptedCore) Greet(_ context.Context, request chat.Request) error { return c.greet(request) }

func (c *scriptedCore) SetOnline(platform string, online bool) {
	if platform == Name {
		c.online.Store(online)
		c.told <- online
	}
}

func (c *scriptedCore) Note(_, key string) (string, error) {
	note, _ := c.notes.LoadOrStore(key, "")
	return note.(string), nil
}

func (c *scriptedCore) PutNote(_, key, note string) error {
	c.notes.Store(key, note)
	return nil
}

func (*scriptedCore) Commands(_, _ string) []chat.Command { return testCommands }

func (c *scriptedCore) Handle(ctx context.Context, request chat.Request, reply chat.Reply) {
	t := turn{reply, ctx, request, c.online.Load(), make(chan any, 1)}
	c.turns <- t
	select {
	case cause := <-t.finish:
		if cause != nil {
			panic(cause)
		}
	case <-c.over:
	}
}

func (c *scriptedCore) Complete(_ context.Context, request chat.Request, option string) []chat.Choice {
	return c.complete(request, option)
}

// logBook collects a log, and lets a test wait for a line.
type logBook struct {
	mu      sync.Mutex
	text    strings.Builder
	written chan struct{}
}

func (l *logBook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case l.written <- struct{}{}:
	default:
	}
	return l.text.Write(p)
}

func (l *logBook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// rig is a platform between a stand-in Discord and a scripted Core.
type rig struct {
	*Platform
	t       *testing.T
	discord *discordtest.Server
	alice   *discordtest.User
	channel *discordtest.Channel
	core    *scriptedCore
	logs    *logBook
	// settings and given may be changed before connect.
	settings timings
	given    Options

	stop   context.CancelFunc
	served chan error
}

// newRig makes the test parallel. It fails the test if a token gets logged.
func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	d := discordtest.New(t)
	openapi.Enforce(t, d)
	return rigOn(t, d)
}

// rigOn makes one more process of a stand-in's bot.
func rigOn(t *testing.T, d *discordtest.Server) *rig {
	r := &rig{
		t: t, discord: d, alice: d.NewUser("alice"), channel: d.NewTextChannel(),
		core:     &scriptedCore{notes: new(sync.Map), turns: make(chan turn, 64), told: make(chan bool, 64), over: t.Context().Done()},
		logs:     &logBook{written: make(chan struct{}, 1)},
		settings: defaultTimings,
	}
	r.settings.deferAfter = time.Hour
	r.settings.rest.RetryPause = time.Millisecond
	r.settings.rest.FirstBackoff = time.Millisecond
	r.settings.gateway.IdentifyGap = 20 * time.Millisecond
	t.Cleanup(func() {
		r.wantNoToken(r.logs.String())
		if t.Failed() {
			t.Log(r.logs)
		}
	})
	return r
}

// serving returns a rig that is connected to the gateway.
func serving(t *testing.T) *rig {
	t.Helper()
	return newRig(t).online()
}

// deferring returns a rig whose Core is always too slow.
func deferring(t *testing.T) *rig {
	t.Helper()
	r := newRig(t)
	r.settings.deferAfter = 0
	return r.online()
}

func (r *rig) options() Options {
	handler := slog.NewTextHandler(r.logs, &slog.HandlerOptions{Level: slog.LevelDebug})
	options := r.given
	options.Token, options.APIURL, options.Logger = r.discord.Token, r.discord.URL, slog.New(handler)
	return options
}

func (r *rig) connect() *rig {
	r.t.Helper()
	var err error
	r.Platform, err = connect(r.t.Context(), r.options(), r.settings)
	r.must(err)
	return r
}

func (r *rig) serve() {
	ctx, stop := context.WithCancel(r.t.Context())
	r.stop, r.served = stop, make(chan error, 1)
	go func() {
		r.served <- r.Serve(ctx, r.core)
		close(r.served)
	}()
	r.t.Cleanup(func() { r.must(receive(r.t, r.served)) })
}

func (r *rig) online() *rig {
	r.t.Helper()
	r.connect().serve()
	r.discord.WaitConnected()
	r.waitLog(`msg="connected to Discord"`)
	return r
}

// run sends a command, and waits for it to reach the Core.
func (r *rig) run(line string) (*discordtest.Interaction, turn) {
	r.t.Helper()
	return r.alice.Run(r.channel, line), receive(r.t, r.core.turns)
}

// press posts a board through the channel, and presses its button.
func (r *rig) press() (*discordtest.Interaction, turn) {
	r.t.Helper()
	r.post(board("old"))
	return r.alice.Press(r.last(), "Undo"), receive(r.t, r.core.turns)
}

func (r *rig) post(m chat.Message) string {
	r.t.Helper()
	id, err := r.Post(r.t.Context(), r.channel.ID, "", m)
	r.must(err)
	return id
}

// last returns the channel's newest public message.
func (r *rig) last() discordtest.Message {
	r.t.Helper()
	return r.channel.WaitMessage("a message", func(discordtest.Message) bool { return true })
}

// wantShown compares what is left in the channel, writing a whisper in parentheses.
func (r *rig) wantShown(want ...string) {
	r.t.Helper()
	var got []string
	for _, m := range r.channel.History() {
		switch {
		case m.Deleted:
		case m.Ephemeral:
			got = append(got, "("+m.Text()+")")
		default:
			got = append(got, m.Text())
		}
	}
	equal(r.t, "messages", got, want)
}

func (r *rig) wantRequests(route discordtest.Route, want int) {
	r.t.Helper()
	equal(r.t, "requests to "+string(route), r.discord.Requests(route), want)
}

func (r *rig) wantNoToken(text string) {
	r.t.Helper()
	if strings.Contains(text, r.discord.Token) || strings.Contains(text, "interaction-token") {
		r.t.Errorf("a token leaked: %s", text)
	}
}

func (r *rig) waitLog(text string) {
	r.t.Helper()
	for !strings.Contains(r.logs.String(), text) {
		receive(r.t, r.logs.written)
	}
}

// shutDown stops Serve, which waits for every reply to be tidied up.
func (r *rig) shutDown() {
	r.t.Helper()
	r.stop()
	r.must(receive(r.t, r.served))
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func receive[T any](t *testing.T, from <-chan T) T {
	t.Helper()
	select {
	case v := <-from:
		return v
	case <-time.After(patience):
		t.Fatal("waited in vain")
		panic("unreachable")
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got error %v, want %v", got, want)
	}
}

func words(text string) chat.Message { return chat.Message{Text: chat.Text{{Value: text}}} }

func board(text string) chat.Message {
	m := words(text)
	m.File = &chat.Attachment{Name: "board.png", Data: []byte("PNG of " + text), Alt: "Alt of " + text}
	m.Menus = []chat.Menu{{Label: "Play", Data: "play", Choices: []chat.Choice{{Label: "H8", Value: "h8"}}}}
	m.Buttons = []chat.Button{{Label: "Undo", Data: "undo"}}
	return m
}

// padded is a board with all the components that Discord allows.
func padded(text string) chat.Message {
	m := board(text)
	for row := 10; row > 5; row-- {
		var keys []chat.Button
		for _, column := range "fghij" {
			name := fmt.Sprintf("%c%d", column, row)
			keys = append(keys, chat.Button{Label: name, Data: "tap " + name})
		}
		m.Pad = append(m.Pad, keys)
	}
	for _, label := range []string{"Map", "Hint", "Set up", "More"} {
		m.Buttons = append(m.Buttons, chat.Button{Label: label, Data: label})
	}
	return m
}

func pinging(u *discordtest.User) chat.Message {
	m := board("")
	m.Text, m.Ping = chat.Text{{Format: chat.Mention, Value: u.ID}}, u.ID
	return m
}
