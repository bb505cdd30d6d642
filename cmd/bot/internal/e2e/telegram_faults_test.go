package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	telegramtest "gomokubot/internal/standin/telegram"
)

func TestTelegramConfirmsAnUpdateOnlyOnceItIsStored(t *testing.T) {
	w := onTelegram(t)
	board := w.ask(w.eve, w.group, "/start", "Your move")
	beforeCommit := w.telegram.Inject(telegramtest.Fault{Method: "getChatMember", Hold: true, Times: telegramtest.Always})
	w.group.Promote(w.eve)
	w.eve.Say(w.group, w.addressed("/settings renju"))
	w.eve.Reply(board, "h8")
	beforeCommit.Wait()

	// Another chat goes on meanwhile, and what it did is not done twice.
	w.ask(w.bob, w.bob.Private, "/start", "Your move")
	w.ask(w.bob, w.bob.Private, "/move h8", "Move 2")
	if n := w.telegram.Unconfirmed(); n != 4 || len(w.group.Messages()) != 1 {
		t.Errorf("%d updates are unconfirmed, want 4; the group has %v", n, w.group.Messages())
	}
	w.kill()
	beforeCommit.Release()
	w.start()
	w.group.SeenBy(w.eve).Wait("rule: renju")
	w.group.Wait("Move 2", "answered h8")
	w.telegram.WaitConfirmed()
	if shown := w.bob.Private.Messages(); slices.ContainsFunc(shown, func(m telegramtest.Message) bool { return m.File == nil }) {
		t.Errorf("a repeat was answered: %v", shown)
	}
}

func TestTelegramOwesABoardAcrossACrash(t *testing.T) {
	w := onTelegram(t)
	board := w.duel(w.group, "", "")
	afterCommit := w.telegram.Inject(telegramtest.Fault{Method: "sendPhoto", Hold: true, Cut: true})
	w.ann.Reply(board, "h8")
	afterCommit.Wait()
	w.telegram.WaitConfirmed()
	w.kill()
	w.pass(time.Minute)
	w.start()
	w.group.Wait("Move 1")
	w.called(w.bob)
}

func TestTelegramFinishesItsTurnsAtAShutdown(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows has no SIGTERM")
	}
	w := onTelegram(t)
	slow := w.telegram.Inject(telegramtest.Fault{Method: "sendPhoto", Hold: true})
	w.ann.Say(w.ann.Private, "/start")
	slow.Wait()
	err := w.process.Process.Signal(syscall.SIGTERM)
	slow.Release()
	if err = errors.Join(err, w.process.Wait()); err != nil || w.telegram.Unconfirmed() != 0 || len(w.ann.Private.Messages()) != 1 {
		t.Errorf("%v, with %d unconfirmed and %v", err, w.telegram.Unconfirmed(), w.ann.Private.Messages())
	}
}

func TestTelegramFailuresDoNotLoseTheBoard(t *testing.T) {
	w := onTelegram(t)
	w.ask(w.ann, w.group, "/start", "Your move")
	for i, fault := range []telegramtest.Fault{
		{Method: "sendPhoto", Cut: true},
		{Method: "sendPhoto", Status: http.StatusBadGateway, Description: "Bad Gateway at /bot" + w.telegram.Token},
		{Method: "editMessageMedia", Status: http.StatusBadRequest, Description: "Bad Request: message to edit not found"},
	} {
		w.telegram.Inject(fault)
		w.ask(w.ann, w.group, fmt.Sprintf("/move a%d", 1+7*i), fmt.Sprint("Move ", 2+2*i))
	}
	removed := w.group.Wait("Move 6")
	w.group.Remove(removed)
	w.tap(w.ann, removed, "Undo")
	w.group.WaitAfter(removed, "took back")
	w.group.ForbidPhotos()
	if board := w.ask(w.ann, w.group, "/board", "Move 4"); board.File != nil || !strings.Contains(board.HTML, "<pre>") {
		t.Errorf("want a text board, got %v", board)
	}
	w.group.Kick(w.eve)
	w.ask(w.ann, w.ann.Private, "/start", "Your move")
}

func TestTelegramKeepsToTheFloodLimits(t *testing.T) {
	w := onTelegram(t)
	board := w.duel(w.group, "", "")
	limit := w.telegram.Inject(telegramtest.Fault{Method: "editMessageMedia", Chat: w.group, RetryAfter: 40})
	w.breathe()
	if answer := w.ann.Press(board, "h8").Wait(); !strings.Contains(answer.Text, "slow down") || limit.Hits() != 1 {
		t.Errorf("got %+v", answer)
	}
	w.ask(w.eve, w.eve.Private, "/start", "Your move")
	if last := w.group.Wait(); last.Says("Move 1") {
		t.Errorf("%v did not wait", last)
	}
	w.pass(2 * time.Minute)
	board = w.group.Wait("Move 1")

	// More than a poll holds, and far more than a group may be sent. The stand-in fails the test on a flood.
	for range 120 {
		w.eve.Reply(board, "h9")
	}
	w.telegram.WaitConfirmed()
	for range 110 { // at one a second, these would keep everyone else waiting
		w.eve.Say(w.eve.Private, "/board")
	}
	w.ann.Say(w.ann.Private, "/start")
	w.ann.Private.Wait("Your move")
}

func TestEitherPlatformRunsWhileTheOtherIsDown(t *testing.T) {
	t.Run("Discord", func(t *testing.T) {
		w := newTgWorld(t)
		w.discordToken = w.discord.Token
		down := w.discord.Inject(discordtest.Fault{Route: discordtest.GetApplication, Hold: true})
		w.start()
		w.ask(w.ann, w.group, "/start", "Game 1")
		w.ask(w.ann, w.group, "/move h8", "Move 2")
		down.Release()
		w.discord.WaitConnected()
		w.public(w.world.ann.Run(w.channel, "/gomoku start"), "Game 2")
	})
	t.Run("Telegram", func(t *testing.T) {
		w := newTgWorld(t)
		w.discordToken = w.discord.Token
		outage := telegramtest.Fault{Cut: true, Times: telegramtest.Always}
		down := w.telegram.Inject(outage)
		w.start()
		w.discord.WaitConnected()
		w.public(w.world.ann.Run(w.channel, "/gomoku start"), "Game 1")
		down.Release()
		w.duel(w.group, "1m", "h8 i9")
		w.telegram.WaitConfirmed()

		down = w.telegram.Inject(telegramtest.Fault{Method: "getUpdates", Cut: true, Times: telegramtest.Always})
		w.telegram.Wait("the bot to try again", func() bool { return down.Hits() > 1 })
		w.pass(time.Hour) // which Ann's clock does not count
		w.public(w.world.ann.Run(w.channel, "/move point:h8"))
		w.world.only(w.channel, "Move 2")
		w.called(w.ann) // which replaces her board
		w.ann.Reply(w.group.Wait(), "g7")
		down.Release()
		w.group.Wait("played g7", "Your move, Bob")
	})
}

func TestAMissingOrWrongTelegramTokenEndsWithOneMessage(t *testing.T) {
	w := newTgWorld(t)
	for _, token := range []string{" ", "not the token", "1:not-the-token"} {
		out, err := w.command(token).CombinedOutput()
		if message := string(out); exitStatus(err) != 1 || strings.Contains(message, "level=") || !strings.Contains(message, "BotFather") || strings.Contains(message, "the-token") {
			t.Errorf("with the token %q: %v, %s", token, err, out)
		}
		if _, err := os.Stat(filepath.Join(w.folder, "gomoku.db")); err == nil {
			t.Errorf("the token %q left a database behind", token)
		}
	}

	// A revoked token ends the bot only when no other platform is left.
	w.discordToken = w.discord.Token
	w.start()
	w.ask(w.ann, w.group, "/help")
	w.telegram.Inject(telegramtest.Fault{Method: "getUpdates", Status: http.StatusUnauthorized}).Wait()
	w.discord.WaitConnected()
	w.world.duel(w.channel, "", "h8")
	w.discord.CloseGateway(4004)
	if err := w.process.Wait(); exitStatus(err) != 1 || !strings.Contains(w.log.text(), "the Telegram token is wrong") {
		t.Errorf("a revoked token ended the bot with %v", err)
	}
	w.log.Reset() // of the error that is expected
}
