package e2e

import (
	"slices"
	"testing"

	telegramtest "gomokubot/internal/standin/telegram"
)

func hasPad(m telegramtest.Message) bool {
	return len(m.Keyboard) > 8 && !slices.ContainsFunc(m.Keyboard[:8], func(row []telegramtest.Button) bool { return len(row) != 8 })
}

func TestTelegramsPadTakesTapsAndReplies(t *testing.T) {
	w := onTelegram(t)
	board := w.duel(w.group, "", "h8 i9")
	if !hasPad(board) || len(board.Keyboard) != 10 {
		t.Fatalf("want a pad and two rows, got %v", board)
	}
	w.alerted(w.ann.Press(board, "⚫"), "h8 is taken")
	w.alerted(w.bob.Press(board, "g7"), "not your turn")

	const likely = "Other points nearby…"
	w.tap(w.ann, board, likely)
	w.tap(w.ann, w.group.Wait(), "‹ Back")
	w.tap(w.ann, w.group.Wait(), likely)
	menu := w.group.Wait()
	if len(menu.Keyboard) > 6 {
		t.Errorf("the menu does not stand alone: %v", menu)
	}
	point := menu.Keyboard[0][0].Text
	w.tap(w.ann, menu, point)
	if board = w.only(w.group, "played "+point); !hasPad(board) {
		t.Errorf("the pad did not come back: %v", board)
	}

	// A reply finds its game whatever the pad has been turned to.
	w.ask(w.eve, w.group, "/start", "Your move, Eve")
	w.tap(w.bob, board, "Map")
	w.breathe()
	w.group.WaitAfter(w.eve.Reply(board, "a1"), "someone else's game")
	w.group.WaitAfter(w.bob.Reply(board, "a1"), "white played a1")
}

func TestTelegramKeepsTheMenusForThoseWhoAsk(t *testing.T) {
	w := onTelegram(t)
	private := w.ann.Private
	w.ask(w.ann, private, "/preferences controls menus", "controls: menus")
	board := w.ask(w.ann, private, "/start", "Your move")
	uploads := w.telegram.Calls("editMessageMedia")
	w.tap(w.ann, board, "b")
	w.tap(w.ann, private.Wait(), "‹ Back")
	w.tap(w.ann, private.Wait(), "o")
	if rows := private.Wait(); len(rows.Keyboard) > 3 || w.telegram.Calls("editMessageMedia") != uploads {
		t.Errorf("picking a column uploaded the picture, or left a tall keyboard: %v", rows)
	}
	w.tap(w.ann, private.Wait(), "o15")
	private.Wait("answered o15")
}

func TestTelegramFallsBackOnMenusIfThePadIsRefused(t *testing.T) {
	w := onTelegram(t)
	w.telegram.Inject(telegramtest.Fault{Method: "sendPhoto", Status: 400, Description: "Bad Request: reply markup is too long"})
	board := w.ask(w.ann, w.ann.Private, "/start", "Your move")
	if hasPad(board) || board.File == nil {
		t.Errorf("got %v", board)
	}
	w.tap(w.ann, board, "h8")
	w.ann.Private.Wait("answered h8")
}

func TestTelegramSetsAGameUpOnACard(t *testing.T) {
	w := onTelegram(t)
	hers := w.group.SeenBy(w.ann)
	w.tap(w.ann, w.ask(w.ann, w.group, "/start", "Your move"), "Set up")
	card := hers.Wait("Set up your game")
	if len(card.Keyboard) > 4 {
		t.Errorf("the card is tall: %v", card)
	}
	w.tap(w.ann, card, "Level: quick")
	if levels := hers.Wait("2/10 Level 2: ", "10/10 Master: "); len(levels.Keyboard) > 7 {
		t.Errorf("the levels are tall: %v", levels)
	}
	for _, label := range []string{"2/10 Level 2", "Rule: Freestyle", "Renju", "Size: 15×15", "‹ Back", "Size: 15×15", "9×9", "Start"} {
		w.tap(w.ann, hers.Wait("Set up your game"), label)
	}
	w.only(w.group, "AI (level2)", "Renju, 9×9")
}
