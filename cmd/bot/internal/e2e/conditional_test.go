package e2e

import (
	"testing"
	"time"

	telegramtest "gomokubot/internal/standin/telegram"
)

func TestAConditionalReplyStaysSecretAndIsPlayedOnceAcrossAKill(t *testing.T) {
	w := onTelegram(t)
	board := w.duel(w.group, "", "h8")
	answer := w.ask(w.ann, w.group, "/if maybe h9 i9", "stored nothing")
	w.ann.Private.WaitAfter(w.ann.Follow(answer, "Open the game"), "no conditional moves in game 1")
	w.ask(w.ann, w.ann.Private, "/if h9 i9 j9 k9", "h9 → i9")

	afterCommit := w.telegram.Inject(telegramtest.Fault{Method: "sendPhoto", Hold: true, Cut: true})
	w.bob.Reply(board, "h9")
	afterCommit.Wait()
	w.kill()
	w.pass(time.Minute)
	w.start()
	w.group.Wait("Move 2: white played h9", "black played i9")
	w.ask(w.bob, w.group, "/move j9", "Move 4: white played j9", "black played k9")
}

// planOnAPhone has Ann tap a line on the board, and type another.
func planOnAPhone(w *pageWorld) {
	ann := w.newTab(onPhone).visit(w.seatLink(w.ann, w.duel(w.channel, "", "h8")))
	ann.press("If…")
	ann.Sees("no conditional moves")
	suggests := func(example string, mayClear bool) {
		ann.Until(`document.getElementById("plan-line").placeholder === %q && document.getElementById("plan-clear").hidden !== %t`, example, mayClear)
		ann.Until(`!plan.textContent.includes("clear 2")`)
	}
	suggests("h9 i9", false)
	for _, point := range []string{"h9", "a1", "a1", "i9"} {
		ann.touch(point)
	}
	ann.Until(`document.getElementById("plan-line").value === "h9 i9"`)
	ann.Click("#plan-add", "")
	ann.Sees("1) h9 → i9")
	suggests("h9 i9", true)
	ann.Click("#plan-line", "")
	ann.Keys("h9 g7\r")
	ann.Sees("Line 1 already answers h9 with i9")
	w.public(w.bob.Run(w.channel, "/move point:h9"), "black played i9")
	ann.Sees("Played for you: i9.")

	w.public(w.bob.Run(w.channel, "/move point:a1"), "white played a1")
	ann.shows("h8 h9 i9 a1")
	ann.press("If…")
	ann.Sees("It is your turn")
	suggests("g8 h9 i9", false)
}
