package e2e

import (
	"strings"
	"testing"
)

func TestAWholeGameBetweenMembers(t *testing.T) {
	w := running(t)
	challenge := w.public(w.ann.Run(w.channel, "/gomoku start color:black opponent:"+w.bob.ID), "challenges")
	w.pinged(challenge, w.bob)
	w.private(w.eve.Press(challenge, "Accept"), "someone else's game")
	w.private(w.ann.Press(challenge, "Accept"), "for your opponent")
	w.private(w.ann.Run(w.channel, "/move point:h8"), "not been accepted")
	board := w.public(w.bob.Press(challenge, "Accept"), "Your move, "+w.ann.Mention())
	w.pinged(board)
	w.called(w.channel, w.ann, "Your move")

	for _, row := range []string{"5", "6", "7", "8"} {
		w.private(w.bob.Run(w.channel, "/move point:a1"), "not your turn")
		w.pinged(w.public(w.ann.Run(w.channel, "/move point:h"+row)))
		board = w.only(w.channel, "played h"+row)
		w.private(w.eve.Press(board, freeKeys(board)[0]), "someone else's game")
		w.pinged(w.public(w.tap(w.bob, board, "i"+row)))
	}
	w.pinged(w.public(w.eve.Run(w.channel, "/gomoku board player:"+w.ann.ID), "Move 8"))
	w.pinged(w.public(w.ann.Run(w.channel, "/move point:h9")))
	final := w.only(w.channel, w.ann.Mention()+" wins")
	if len(final.Files) != 1 || !strings.Contains(final.Image().Alt, "Winning line: h5 to h9") || len(final.Menus) > 0 {
		t.Errorf("the game ends with %v", final)
	}

	w.private(w.eve.Press(final, "Rematch"), "someone else's game")
	w.pinged(w.public(w.ann.Press(final, "Rematch"), "wants a rematch", "⚫ "+w.bob.Mention()), w.bob)
	w.pinged(w.public(w.bob.Press(final, "Rematch"), "accepted", "Your move, "+w.bob.Mention()))
}

func TestAChallengeTiesUpOnlyItsSender(t *testing.T) {
	w := running(t)
	challenge := w.public(w.ann.Run(w.channel, "/gomoku start opponent:"+w.bob.ID))
	w.public(w.bob.Run(w.channel, "/gomoku start"), "AI (quick)")
	w.private(w.bob.Press(challenge, "Accept"), "already have a game")
	w.private(w.bob.Press(challenge, "Withdraw"), "Only the challenger")
	w.public(w.bob.Press(challenge, "Decline"), "declined")
	w.private(w.bob.Press(challenge, "Accept"), "over")

	w.public(w.ann.Run(w.channel, "/gomoku start opponent:"+w.eve.ID))
	refusal := w.private(w.ann.Run(w.channel, "/gomoku start"), "still open")
	w.ann.Press(refusal, "Withdraw")
	w.channel.WaitMessage("the withdrawal", says("withdrew"))
	w.public(w.ann.Run(w.channel, "/gomoku start"), "AI (quick)")
}

func TestRepeatedChallengesAreLimited(t *testing.T) {
	w := running(t)
	for range 3 {
		w.public(w.ann.Press(w.public(w.ann.Run(w.channel, "/gomoku start opponent:"+w.bob.ID)), "Withdraw"), "withdrew")
	}
	w.private(w.ann.Run(w.discord.NewTextChannel(), "/gomoku start opponent:"+w.bob.ID), "Try again in a few minutes")
	for range 4 { // challenges that are accepted do not count
		c := w.discord.NewTextChannel()
		w.public(w.eve.Press(w.public(w.ann.Run(c, "/gomoku start opponent:"+w.eve.ID)), "Accept"))
	}
}

func TestUndoAndDrawNeedConsent(t *testing.T) {
	w := running(t)
	thread := w.channel.NewThread()
	w.duel(thread, "", "h8 i9 g7")
	w.pinged(w.public(w.ann.Run(thread, "/undo"), "asks to take back the last move", "Move 3"))
	asked := w.called(thread, w.bob, "asks to take back")
	w.private(w.ann.Press(asked, "Accept"), "for your opponent")
	w.private(w.ann.Run(thread, "/undo"), "still open")
	w.public(w.bob.Press(asked, "Accept"), "agreed to the undo", "Move 2")
	board := w.called(thread, w.ann, "agreed to the undo")

	w.more(w.bob, board, "Offer draw")
	offered := w.called(thread, w.ann, "offers a draw")
	w.public(w.ann.Press(offered, "Decline"), "declined the draw")
	w.private(w.ann.Press(offered, "Accept"), "no longer open")

	w.pinged(w.public(w.ann.Run(thread, "/gomoku offer-draw"), "offers a draw"))
	w.public(w.ann.Run(thread, "/move point:g8"), "offers a draw")
	offered = w.called(thread, w.bob, "offers a draw")
	w.public(w.bob.Press(offered, "Accept"))
	if final := w.only(thread, "a draw by agreement"); final.ID != offered.ID {
		t.Errorf("the answer made a new message: %v", final)
	}
}

func TestResigningAsksFirst(t *testing.T) {
	w := running(t)
	board := w.duel(w.channel, "", "h8")
	question := w.private(w.more(w.ann, board, "Resign"), "Resign your game against "+w.bob.Mention())
	w.private(w.ann.Press(question, "Keep playing"), "goes on")

	question = w.private(w.ann.Run(w.channel, "/gomoku resign"))
	w.public(w.bob.Run(w.channel, "/move point:i9"))
	if answered := w.private(w.ann.Press(question, "Resign"), "You resigned"); len(answered.Buttons) > 0 {
		t.Errorf("the question still has buttons: %v", answered)
	}
	w.pinged(w.only(w.channel, w.ann.Mention()+" resigned", w.bob.Mention()+" wins"))
}

func TestTheRuleDecidesWhatSixInARowDoes(t *testing.T) {
	w := running(t)
	const setUp = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9"
	freestyle, standard, renju := w.channel, w.discord.NewTextChannel(), w.discord.NewTextChannel()
	w.duel(freestyle, "rule:freestyle", setUp)
	w.duel(standard, "rule:standard", setUp)
	if board := w.duel(renju, "rule:renju", setUp); !strings.Contains(board.Image().Alt, "Forbidden for black: f8") {
		t.Errorf("the alt text is %q", board.Image().Alt)
	}
	w.public(w.ann.Run(freestyle, "/move point:f8"), " wins")
	w.public(w.ann.Run(standard, "/move point:f8"), "takes exactly five", "Your move, "+w.bob.Mention())
	w.private(w.ann.Run(renju, "/move point:f8"), "forbids black f8", "overline")
}

func TestASwap2RematchHasTheOtherPlayerOpen(t *testing.T) {
	w := running(t)
	board := w.duel(w.channel, "opening:swap2", "")
	for _, point := range []string{"h8", "h9", "i10"} {
		board = w.public(w.ann.Run(w.channel, "/move point:"+point))
	}
	final := w.resign(w.bob, w.public(w.bob.Press(board, "Take black")))
	w.public(w.bob.Press(final, "Rematch"), "the other player opens", w.bob.Mention()+" opens")
}
