package e2e

import (
	"testing"
	"time"
)

func TestAPostedPuzzleLeadsFromAGroupToThePrivateChat(t *testing.T) {
	w := onTelegram(t)
	w.group.Promote(w.eve)
	w.ask(w.eve, w.group, "/puzzles h8 c3 i8 d3 j8 e3", "is up")
	post := w.group.Wait("Club puzzle 1")
	board := w.ann.Private.WaitAfter(w.ann.Follow(post, "Solve"), "Force a win")
	w.ann.Press(board, "g8")
	w.ann.Private.Wait("keeps the win")
	w.kill()
	w.pass(time.Minute)
	w.start()
	w.ask(w.ann, w.ann.Private, "/move k8", "Solved!")
	w.group.Wait("Solved by 1")
	w.ask(w.eve, w.group, "/puzzles monday 6:30 pm UTC+8 easy every week", "Monday 18:30 UTC+08:00", "Easy")
}
