// Package featuretest runs the whole bot in process, on a real file and a simulated clock, for the features' tests.
package featuretest

import (
	"cmp"
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/ai"
	"gomokubot/bot"
	"gomokubot/bot/internal/chat"
	"gomokubot/internal/clock"
	"gomokubot/storage"
)

// Platform is the name of the one that the World is.
const Platform = "test"

// mostNodes ends the searches of an opening, which are deep at every level.
const mostNodes = 3000

// World is a bot and its platform.
type World struct {
	*testing.T
	*Chat
	Bot   *bot.Bot
	Store *storage.Store
	Clock *clock.Clock
	// Ann and Bob are in one channel of one server.
	Ann, Bob Member
	events   int
	options  bot.Options
	stop     func()
}

// Run calls test with a new World. No time passes in it while the engine thinks, so its levels are bounded by depth and nodes.
// Each of hosts changes the bot's options, as a host would.
func Run(t *testing.T, test func(*World), hosts ...func(*bot.Options)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		store, err := storage.Open(filepath.Join(t.TempDir(), "test.db"))
		if err != nil {
			t.Fatal(err)
		}
		defer store.Close()
		w := &World{T: t, Chat: &Chat{}, Store: store, Clock: new(clock.Clock)}
		levels := map[string]ai.Level{}
		for _, name := range []string{"easy", "medium", "adaptive"} {
			level := ai.Levels()[name]
			level.Nodes = mostNodes
			levels[name] = level
		}
		options := bot.Options{
			Store: store, Levels: levels, DefaultLevel: "medium", Seed: 1, Clock: w.Clock, Logger: slog.New(slog.NewTextHandler(t.Output(), nil)),
		}
		for _, host := range hosts {
			host(&options)
		}
		w.options = options
		w.Ann, w.Bob = w.Member("ann"), w.Member("bob")
		w.start()
		w.Bot.SetOnline(Platform, true)
		defer func() { w.stop() }()
		test(w)
	})
}

func (w *World) start() {
	w.Bot = bot.New(w.options)
	w.Bot.Attach(Platform, w.Chat)
	ctx, cancel := context.WithCancel(w.Context())
	var running sync.WaitGroup
	started := w.Bot
	running.Go(func() { started.Run(ctx) })
	w.stop = func() {
		cancel()
		running.Wait()
	}
}

// Restart puts a new bot on the same file, some time after the old one has gone without a word. It is not yet online.
func (w *World) Restart(down time.Duration) {
	synctest.Wait()
	w.Pass(0) // a pulse, from which the outage counts
	w.stop()
	w.Clock.Jump(down)
	w.ForgetWhispers()
	w.start()
	synctest.Wait()
}

// SetOnline connects or disconnects the platform, and waits for what that brings about.
func (w *World) SetOnline(online bool) {
	w.Bot.SetOnline(Platform, online)
	synctest.Wait()
}

// Pass moves the bot's clock ahead at once, and waits for what that brings about.
func (w *World) Pass(d time.Duration) {
	w.Clock.Jump(d)
	synctest.Wait()
}

// Member makes requests. Change a copy's Request to make them elsewhere, or as an admin.
type Member struct {
	chat.Request
	world *World
}

// Member returns a user in Ann's and Bob's channel.
func (w *World) Member(name string) Member {
	can := chat.Capabilities{SeatPeople: true, Attach: true, OpenThreads: true, PostUnasked: true, Whisper: true, Ping: true}
	return Member{chat.Request{Platform: Platform, Server: "server", Channel: "channel", User: name, Can: can}, w}
}

// Say sends a command, as in "start size:9 color:white", and returns its answers.
func (m Member) Say(line string) Answers {
	words := strings.Fields(line)
	m.Command, m.Options = words[0], map[string]string{}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, ":")
		m.Options[name] = value
	}
	return m.send(Shown{})
}

// SayWith sends a command with one option, whose value may have spaces in it.
func (m Member) SayWith(command, option, value string) Answers {
	m.Command, m.Options = command, map[string]string{option: value}
	return m.send(Shown{})
}

// Press uses the button with a label, or else picks the choice with that value from the first menu that has it.
func (m Member) Press(on Shown, label string) Answers {
	m.world.Helper()
	buttons := append(slices.Concat(on.Pad...), on.Buttons...)
	if i := slices.IndexFunc(buttons, func(b chat.Button) bool { return b.Label == label }); i >= 0 {
		m.Control = buttons[i].Data
	}
	for _, menu := range on.Menus {
		if m.Control == "" && slices.ContainsFunc(menu.Choices, func(c chat.Choice) bool { return c.Value == label }) {
			m.Control, m.Choice = menu.Data, label
		}
	}
	if m.Control == "" {
		m.world.Fatalf("there is no %q on: %v", label, on)
	}
	return m.send(on)
}

// Use sends a control's data, with a choice if it is a menu's.
func (m Member) Use(on Shown, data, choice string) Answers {
	m.Control, m.Choice = data, choice
	return m.send(on)
}

// send returns when the bot has nothing left to do but wait.
func (m Member) send(pressed Shown) Answers {
	w := m.world
	w.events++
	m.ID, m.Message = cmp.Or(m.ID, strconv.Itoa(w.events)), pressed.ID
	answer := &reply{chat: w.Chat, channel: m.Channel, pressed: pressed}
	w.Bot.Handle(w.Context(), m.Request, answer)
	synctest.Wait()
	return Answers{answer.shown, w.T}
}

// Answers is what a request was answered with, in order.
type Answers struct {
	All []Shown
	t   *testing.T
}

// Public returns the first answer for everyone that has all the words, and fails the test if there is none.
func (a Answers) Public(words ...string) Shown {
	a.t.Helper()
	return a.find(false, words)
}

// Private is Public for whispers.
func (a Answers) Private(words ...string) Shown {
	a.t.Helper()
	return a.find(true, words)
}

func (a Answers) find(private bool, words []string) Shown {
	a.t.Helper()
	i := slices.IndexFunc(a.All, func(s Shown) bool { return s.Private == private && s.Says(words...) })
	if i < 0 {
		a.t.Fatalf("want %q (private: %v), got %v", words, private, a.All)
	}
	return a.All[i]
}

// Duel starts a game with Ann as black against Bob, plays the moves, and returns the board.
func (w *World) Duel(options, moves string) Shown {
	w.Helper()
	board := w.Bob.Press(w.Ann.Say("start opponent:bob color:black "+options).Public("challenges"), "Accept").Public()
	for i, point := range strings.Fields(moves) {
		board = []Member{w.Ann, w.Bob}[i%2].Say("move point:" + point).Public("played " + point)
	}
	return board
}
