package e2e

import (
	"os"
	"path/filepath"
	"testing"

	telegramtest "gomokubot/internal/standin/telegram"
)

func TestACardSetsAGameUpOnDiscord(t *testing.T) {
	w := running(t)
	help := w.private(w.ann.Run(w.channel, "/gomoku help"))
	card := w.private(w.ann.Press(w.public(w.ann.Press(help, "Play"), "AI (quick)"), "Set up"), "Set up your game")
	for _, choice := range []string{"level2", "renju", "9"} {
		card = w.private(w.ann.Pick(card, choice))
	}
	w.ann.Press(w.private(w.ann.Press(card, "Color: black")), "Start").Wait()
	board := w.only(w.channel, "⚫ AI (level2)", "Renju, 9×9", "Your move")

	card = w.private(w.ann.Press(board, "Set up"))
	w.private(w.ann.PickUser(card, w.ann), "cannot play yourself")
	w.ann.Press(w.private(w.ann.PickUser(card, w.bob), w.bob.Mention()), "Challenge").Wait()
	w.pinged(w.only(w.channel, "challenges", "⚫ "+w.bob.Mention(), "Renju, 9×9"), w.bob)
}

func TestACardSetsAGameUpOnTelegram(t *testing.T) {
	w := onTelegram(t)
	// tap waits for the card to have the button, since each tap changes it.
	tap := func(c *telegramtest.Chat, labels ...string) {
		for _, label := range labels {
			var card telegramtest.Message
			w.telegram.Wait("a button "+label, func() (found bool) {
				for _, m := range c.Messages() {
					if _, has := m.Button(label); has {
						card, found = m, true
					}
				}
				return found
			})
			w.tap(w.ann, card, label)
		}
	}
	w.ask(w.ann, w.ann.Private, "/start", "Your move")
	tap(w.ann.Private, "Set up", "Level: quick", "4/10 Medium", "Size: 15×15", "‹ Back", "Rule: Freestyle", "Caro", "Color: black", "Start")
	w.ann.Private.Wait("⚫ AI (medium)", "Caro", "Your move")

	w.ask(w.ann, w.group, "/start", "Your move")
	tap(w.group.SeenBy(w.ann), "Set up", "Opponent: AI", "Anyone", "Challenge")
	w.only(w.group, "looking for a game")
}

func TestDeleteMyDataReachesTheCopyThatAnUpgradeSaved(t *testing.T) {
	w := newWorld(t)
	w.start()
	w.public(w.ann.Run(w.channel, "/gomoku start"))
	w.stop()
	database := filepath.Join(w.folder, "gomoku.db")
	w.must(os.WriteFile(database+".format-1-copy", w.read(database), 0o600))
	w.start()
	w.private(w.ann.Press(w.private(w.ann.Run(w.channel, "/gomoku delete-my-data")), "Delete my data"), "Your data is deleted.")
	w.stop()
	w.must(os.Rename(database+".format-1-copy", database))
	if w.stored(w.ann.ID) {
		t.Error("going back to the copy has brought ann back")
	}
}
