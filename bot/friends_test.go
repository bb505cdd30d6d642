package bot_test

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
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
	b := bot.New(bot.Options{Store: f.store, Levels: ai.Levels(), DefaultLevel: "easy", Clock: f.clock, Logger: logger})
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

func (f *friends) awaitDeliveries() {
	f.Helper()
	ctx, cancel := context.WithTimeout(f.Context(), 30*time.Second)
	defer cancel()
	for ticks, owed := time.Tick(5*time.Millisecond), true; owed; <-ticks {
		f.must(ctx.Err())
		f.must(f.store.View(func(tx storage.Tx) error {
			owed = false
			for _, id := range []match.ID{1, 2} {
				for _, task := range []storage.Task{storage.Deliver, storage.Tidy} {
					job, none := tx.Job(task, id)
					owed = owed || none == nil && (task == storage.Deliver || !job.Due.After(f.clock.Now()))
				}
			}
			return nil
		}))
	}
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
	if got := f.ann.Press(board, "More").WaitAnswers(2); got[1].ID != board.ID {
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
