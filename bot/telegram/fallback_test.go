package telegram

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/bot"
	"gomokubot/internal/clock"
	telegramtest "gomokubot/internal/standin/telegram"
	"gomokubot/storage"
)

// served is the real bot, polling a stand-in.
type served struct {
	*testing.T
	telegram *telegramtest.Server
	clock    *clock.Clock
	logFile  string
	ann, bob *telegramtest.User
}

func serve(t *testing.T, ephemerals telegramtest.Ephemerals) *served {
	t.Helper()
	t.Parallel()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, folder := telegramtest.New(t), t.TempDir()
	s.SetEphemerals(ephemerals)
	s.EnableInline()
	w := &served{t, s, new(clock.Clock), filepath.Join(folder, "log"), s.NewUser("Ann"), s.NewUser("Bob")}
	log, err := os.Create(w.logFile)
	must(err)
	logger := slog.New(slog.NewTextHandler(log, nil))
	store, err := storage.Open(filepath.Join(folder, "test.db"))
	must(err)
	p, err := Connect(t.Context(), Options{Token: s.Token, APIURL: s.URL, Clock: w.clock, Logger: logger})
	must(err)
	core := bot.New(bot.Options{Store: store, Levels: ai.Levels(), DefaultLevel: "easy", Seed: 1, Clock: w.clock, Logger: logger})
	core.Attach(Name, p)

	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { core.Run(ctx) })
	running.Go(func() {
		if err := p.Serve(ctx, core); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(func() {
		cancel()
		running.Wait()
		store.Close()
		log.Close()
		if text := w.log(); strings.Contains(text, p.api.secret) || strings.Contains(text, "Ann") || strings.Contains(text, "not delivered") {
			t.Errorf("the log has a token, a name or a failure:\n%s", text)
		}
	})
	s.Wait("the menus", func() bool { return s.Commands("all_chat_administrators", "") != nil })
	return w
}

func (w *served) log() string {
	text, err := os.ReadFile(w.logFile)
	if err != nil {
		w.Error(err)
	}
	return string(text)
}

// wantLogged checks that the log has each line's start once, and no other fallback.
func (w *served) wantLogged(lines ...string) {
	w.Helper()
	for _, line := range lines {
		w.telegram.Wait(line, func() bool { return strings.Contains(w.log(), line) })
	}
	if log := w.log(); strings.Count(log, ", so ") != len(lines) {
		w.Errorf("want only %q, once each, in:\n%s", lines, log)
	}
}

func (w *served) pass(d time.Duration) {
	w.clock.Jump(d)
	w.telegram.Advance(d)
}

// ask sends a command once the flood limits allow it, and returns the answer.
func (w *served) ask(u *telegramtest.User, in *telegramtest.Chat, command, words string) telegramtest.Message {
	w.Helper()
	w.pass(chatRate.per)
	return in.SeenBy(u).WaitAfter(u.Say(in, command+"@"+w.telegram.Bot.Username), words)
}

func hasPad(m telegramtest.Message) bool { return len(m.Keyboard) > padSize }

const (
	padRefused     = `level=WARN msg="Telegram refused a pad, so`
	keyboardTooBig = "Bad Request: reply markup is too long"
)

func TestARefusedPadIsLoggedOnceAndPausedInThatChatForAnHour(t *testing.T) {
	w := serve(t, telegramtest.Delivered)
	for _, u := range []*telegramtest.User{w.ann, w.bob} { // Bob's chat is still asked after Ann's has refused
		refusal := w.telegram.Inject(telegramtest.Fault{Method: "sendPhoto", Chat: u.Private, Status: 400, Description: keyboardTooBig})
		if board := w.ask(u, u.Private, "/start", "Your move"); hasPad(board) || refusal.Hits() != 1 {
			t.Errorf("%s got %v", u.Name, board)
		}
	}
	w.pass(padPause - time.Minute)
	if board := w.ask(w.ann, w.ann.Private, "/board", "Your move"); hasPad(board) {
		t.Errorf("the pad was tried again within the hour: %v", board)
	}
	if board := w.ask(w.ann, w.telegram.NewSupergroup(), "/start", "Your move"); !hasPad(board) {
		t.Errorf("another chat lost its pad: %v", board)
	}
	w.pass(time.Minute)
	if board := w.ask(w.ann, w.ann.Private, "/board", "Your move"); !hasPad(board) {
		t.Errorf("the pad did not come back: %v", board)
	}
	w.wantLogged(padRefused)
}

func TestARefusedInlinePadIsPausedInThatChat(t *testing.T) {
	w := serve(t, telegramtest.Delivered)
	play := func(in *telegramtest.Chat) telegramtest.Message {
		w.pass(chatRate.per)
		offer := w.ann.Choose(in, w.ann.Query(in, "")[0])
		w.bob.Press(offer.Now(), "Play").Wait()
		return offer.Wait("Your move")
	}
	friends := w.telegram.NewFriendsChat()
	w.telegram.Inject(telegramtest.Fault{Method: "editMessageText", Status: 400, Description: keyboardTooBig})
	if first, second := play(friends), play(friends); hasPad(first) || hasPad(second) {
		t.Errorf("got %v, and then %v", first, second)
	}
	if elsewhere := play(w.telegram.NewFriendsChat()); !hasPad(elsewhere) {
		t.Errorf("another chat lost its pad: %v", elsewhere)
	}
	w.wantLogged(padRefused)
}

func TestRefusedEphemeralsAreLoggedOnceAndTriedAgain(t *testing.T) {
	w := serve(t, telegramtest.Refused)
	group := w.telegram.NewSupergroup()
	group.Promote(w.telegram.Bot) // so that it may answer a public command in private
	for range 2 {
		if help := w.ask(w.ann, group, "/help", "five in a row"); help.For != nil {
			t.Errorf("got %v", help)
		}
	}
	w.telegram.SetEphemerals(telegramtest.Delivered)
	if help := w.ask(w.ann, group, "/help", "five in a row"); help.For != w.ann {
		t.Errorf("a refusal made later answers public: %v", help)
	}
	w.wantLogged(`level=WARN msg="Telegram refused ephemeral commands, so`, `level=WARN msg="Telegram refused an ephemeral message, so`)
}

func TestAServerThatIgnoresEphemeralsIsLoggedOnce(t *testing.T) {
	w := serve(t, telegramtest.Ignored)
	group := w.telegram.NewSupergroup()
	group.Promote(w.telegram.Bot)
	w.ask(w.ann, group, "/help", "five in a row")
	w.ask(w.ann, group, "/games", "no games")
	w.wantLogged(`level=WARN msg="the Bot API server showed an ephemeral message to everyone, so`)
}

func TestAWhisperThatCannotBeEditedOrHiddenIsLoggedOnce(t *testing.T) {
	w := serve(t, telegramtest.Delivered)
	group := w.telegram.NewSupergroup()
	w.ask(w.ann, group, "/games", "no games")
	w.wantLogged()
	for range 2 {
		help := w.ask(w.ann, group, "/help", "five in a row")
		group.Freeze(help)
		w.ann.Press(help, "All commands").Wait()
		group.SeenBy(w.ann).WaitAfter(help, "/delete_my_data")
		w.ask(w.ann, group, "/stats", "The record") // a public command
	}
	w.wantLogged(`level=WARN msg="Telegram refused to edit an ephemeral message, so`, `level=INFO msg="a command was public or late, and the bot is no admin, so`)
}
