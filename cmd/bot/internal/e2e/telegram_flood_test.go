package e2e

import (
	"slices"
	"strings"
	"testing"

	telegramtest "gomokubot/internal/standin/telegram"
)

// stall has a member send a request that cannot end until the fault is released.
func (w *tgWorld) stall(user *telegramtest.User, c *telegramtest.Chat) *telegramtest.Injection {
	w.Helper()
	slow := w.telegram.Inject(telegramtest.Fault{Method: "getFile", Hold: true, Times: telegramtest.Always})
	user.SendDocument(c, "game.txt", []byte("h8 i9"), w.addressed("/replay"))
	slow.Wait()
	return slow
}

func saying(shown []telegramtest.Message, words string) int {
	return len(slices.DeleteFunc(shown, func(m telegramtest.Message) bool { return !m.Says(words) }))
}

// The request would end by itself after 10 seconds, and be answered then.
func TestTelegramServesOthersWhileOneRequestIsSlow(t *testing.T) {
	w := onTelegram(t)
	slow := w.stall(w.eve, w.group)
	w.ask(w.bob, w.bob.Private, "/start", "Your move")
	w.ask(w.ann, w.group, "/start", "Your move")
	slow.Release()
	if answer := w.group.Wait("Replay"); answer.File == nil {
		t.Errorf("got %v", answer)
	}
}

func TestTelegramServesOthersBehindAFlood(t *testing.T) {
	w := onTelegram(t)
	w.stall(w.eve, w.group)
	for range 120 { // more than a poll holds
		w.eve.SendDocument(w.group, "game.txt", []byte("h8 i9"), w.addressed("/replay"))
	}
	w.bob.Say(w.bob.Private, "/start")
	w.ann.Say(w.group, w.addressed("/start"))
	w.bob.Private.Wait("Your move")
	w.group.Wait("Your move, Ann")
	w.group.Wait("too busy")
}

func TestTelegramKeepsRoomInAGroupForTheNeighbours(t *testing.T) {
	w := onTelegram(t)
	w.ask(w.eve, w.group, "/start", "Your move, Eve")
	for range 10 { // as much as Telegram lets into a group in a minute, and more
		w.breathe()
		for range 3 {
			w.eve.Say(w.group, w.addressed("/board"))
		}
		w.telegram.WaitConfirmed()
	}
	sent := w.telegram.Calls("sendPhoto")
	w.ask(w.ann, w.group, "/start", "Your move, Ann")
	if sent > 12 {
		t.Errorf("one member was sent %d boards within a minute", sent)
	}
}

func TestTelegramDoesNothingTwiceAfterACrash(t *testing.T) {
	w := onTelegram(t)
	board := w.ask(w.eve, w.eve.Private, "/start", "Your move")
	slow := w.stall(w.eve, w.group) // which keeps all that follows from being confirmed
	w.ask(w.bob, w.bob.Private, "/games", "no games")
	for range 9 {
		w.eve.Say(w.group, w.addressed("/games"))
	}
	if answer := w.eve.Press(board, "h8").Wait(); !strings.Contains(answer.Text, "too busy") {
		t.Fatalf("got %+v", answer)
	}
	w.kill()
	slow.Release()
	w.breathe()
	w.start()
	w.group.Wait("Replay")
	w.telegram.WaitConfirmed()
	w.ask(w.bob, w.bob.Private, "/help", "five in a row")
	if n := saying(w.bob.Private.Messages(), "no games"); n != 1 {
		t.Errorf("Bob was answered %d times", n)
	}
	if board = w.ask(w.eve, w.eve.Private, "/board", "Game 1"); board.Says("played") {
		t.Errorf("the refused move was played: %v", board)
	}
}
