package e2e

import (
	"strings"
	"testing"

	discordtest "gomokubot/internal/standin/discord"
)

func TestAConditionalReplyIsPlayedOnceAcrossAKill(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "", "h8")
	w.private(w.ann.Run(w.channel, "/gomoku if moves:h9,i9,j9,k9"), "h9", "k9")
	held := w.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Cut: true, Hold: true})
	w.bob.Run(w.channel, "/move point:h9")
	held.Wait()
	w.kill()
	held.Release()
	w.start()
	w.channel.WaitMessage("the reply", says("white played h9", "black played i9"))
	w.public(w.bob.Run(w.channel, "/move point:j9"), "black played k9")
	if moves := strings.Join(w.moves(w.ann, w.channel), " "); moves != "h8 h9 i9 j9 k9" {
		t.Errorf("the game is %s", moves)
	}
}

func TestConditionalMovesInATelegramGroupGoOnInThePrivateChat(t *testing.T) {
	w := onTelegram(t)
	w.duel(w.group, "", "h8")
	answer := w.ask(w.ann, w.group, "/if maybe h9 i9", "stored nothing")
	w.ann.Private.WaitAfter(w.ann.Follow(answer, "Open the game"), "no conditional moves in game 1")
	w.ask(w.ann, w.ann.Private, "/if h9 then i9", "h9 → i9")
	w.ask(w.bob, w.group, "/move h9", "black played i9")
}

// planOnAPhone has Ann tap a line on the board, and type another.
func planOnAPhone(w *pageWorld) {
	ann := w.newTab(onPhone).visit(w.seatLink(w.ann, w.duel(w.channel, "", "h8")))
	ann.press("If…")
	ann.Sees("no conditional moves")
	for _, point := range []string{"h9", "a1", "a1", "i9"} {
		ann.touch(point)
	}
	ann.Until(`document.getElementById("plan-line").value === "h9 i9"`)
	ann.Click("#plan-add", "")
	ann.Sees("1) h9 → i9")
	ann.Click("#plan-line", "")
	ann.Keys("h9 g7\r")
	ann.Sees("Line 1 already answers h9 with i9")
	w.public(w.bob.Run(w.channel, "/move point:h9"), "black played i9")
	ann.Sees("Played for you: i9.")
}
