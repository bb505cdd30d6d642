package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	telegramtest "gomokubot/internal/standin/telegram"
)

func TestTelegramPlaysTheAIByTypingAndTapping(t *testing.T) {
	w := newTgWorld(t)
	w.telegram.SetWebhook()
	w.start()
	private := w.ann.Private
	w.ann.Say(private, "/start")
	w.carries(private.Wait("Your move, Ann", "Tap a point"), "photo")
	w.ann.Say(private, " H8")
	board := w.only(private, "Move 2", "Your move")

	w.tap(w.ann, board, "Map")
	w.tap(w.ann, private.Wait(), "i9–o15")
	w.tap(w.ann, private.Wait(), "o15")
	if now := w.only(private, "Move 4", "answered o15"); now.ID != board.ID {
		t.Error("the board was not edited in place")
	}
	w.alerted(w.ann.Press(board, "Undo"), "out of date")
	w.tap(w.ann, private.Wait(), "Undo")
	private.Wait("took back", "Move 2")

	for line, answer := range map[string]string{"z99": "off the board", "hello": "I read only commands", "/hello": "do not know", "/move": "missing", "/start <b>": "do not understand <b>"} {
		w.breathe()
		private.WaitAfter(w.ann.Say(private, line), answer)
	}
	w.ask(w.ann, private, "/offer_draw", "plays every game to the end")
	w.tap(w.ann, w.ask(w.ann, private, "/resign", "Resign your game"), "Resign")
	private.Wait("You resigned.")
	private.Wait("Ann resigned")
	w.tap(w.ann, w.ask(w.ann, private, "/delete_my_data", "Delete everything"), "Delete my data")
	private.Wait("Your data is deleted")
}

func TestTelegramListsCommandsByScope(t *testing.T) {
	w := onTelegram(t)
	has := func(scope, name string) bool {
		return slices.ContainsFunc(w.telegram.Commands(scope, ""), func(c telegramtest.Command) bool { return c.Command == name })
	}
	if !has("default", "offer_draw") || has("default", "abort") || !has("all_chat_administrators", "abort") || !has("all_chat_administrators", "move") {
		t.Errorf("got %v", w.telegram.Commands("default", ""))
	}
	for _, name := range []string{"live", "tournament_set_result"} {
		if has("default", name) || !has("all_group_chats", name) || !has("all_chat_administrators", name) {
			t.Errorf("%s is not for groups alone: %v", name, w.telegram.Commands("all_group_chats", ""))
		}
	}
	w.tap(w.ann, w.ask(w.ann, w.group, "/help", "five in a row"), "All commands")
	w.group.SeenBy(w.ann).Wait("/delete_my_data: ")
}

func TestTelegramMembersPlayAWholeGame(t *testing.T) {
	w := onTelegram(t)
	w.bob.Name = "Bob <b>&\u202e @all"
	board := w.duel(w.group, "", "h8 a1 i8 a2 j8 a3 k8")
	if !board.Says("Bob <b>& @\u2060all") || !strings.Contains(board.HTML, "<tg-time unix=") {
		t.Errorf("got %s", board.HTML)
	}
	w.alerted(w.eve.Press(board, "More"), "someone else's game")
	w.alerted(w.ann.Press(board, "Map"), "not your turn")
	w.alerted(w.eve.PressData(board, "0||p:help:0:0:coach"), "out of date")
	w.tap(w.bob, board, "e9")
	if next := w.only(w.group, "played e9"); next.ID != board.ID || next.Pinged != nil {
		t.Errorf("the board was not quietly edited: %v", next)
	}
	w.called(w.ann)
	w.ask(w.ann, w.group, "/move l8", "Ann wins")
	end := w.only(w.group, "Ann wins")

	w.kill() // and with it the names
	w.start()
	w.ask(w.eve, w.group, "/leaderboard", "Ann", "Bob")
	w.carries(w.group.WaitAfter(w.eve.Reply(w.ann.Say(w.group, "gg"), "/stats"), "The record of Ann", "no rated game against Ann"), "photo")
	w.tap(w.ann, end, "Rematch")
	w.pinged(w.group.Wait("wants a rematch"), w.bob)
}

func TestTelegramIgnoresOtherPeoplesTalk(t *testing.T) {
	w := onTelegram(t)
	w.group.Promote(w.telegram.Bot)
	board := w.ask(w.ann, w.group, "/start", "Your move")
	w.ann.Say(w.group, "h8")
	w.ann.Reply(w.bob.Say(w.group, "/weather"), "h8")
	w.ann.Reply(board, "nice board")
	w.ann.Say(w.group, "/move@OtherBot h8")
	w.group.WaitAfter(w.ann.SayAnonymously(w.group, "/move h8"), "your own account")
	if shown := w.group.Messages(); len(shown) != 2 || shown[0].ID != board.ID {
		t.Errorf("got %v", shown)
	}
	w.ask(w.ann, w.group, "/weather", "do not know")
	other := w.telegram.NewBot("Other", "OtherBot").Say(w.group, "Beep")
	w.group.SeenBy(w.bob).WaitAfter(w.bob.Reply(other, "/start"), "Other bots cannot play")
}

func TestTelegramChallengesByMention(t *testing.T) {
	w := onTelegram(t)
	w.bob.Name, w.eve.Username = "🙂 Bob White", "Eve_1"
	challenge := w.group.WaitAfter(w.ann.Mention(w.group, w.addressed("/start renju 🙂 Bob White 9"), w.bob), "challenges", "Renju, 9×9")
	w.pinged(challenge, w.bob)
	w.tap(w.ann, challenge, "Withdraw")
	w.ask(w.eve, w.group, "/games", "no games")
	w.pinged(w.ask(w.ann, w.group, "/start @eve_1", "challenges"), w.eve)
}

func TestTelegramWhispersAsPrivatelyAsItCanWithoutEphemeralMessages(t *testing.T) {
	w := withEphemerals(t, telegramtest.Refused)
	board := w.duel(w.group, "", "h8 i9")
	if export := w.ask(w.ann, w.group, "/export", "h8 i9"); export.ReplyTo == 0 {
		t.Error("the answer does not quote the question")
	}
	w.ask(w.ann, w.ann.Private, "/help")
	w.ask(w.ann, w.group, "/export sgf", "in our private chat")
	w.carries(w.ann.Private.Wait("as SGF"), "document")

	w.ask(w.ann, w.group, "/preferences confirm on", "confirm: on")
	w.tap(w.ann, board, "h9")
	preview := w.group.Wait("Ann", "Play h9?")
	w.alerted(w.bob.Press(preview, "Cancel"), "for someone else")
	w.tap(w.ann, preview, "Play h9")
	w.group.Wait("Played.")
	w.group.Wait("played h9")

	w.tap(w.eve, w.ask(w.eve, w.group, "/puzzle", "puzzle of the day"), "Solution")
	w.alerted(w.bob.Press(w.group.Wait("The win starts"), "Next puzzle"), "for someone else")

	w.tap(w.eve, w.ask(w.eve, w.group, "/start a9 a1 b9 a2 c9 a3 d9 b1", "Your move, Eve"), "Hint")
	w.tap(w.eve, w.group.Wait("Eve", "makes five"), "Play e9")
	w.breathe()
	w.eve.Press(w.group.Wait("Eve wins"), "Replay").Wait()
	w.carries(w.group.Wait("Eve", "Replay ·"), "animation")
}

func TestTelegramReviewsAndReplaysRecords(t *testing.T) {
	w := onTelegram(t)
	private := w.ann.Private
	record := w.ann.SendDocument(private, "game.txt", []byte("h8 i9"), "/review x")
	private.WaitAfter(record, "do not understand")
	w.carries(private.WaitAfter(w.ann.Reply(record, "/replay"), "Replay", "2 moves"), "animation")
	private.WaitAfter(w.ann.SendDocument(private, "huge.sgf", make([]byte, 4<<20), "/replay"), "too large")
	w.breathe()
	review := private.WaitAfter(w.ann.SendDocument(private, "game.txt", []byte("h8 i9"), "/review"), "Winning chances")
	w.carries(review, "photo")
	w.tap(w.ann, review, "1. h8")
	private.WaitAfter(review, "Move 1:")
	if n := w.telegram.Calls("getFile"); n != 2 {
		t.Errorf("%d files were fetched, want 2", n)
	}
}

func TestTelegramTopicsAreChannels(t *testing.T) {
	w := onTelegram(t)
	first, second := w.group.NewTopic(w.eve), w.group.NewTopic(w.eve)
	w.duel(first, "", "h8")
	w.ask(w.ann, second, "/start", "AI (") // not a challenge to Eve, whose opening message this replies to
	w.ask(w.ann, second, "/move a1", "Move 2")
	w.only(first, "Move 1", "Your move, Bob")
	if games := w.ask(w.ann, w.group, "/games", "Game 1", "Game 2"); !strings.Contains(games.HTML, `href="https://t.me/c/7`) {
		t.Errorf("got %s", games.HTML)
	}

	w.ask(w.eve, first, "/settings allow-channel here", "admins")
	w.group.Promote(w.eve)
	w.ask(w.eve, first, "/settings allow-channel here", "this chat")
	w.ask(w.bob, second, "/start", "only in another topic")
	w.ask(w.eve, first, "/abort 1", "aborted")
	exhibition := w.ask(w.ann, first, "/exhibition stuck stuck", "An exhibition")
	w.alerted(w.bob.Press(exhibition, "Stop"), "or an admin")
	w.tap(w.eve, exhibition, "Stop")
	first.Wait("was stopped")
}

func TestTelegramGamesFollowAGroupToItsSupergroup(t *testing.T) {
	for name, announced := range map[string]bool{"announced": true, "learnt from an error": false} {
		t.Run(name, func(t *testing.T) {
			w := onTelegram(t)
			old := w.telegram.NewGroup()
			w.duel(old, "1h", "h8")
			w.only(old, "Move 1")
			group := old.Migrate(w.eve, announced)
			for range 5 { // these take the numbers that the old boards had
				w.eve.Say(group, "Welcome")
			}
			if !announced {
				w.pass(55 * time.Minute) // until the reminder
			}
			w.only(group, "Move 1", "Your move, Bob")
			w.kill()
			w.start()
			w.ask(w.bob, group, "/move i9", "Move 2")
			w.tap(w.ann, group.Wait("Move 2"), "h9")
			group.Wait("Move 3")
		})
	}
}

func TestTelegramGamesLastForDays(t *testing.T) {
	w := onTelegram(t)
	w.ask(w.bob, w.bob.Private, "/preferences reminders dm", "dm")
	w.duel(w.group, "", "h8")
	old := w.only(w.group, "Move 1")
	w.pass(70 * time.Hour)
	w.bob.Private.Wait("your move against Ann", "the board")

	w.telegram.WaitConfirmed()
	w.telegram.RenumberUpdates()
	w.ask(w.bob, w.group, "/move i9", "Move 2")
	w.telegram.Wait("the old board to lose its buttons", func() bool {
		first := w.group.Messages()[0]
		return first.ID == old.ID && first.Keyboard == nil
	})
}
