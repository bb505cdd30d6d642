package e2e

import (
	"slices"
	"testing"

	telegramtest "gomokubot/internal/standin/telegram"
)

func TestTelegramHasMenusInOtherLanguages(t *testing.T) {
	w := onTelegram(t)
	for _, scope := range []string{"default", "all_group_chats", "all_chat_administrators"} {
		var seen []string
		for _, code := range []string{"", "ja", "ko", "ru", "vi", "zh"} {
			w.telegram.Wait("the menu for "+code, func() bool { return w.telegram.Commands(scope, code) != nil })
			start := w.telegram.Commands(scope, code)[0]
			if start.Command != "start" || slices.Contains(seen, start.Description) {
				t.Errorf("the %s menu for %q begins with %v", scope, code, start)
			}
			seen = append(seen, start.Description)
		}
	}
}

func TestTelegramPointsToThePrivateChatInTheChosenLanguage(t *testing.T) {
	w := withEphemerals(t, telegramtest.Refused)
	w.ask(w.ann, w.group, "/start h8 i9", "Your move")
	w.ask(w.ann, w.ann.Private, "/preferences language ru", "language: ru")
	w.ask(w.ann, w.group, "/export sgf", "личн")
}

func TestTelegramPlaysAReplyOnTheBoardThatItQuotes(t *testing.T) {
	w := withEphemerals(t, telegramtest.Refused)
	theirs := w.duel(w.group, "", "")
	w.ask(w.eve, w.group, "/start", "Your move, Eve")
	w.group.WaitAfter(w.eve.Reply(theirs, "h9"), "someone else's game")

	puzzle := w.ask(w.eve, w.group, "/puzzle easy", "Force a win")
	w.breathe()
	w.group.WaitAfter(w.ann.Reply(puzzle, "a1"), "for someone else")
	w.group.WaitAfter(w.eve.Reply(puzzle, "a1"), "Puzzle", "a1")
}

func TestTelegramsOwnRefusalsFollowTheChosenLanguage(t *testing.T) {
	w := onTelegram(t)
	w.ask(w.ann, w.ann.Private, "/preferences language ru", "language: ru")
	if complaint := w.ask(w.ann, w.ann.Private, "/start blah", "blah"); complaint.Says("do not understand") {
		t.Errorf("got %v", complaint)
	}
}

func TestTelegramGreetsANewGroupOnce(t *testing.T) {
	w := onTelegram(t)
	muted, old, fresh := w.telegram.NewGroup(), w.telegram.NewGroup(), w.telegram.NewGroup()
	muted.Mute(true)
	muted.AddBot(w.ann)
	migrated := old.Migrate(w.ann, true) // which Telegram announces as an arrival too
	w.telegram.WaitConfirmed()
	w.bob.Language = "ru"
	w.group.AddBot(w.bob)
	w.group.Wait("ять в ряд")

	fresh.AddBot(w.ann)
	greeting := fresh.Wait()
	fresh.Kick(w.ann)
	fresh.AddBot(w.ann)
	w.tap(w.ann, greeting, "Play")
	fresh.Wait("Your move, Ann")
	if len(fresh.Messages()) != 2 || len(migrated.Messages())+len(muted.Messages()) != 0 {
		t.Errorf("got %v, %v and %v", fresh.Messages(), migrated.Messages(), muted.Messages())
	}
}
