package bot_test

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/bot"
	"gomokubot/bot/discord"
	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
	"gomokubot/internal/clock"
	discordtest "gomokubot/internal/standin/discord"
	"gomokubot/storage"
)

// friends is the bot on a stand-in Discord, and a DM that it is not in.
type friends struct {
	*testing.T
	discord  *discordtest.Server
	ann, bob *discordtest.User
	dm       *discordtest.Channel
	pages    chat.Pages
	store    *storage.Store
	clock    *clock.Clock
	actions  int
	handled  atomic.Int32
}

func newFriends(t *testing.T) *friends {
	t.Helper()
	d := discordtest.New(t)
	f := &friends{T: t, discord: d, ann: d.NewUser("ann"), bob: d.NewUser("bob"), clock: new(clock.Clock)}
	d.AllowInstalls(true, true)
	f.ann.Install()
	f.dm = d.NewFriendsDM(f.ann, f.bob)
	logger := slog.New(slog.NewTextHandler(t.Output(), nil))
	platform, err := discord.Connect(t.Context(), discord.Options{Token: d.Token, APIURL: d.URL, Clock: f.clock, Logger: logger})
	f.must(err)
	f.store, err = storage.Open(filepath.Join(t.TempDir(), "test.db"))
	f.must(err)
	b := bot.New(bot.Options{
		Store: f.store, Levels: ai.Levels(), DefaultLevel: "easy", Clock: f.clock, Logger: logger,
		PageURL: "https://gomoku.example", Seed: 1, Observe: func(string, string, time.Duration) { f.handled.Add(1) },
	})
	b.Attach(discord.Name, platform)
	f.pages = b.Pages()
	var running sync.WaitGroup
	running.Go(func() { b.Run(t.Context()) })
	running.Go(func() { _ = platform.Serve(t.Context(), b) })
	t.Cleanup(func() {
		running.Wait()
		f.store.Close()
	})
	d.WaitConnected()
	return f
}

func (f *friends) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// pass lets time go by for the bot first, which then never takes a token for younger than it is.
func (f *friends) pass(d time.Duration) {
	f.clock.Jump(d)
	f.discord.Advance(d)
	f.awaitDeliveries()
}

// act does something on a player's page, and returns once the bot has shown it in the chat or given up.
func (f *friends) act(user *discordtest.User, game match.ID, action, point string) chat.Page {
	f.Helper()
	f.pass(3 * time.Second)
	viewer := chat.Viewer{Game: game, Platform: discord.Name, User: user.ID}
	page, err := f.pages.Page(f.Context(), viewer)
	f.must(err)
	f.actions++
	answer, err := f.pages.Act(f.Context(), viewer, chat.PageAction{ID: fmt.Sprint(f.actions), Action: action, Point: point, Position: page.Position})
	if f.must(err); answer.Refused {
		f.Fatalf("%s %s: %v", action, point, answer.Words)
	}
	f.awaitDeliveries()
	return page
}

func (f *friends) await(what string, done func() bool) {
	f.Helper()
	for ticks, end := time.Tick(time.Millisecond), time.Now().Add(30*time.Second); !done(); <-ticks {
		if time.Now().After(end) {
			f.Fatalf("waited in vain for %s", what)
		}
	}
}

// do returns once the bot has handled an interaction, and done all that is due.
func (f *friends) do(send func() *discordtest.Interaction) *discordtest.Interaction {
	f.Helper()
	before := f.handled.Load()
	i := send()
	i.WaitResponse()
	f.await("the request's end", func() bool { return f.handled.Load() > before })
	f.awaitDeliveries()
	return i
}

func (f *friends) awaitDeliveries() {
	f.Helper()
	const mostGames = 100
	f.await("the owed work", func() bool {
		owed := false
		f.must(f.store.View(func(tx storage.Tx) error {
			for id := range match.ID(mostGames) {
				for _, task := range []storage.Task{storage.Deliver, storage.Tidy, storage.Call, storage.Tick} {
					job, none := tx.Job(task, id)
					owed = owed || none == nil && (task == storage.Deliver || !job.Due.After(f.clock.Now()))
				}
			}
			return nil
		}))
		return !owed
	})
}

// latest returns the chat's last message, which must have the words.
func (f *friends) latest(words ...string) discordtest.Message {
	f.Helper()
	shown := f.dm.Messages()
	last := shown[len(shown)-1]
	for _, word := range words {
		if !strings.Contains(last.Text(), word) {
			f.Fatalf("want %q, got %v", word, shown)
		}
	}
	return last
}

func TestAFriendsDMFollowsThePageWhileATokenLasts(t *testing.T) {
	f := newFriends(t)
	f.bob.Press(f.ann.Run(f.dm, "/gomoku start color:black opponent:"+f.bob.ID).Wait(), "Accept").Wait()
	f.awaitDeliveries()
	page := f.act(f.ann, 1, chat.PageMove, "h8")
	if !strings.Contains(fmt.Sprint(page.Lines), "catches up") || page.Seats[0].Name != "ann" || page.Seats[1].Name != "bob" {
		t.Errorf("got %+v", page)
	}
	board := f.latest("played h8", "any button catches it up")

	f.pass(15 * time.Minute)
	f.act(f.bob, 1, chat.PageMove, "a1")
	f.latest("played h8")
	if got := f.ann.Press(board, "Open").WaitAnswers(2); !strings.HasPrefix(got[0].Buttons[0].URL, "https://gomoku.example/") || got[1].ID != board.ID {
		t.Errorf("got %v", got)
	}
	f.awaitDeliveries()
	f.latest("played a1")
	f.act(f.ann, 1, chat.PageMove, "i8")
	board = f.latest("played i8")

	// A rematch that begins out of the chat's reach has no message yet, so the old board brings it.
	f.pass(15 * time.Minute)
	f.act(f.bob, 1, string(match.Resign), "")
	f.act(f.bob, 1, "rematch", "")
	f.act(f.ann, 1, "rematch", "")
	f.bob.Press(board, "Type").WaitAnswers(3)
	f.awaitDeliveries()
	f.latest("Game 2", "Your move")
	if shown := f.dm.Messages(); len(shown) != 2 || !strings.Contains(shown[0].Text(), "resigned") {
		t.Errorf("got %v", shown)
	}

	// One that begins within reach follows the last board.
	f.act(f.bob, 2, string(match.Resign), "")
	f.act(f.bob, 2, "rematch", "")
	f.dm.WaitMessage("the challenge", func(m discordtest.Message) bool { return strings.Contains(m.Text(), "Game 3") })
}

// Two friends press whatever they see, after pauses of every length. The stand-in judges each call.
func TestFriendsWhoPressAnythingAreNeverStranded(t *testing.T) {
	f, random := newFriends(t), rand.New(rand.NewPCG(1, 2))
	pauses := []time.Duration{0, 0, 0, 0, 0, 0, time.Minute, time.Minute, 6 * time.Minute, 16 * time.Minute, 40 * time.Minute}
	current := func() (m match.Match) {
		_ = f.store.View(func(tx storage.Tx) (err error) {
			m, err = tx.Current(match.Place{Platform: discord.Name, Server: "dm-" + f.dm.ID, Channel: f.dm.ID}, f.ann.ID)
			return err
		})
		return m
	}
	mostMoves := 0
	for step := range 400 {
		if current().ID == 0 && random.IntN(3) == 0 || step == 0 {
			f.do(func() *discordtest.Interaction {
				return f.ann.Run(f.dm, "/gomoku start size:9 clock:1h opponent:"+f.bob.ID)
			})
		}
		f.pass(pauses[random.IntN(len(pauses))])
		user := []*discordtest.User{f.ann, f.bob}[random.IntN(2)]
		seen := slices.DeleteFunc(f.dm.History(), func(m discordtest.Message) bool {
			return m.Deleted || len(m.Buttons) == 0 || m.Ephemeral && !slices.ContainsFunc(f.dm.Whispers(user), func(w discordtest.Message) bool { return w.ID == m.ID })
		})
		if len(seen) == 0 {
			continue
		}
		on := seen[len(seen)-1-random.IntN(min(len(seen), 3))]
		buttons := on.Rows[len(on.Rows)-1]
		if random.IntN(2) == 0 {
			buttons = on.Buttons
		}
		button := buttons[random.IntN(len(buttons))]
		if button.URL != "" || button.Label == "Review" || button.Label == "Replay" {
			continue
		}
		i := f.do(func() *discordtest.Interaction { return user.PressButton(on, button) })
		if i.Response() == discordtest.OpenedModal {
			f.do(func() *discordtest.Interaction {
				return i.Submit(fmt.Sprintf("%c%d", 'a'+random.IntN(10), 1+random.IntN(9)))
			})
		}

		m := current()
		mostMoves = max(mostMoves, m.Game.Len())
		playable := fmt.Sprintf(":%d:%d", m.ID, m.Position)
		if m.ID != 0 && !slices.ContainsFunc(f.dm.Messages(), func(shown discordtest.Message) bool {
			return slices.ContainsFunc(shown.Buttons, func(b discordtest.Button) bool { return strings.HasSuffix(b.CustomID, playable) })
		}) {
			t.Fatalf("step %d: after %s's %q, no message has controls for game %d as it stands", step, user.Name, button.Label, m.ID)
		}
	}
	for _, m := range slices.Concat(f.dm.Messages(), f.dm.Whispers(f.bob)) {
		if strings.Contains(m.Content, "</") {
			t.Errorf("Bob is sent to a command: %v", m)
		}
	}
	if mostMoves < 4 {
		t.Errorf("no game had more than %d moves", mostMoves)
	}
}
