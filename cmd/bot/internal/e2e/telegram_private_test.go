package e2e

import (
	"slices"
	"testing"
	"time"

	telegramtest "gomokubot/internal/standin/telegram"
)

func TestTelegramAnswersOneMemberAlone(t *testing.T) {
	w := onTelegram(t)
	hers := w.group.SeenBy(w.ann)
	board := w.duel(w.group, "", "h8 i9")
	w.ask(w.ann, w.group, "/move h8", "h8 is taken")
	w.carries(w.ask(w.ann, w.group, "/export sgf", "as SGF"), "document")
	w.ask(w.ann, w.group, "/preferences confirm on", "confirm: on")

	w.tap(w.ann, board, "h9")
	preview := hers.Wait("Play h9?")
	w.tap(w.ann, preview, "g7")
	if moved := hers.Wait("Play g7?"); moved.ID != preview.ID {
		t.Errorf("the preview was not edited in place: %v", moved)
	}
	w.kill()
	w.start()
	w.tap(w.ann, hers.Wait("Play g7?"), "Play g7")
	hers.Wait("Played.")

	w.tap(w.ann, w.group.Wait("played g7"), "More")
	w.tap(w.ann, hers.Wait(), "Resign")
	hers.Wait("Resign your game")
	w.only(w.group.SeenBy(w.bob), "played g7")
}

func TestTelegramPlaysAReplyToAnEphemeralPuzzleThere(t *testing.T) {
	w := onTelegram(t)
	hers := w.group.SeenBy(w.eve)
	board := w.ask(w.eve, w.group, "/start 19", "Your move")
	puzzle := w.ask(w.eve, w.group, "/puzzle easy", "Force a win")
	w.tap(w.eve, board, "j10") // which makes the game the last thing that she played in
	w.group.Wait("Move 2")
	w.breathe()
	hers.WaitAfter(w.eve.Reply(puzzle, "s19"), "off the board") // the puzzle's, which is the smaller
	w.only(w.group, "Move 2")
}

func TestOnlyAnAdminBotAnswersAPublicCommandPrivately(t *testing.T) {
	w := onTelegram(t)
	if answer := w.ask(w.ann, w.group, "/stats", "The record"); answer.For != nil || answer.ReplyTo == 0 {
		t.Errorf("want a public reply, got %v", answer)
	}
	w.group.Promote(w.telegram.Bot)
	w.pass(time.Minute)
	if answer := w.ask(w.ann, w.group, "/stats", "The record"); answer.For != w.ann {
		t.Errorf("everyone sees %v", answer)
	}
}

func TestTelegramSaysWhomALateAnswerIsFor(t *testing.T) {
	w := onTelegram(t)
	w.kill()
	w.ann.Say(w.group, "/games")
	w.pass(time.Minute)
	w.start()
	w.group.Wait("👤 Ann", "no games")
}

func TestTelegramSendsAWhisperAnewIfItCannotBeEdited(t *testing.T) {
	w := onTelegram(t)
	help := w.ask(w.ann, w.group, "/help", "five in a row")
	w.group.Freeze(help)
	w.tap(w.ann, help, "All commands")
	if page := w.only(w.group.SeenBy(w.ann), "/delete_my_data"); page.For != w.ann {
		t.Errorf("everyone sees %v", page)
	}
}

func TestTelegramStopsAskingAnOldServerForEphemeralMessages(t *testing.T) {
	w := withEphemerals(t, telegramtest.Ignored)
	board := w.duel(w.group, "", "")
	w.only(w.group, "Your move")
	deleted := w.telegram.Calls("deleteMessage")
	for _, user := range []*telegramtest.User{w.ann, w.bob} {
		w.tap(user, board, "More")
		w.alerted(w.eve.Press(w.group.Wait("👤 "+user.Name), "Resign"), "for someone else")
	}
	if n := w.telegram.Calls("deleteMessage") - deleted; n != 1 || len(w.group.Messages()) != 3 {
		t.Errorf("%d messages were deleted, and these are left: %v", n, w.group.Messages())
	}
}

func TestTelegramKeepsAPrivateGameOutOfTheGroup(t *testing.T) {
	for name, ephemerals := range map[string]telegramtest.Ephemerals{
		"delivered": telegramtest.Delivered, "refused": telegramtest.Refused, "ignored": telegramtest.Ignored,
	} {
		t.Run(name, func(t *testing.T) {
			w := withEphemerals(t, ephemerals)
			pointer := w.ask(w.ann, w.group, "/start private renju", "private chat")
			board := w.ann.Private.WaitAfter(w.ann.Follow(pointer, "Open the game"), "Renju", "Your move")
			w.only(w.ann.Private, "Renju", "Your move")
			w.tap(w.ann, board, "h8")
			w.ann.Private.Wait("answered h8")
			w.ann.Private.WaitAfter(w.ann.Follow(w.ask(w.ann, w.group, "/board", "private chat"), "Open the game"), "answered h8")
			w.ask(w.ann, w.group, "/hint")
			w.ask(w.ann, w.group, "/export")
			if shown := w.group.SeenBy(w.ann).Messages(); slices.ContainsFunc(shown, func(m telegramtest.Message) bool { return m.File != nil || m.Says("h8") }) {
				t.Errorf("the group has %v", shown)
			}
		})
	}
}

func TestALinkCannotActInAGame(t *testing.T) {
	w := onTelegram(t)
	private := w.ann.Private
	w.ask(w.ann, private, "/start", "Your move")
	w.ask(w.ann, private, "/move h8", "Move 2")
	w.ask(w.ann, private, "/start undo", "do not understand")
	w.ask(w.ann, private, "/start hint", "do not understand")
	w.ask(w.ann, private, "/start board", "Move 2")
}
