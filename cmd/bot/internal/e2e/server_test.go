package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// beat has the winner challenge the loser, who accepts, and resigns after a move each.
func (w *world) beat(c *discordtest.Channel, winner, loser *discordtest.User) discordtest.Message {
	w.Helper()
	w.public(loser.Press(w.public(winner.Run(c, "/gomoku start color:black opponent:"+loser.ID)), "Accept"))
	w.public(winner.Run(c, "/move point:h8"))
	return w.resign(loser, w.public(loser.Run(c, "/move point:h9")))
}

func (w *world) resign(loser *discordtest.User, board discordtest.Message) discordtest.Message {
	w.Helper()
	return loser.Press(w.private(w.more(loser, board, "Resign")), "Resign").WaitAnswers(2)[1]
}

func TestFindPairsByTermsAndThenByRating(t *testing.T) {
	w := running(t)
	dan, fay := w.discord.NewUser("dan"), w.discord.NewUser("fay")
	w.beat(w.channel, w.bob, dan)
	w.beat(w.channel, w.eve, fay)
	w.private(w.ann.Run(w.discord.NewDM(), "/gomoku find"), "Only the AI")

	w.pinged(w.public(dan.Run(w.channel, "/gomoku find rule:renju"), "Anyone can accept"))
	w.private(dan.Run(w.channel, "/gomoku find"), "still open")
	w.public(w.bob.Run(w.channel, "/gomoku find rule:caro"), "Anyone can accept")
	sized := w.public(w.ann.Run(w.channel, "/gomoku find size:19"), "Anyone can accept")
	w.public(fay.Run(w.discord.NewTextChannel(), "/gomoku find"), "Anyone can accept")

	w.public(w.eve.Run(w.channel, "/gomoku find"), "accepted", w.bob.Mention(), "Caro")
	w.public(fay.Run(w.channel, "/gomoku find size:15"), "accepted", dan.Mention(), "Renju")
	w.private(w.eve.Press(sized, "Withdraw"), "Only the challenger")
	w.private(w.eve.Press(sized, "Accept"), "already have a game")
	w.public(w.ann.Press(sized, "Withdraw"), "withdrew")
}

func TestTwoAcceptingAtOnceMakeOneGame(t *testing.T) {
	w := running(t)
	open := w.public(w.ann.Run(w.channel, "/gomoku find"))
	first, second := w.bob.Press(open, "Accept"), w.eve.Press(open, "Accept")
	answers := []discordtest.Message{first.Wait(), second.Wait()}
	if count(answers, "accepted the challenge") != 1 || count(answers, "already been accepted") != 1 {
		t.Errorf("got %v", answers)
	}
	w.only(w.channel, "Your move")
}

func TestGamesListsWhatWaitsFirstAndKeepsServersApart(t *testing.T) {
	w := running(t)
	w.private(w.ann.Run(w.channel, "/gomoku games"), "no games here")
	for range 5 {
		w.beat(w.channel, w.ann, w.eve)
	}
	waiting, theirs, elsewhere := w.discord.NewTextChannel(), w.discord.NewTextChannel(), w.discord.NewOtherGuildChannel()
	w.duel(waiting, "", "h8 i9")
	w.duel(theirs, "clock:1h", "h8")
	w.duel(elsewhere, "size:9", "e5")
	w.public(w.ann.Run(w.discord.NewDM(), "/gomoku start size:11"))

	link := fmt.Sprintf("/%s/%s", waiting.ID, w.only(waiting, "Move 2").ID)
	first := w.private(w.ann.Run(w.channel, "/gomoku games"))
	inOrder(t, first.Text(), "Your move", "Game 6", link, "Waiting for", "Game 7", "Won against", "Game 5", "Game 2")
	second := w.private(w.ann.Press(first, "Next"), "page 2", "Game 1:")
	if _, more := second.Button("Next"); more || count([]discordtest.Message{first, second}, "9×9")+count([]discordtest.Message{first, second}, "11×11") > 0 {
		t.Errorf("got %v and %v", first, second)
	}
	w.private(w.ann.Press(second, "Previous"), "page 1")

	if choices := w.ann.Complete(w.channel, "/gomoku export game:"); len(choices) != 7 || choices[0].Value != "6" {
		t.Errorf("got %v", choices)
	}
	w.private(w.ann.Run(w.channel, "/gomoku export game:6"), "h8 i9")
	w.private(w.ann.Run(w.channel, "/gomoku export game:8"), "no game 8 here")
	w.private(w.eve.Run(w.channel, "/gomoku export game:7"), "another channel")
	w.private(w.ann.Run(elsewhere, "/gomoku stats"), "No rated games")
	w.private(w.ann.Run(elsewhere, "/gomoku leaderboard"), "Nobody here")
}

func TestStatsAndTheLeaderboard(t *testing.T) {
	w := running(t)
	w.beat(w.channel, w.bob, w.ann)
	w.beat(w.channel, w.ann, w.eve)
	w.beat(w.channel, w.ann, w.eve)
	w.public(w.ann.Run(w.channel, "/gomoku start"))
	w.resign(w.ann, w.exchange(w.ann, w.channel, "h8"))
	w.public(w.ann.Run(w.channel, "/gomoku start difficulty:slow"))
	w.exchange(w.ann, w.channel, "h8")
	w.exchange(w.ann, w.channel, "a1")
	if final := w.resign(w.ann, w.public(w.ann.Run(w.channel, "/undo"))); !says("Not in the records", "an undo")(final) {
		t.Errorf("got %v", final)
	}
	stats := w.private(w.bob.Run(w.channel, "/gomoku stats player:"+w.ann.ID),
		"number 2", "2 won, 0 drawn, 1 lost", "Streak: 2 wins", "AI (quick): 0 won, 0 drawn, 1 lost", "provisional")
	if strings.Contains(stats.Text(), "slow") {
		t.Errorf("a game with an undo was counted: %v", stats)
	}
	leaders := w.public(w.eve.Run(w.channel, "/gomoku leaderboard"))
	w.pinged(leaders)
	inOrder(t, leaders.Text(), "1. "+w.bob.Mention()+" 1662?", "2. "+w.ann.Mention(), "3. "+w.eve.Mention(), "provisional")
}

func TestSwap2BetweenMembersByButtons(t *testing.T) {
	w := running(t)
	board := w.duel(w.channel, "opening:swap2", "")
	for i, point := range []string{"h8", "h9", "i10"} {
		if !says(fmt.Sprintf("opening stone %d of 3", i+1))(board) {
			t.Fatalf("got %v", board)
		}
		board = w.public(w.tap(w.ann, board, point))
	}
	board = w.called(w.channel, w.bob, "pick your side")
	w.private(w.bob.Run(w.channel, "/move point:a1"), "Pick a side")
	w.private(w.ann.Press(board, "Take black"), "not your turn")
	w.public(w.bob.Press(board, "Add two stones"), "stone 4 of 5 (white)")
	w.pinged(w.public(w.bob.Run(w.channel, "/move point:a1")))
	board = w.public(w.bob.Run(w.channel, "/move point:o15"), w.ann.Mention()+", pick your side")
	w.public(w.ann.Press(board, "Take white"), "⚫ "+w.bob.Mention(), "Your move, "+w.ann.Mention()+" (white)")
	w.private(w.bob.Run(w.channel, "/undo"), "stones of the opening stay")
}

func TestOpeningsAgainstTheAI(t *testing.T) {
	w := running(t)
	w.public(w.ann.Run(w.channel, "/gomoku start opening:swap2 color:white"))
	w.public(w.ann.Press(w.only(w.channel, "has placed its opening stones", "pick your side"), "Take black"), "⚫ "+w.ann.Mention())
	w.only(w.channel, "Move 4: white")
	w.private(w.ann.Run(w.channel, "/undo"), "stones of the opening stay")

	lopsided := w.discord.NewTextChannel()
	w.public(w.ann.Run(lopsided, "/gomoku start opening:swap2"))
	for _, point := range []string{"h8", "a1", "i9"} {
		w.public(w.ann.Run(lopsided, "/move point:"+point))
	}
	w.only(lopsided, "AI (quick) took black", "Your move, "+w.ann.Mention()+" (white)")

	centered := w.discord.NewTextChannel()
	board := w.public(w.ann.Run(centered, "/gomoku start opening:center size:9"))
	w.private(w.ann.Run(centered, "/move point:a1"), "on the center", "e5")
	w.public(w.ann.Press(board, "e5"), "played e5")
}

func TestCaroSaysWhyABlockedFiveDoesNotWin(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "rule:caro", "h8 f8 g8 l8 i8 a1 j8 a3 k8")
	w.only(w.channel, "blocked at both ends", "Your move")
}

func TestAnExhibitionPlaysInOneMessageUntilItIsStopped(t *testing.T) {
	w := running(t)
	first := w.public(w.ann.Run(w.channel, "/gomoku exhibition black:quick white:quick"), "An exhibition")
	w.private(w.bob.Run(w.channel, "/gomoku exhibition"), "already has an exhibition")
	for move := 1; move <= 3; move++ {
		w.jump(2500 * time.Millisecond)
		w.only(w.channel, fmt.Sprintf("Move %d", move))
	}
	w.private(w.bob.Press(first, "Stop"), "Only whoever started")
	if stopped := w.public(w.ann.Press(first, "Stop"), "was stopped"); stopped.ID != first.ID || stopped.Buttons[0].Label != "Review" {
		t.Errorf("got %v", stopped)
	}
	w.eve.SetAdmin(true)
	w.public(w.eve.Press(w.public(w.bob.Run(w.channel, "/gomoku exhibition")), "Stop"), "was stopped")
}

func TestPreferencesChangeTheBoardAndConfirmTaps(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "", "h8 i9")
	pictures := [][]byte{w.only(w.channel, "Move 2").Image().Data}
	for _, option := range []string{"theme:dark", "theme:contrast", "numbers:on"} {
		w.private(w.ann.Run(w.channel, "/gomoku preferences "+option))
		picture := w.public(w.ann.Run(w.channel, "/gomoku board")).Image().Data
		if len(picture) == 0 || bytes.Equal(picture, pictures[len(pictures)-1]) {
			t.Errorf("%s changed nothing", option)
		}
		pictures = append(pictures, picture)
	}
	w.private(w.ann.Run(w.channel, "/gomoku preferences confirm:on"), "confirm: on", "theme: contrast")
	board := w.only(w.channel, "Move 2")
	preview := w.private(w.tap(w.ann, board, "g7"), "Play g7?")
	if ghost := preview.Image().Data; len(ghost) == 0 || bytes.Equal(ghost, board.Image().Data) {
		t.Error("the preview shows no ghost")
	}
	w.private(w.ann.Press(preview, "Cancel"), "Nothing was changed")

	w.private(w.ann.Run(w.channel, "/gomoku preferences theme:text"))
	preview = w.private(w.tap(w.ann, board, "h9"), "[?]")
	w.private(w.ann.Press(preview, "Play h9"), "Played")
	if board = w.only(w.channel, "played h9"); len(board.Files) != 1 { // it is bob's turn, and so his theme
		t.Errorf("got %v", board)
	}
	w.called(w.channel, w.bob, "played h9")
}

func TestEveryPageOfTheHelpFits(t *testing.T) {
	w := running(t)
	page := w.private(w.ann.Press(w.private(w.ann.Run(w.channel, "/gomoku help")), "Playing people"), "swap2", "clock")
	page = w.private(w.ann.Press(page, "All commands"))
	listed := page.Text() + w.private(w.ann.Press(page, "Club and admin commands")).Text()
	for _, command := range w.discord.Commands() {
		if !strings.Contains(listed, command) {
			t.Errorf("%s is not in: %s", command, listed)
		}
	}
}
