package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	discordtest "gomokubot/internal/standin/discord"
)

func (w *world) wantPad(board discordtest.Message, want bool) {
	w.Helper()
	hasPad := board.V2 && len(board.Rows) == 6 && !slices.ContainsFunc(board.Rows[:5], func(keys []discordtest.Button) bool { return len(keys) != 5 })
	if hasPad != want || len(board.Files) != 1 || board.Image().Alt == "" {
		w.Errorf("want a pad: %v, under a picture with alt text; got %v", want, board)
	}
}

func TestThePadPlaysInOneTapAndRefusesInPrivate(t *testing.T) {
	w := running(t)
	empty := w.duel(w.channel, "", "")
	w.wantPad(empty, true)
	w.private(w.bob.Press(empty, "h8"), "not your turn")
	w.private(w.bob.Press(empty, "Map"), "not your turn")
	w.private(w.eve.Press(empty, "h8"), "someone else's game")
	board := w.public(w.ann.Press(empty, "h8"), "black played h8")
	w.wantPad(board, true)
	w.private(w.bob.Press(board, "⚫"), "h8 is taken")
	w.private(w.bob.Press(empty, "h9"), "out of date")
	w.public(w.tap(w.bob, board, "o15"), "white played o15")
	if moves := w.moves(w.ann, w.channel); !slices.Equal(moves, []string{"h8", "o15"}) {
		t.Errorf("the game has the moves %v", moves)
	}
}

func TestABoardGoesFromMenusToThePadAndBackAcrossRestarts(t *testing.T) {
	w := running(t)
	w.private(w.ann.Run(w.channel, "/gomoku preferences controls:menus"))
	board := w.public(w.ann.Run(w.channel, "/gomoku start"))
	id := board.ID
	for n, controls := range []string{"pad", "menus", "pad"} {
		point := fmt.Sprint("a", 1+6*n)
		if n == 1 { // Map would bring the menus.
			point = freeKeys(board)[0]
		}
		w.private(w.ann.Run(w.channel, "/gomoku preferences controls:"+controls))
		w.stop()
		w.start()
		w.public(w.tap(w.ann, board, point))
		board = w.only(w.channel, fmt.Sprint("Move ", 2+2*n))
		w.wantPad(board, controls == "pad")
	}

	// The bot ends this game unasked, and has to find out by itself that the message is V2.
	w.stop()
	w.start()
	w.pass(31 * day)
	if final := w.only(w.channel, "put away"); final.ID != id || len(freeKeys(final)) > 0 || len(final.Files) != 1 {
		t.Errorf("got %v", final)
	}
}

func TestWhereThePadIsRefusedMenusFollowAtOnce(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]discordtest.V2Fault{"message": discordtest.RefuseV2, "upload": discordtest.RefuseV2Uploads} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			w.discord.SetV2Fault(fault)
			board := w.public(w.ann.Run(w.channel, "/gomoku start"), "Your move")
			for n := range 3 {
				w.wantPad(board, false)
				w.public(w.tap(w.ann, board, fmt.Sprint("a", 1+6*n)))
				board = w.only(w.channel, fmt.Sprint("Move ", 2+2*n))
			}
			w.wantPad(w.private(w.ann.Run(w.channel, "/gomoku puzzle difficulty:easy")), false)
			if refusals := w.discord.V2Refusals(); refusals != 1 || strings.Count(w.log.text(), "refused a pad") != 1 {
				t.Errorf("%d refusals, and the log:\n%s", refusals, w.log.text())
			}
			w.wantPad(w.private(w.ann.Run(w.discord.NewTextChannel(), "/gomoku puzzle difficulty:easy")), false)
		})
	}
}

func TestAGameGoesOnWhenItsPadIsRefusedMidway(t *testing.T) {
	w := running(t)
	board := w.public(w.ann.Run(w.channel, "/gomoku start"))
	w.discord.SetV2Fault(discordtest.RefuseV2)
	w.ann.Press(board, "h8")
	board = w.only(w.channel, "Move 2")
	w.wantPad(board, false)
	refusals := w.discord.V2Refusals()
	w.public(w.tap(w.ann, board, "a1"))
	if w.only(w.channel, "Move 4"); w.discord.V2Refusals() != refusals {
		t.Errorf("the refusals rose from %d to %d", refusals, w.discord.V2Refusals())
	}
}

func TestTheSetUpCardPicksAMemberAsOpponent(t *testing.T) {
	w := running(t)
	card := w.private(w.ann.Press(w.public(w.ann.Run(w.channel, "/gomoku start")), "Set up"), "Set up your game")
	w.private(w.ann.PickUser(card, w.discord.NewBot("other")), "another bot")
	w.ann.Press(w.private(w.ann.PickUser(card, w.bob), "You will challenge "+w.bob.Mention()), "Challenge")
	challenge := w.channel.WaitMessage("the challenge", says("challenges"))
	w.pinged(challenge, w.bob)
	w.wantPad(w.public(w.bob.Press(challenge, "Accept")), true)
}
