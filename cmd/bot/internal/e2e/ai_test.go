package e2e

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"

	discordtest "gomokubot/internal/standin/discord"
)

func TestAWholeGameAgainstTheAIByTapping(t *testing.T) {
	w := running(t)
	board := w.public(w.ann.Run(w.channel, "/gomoku start"), "⚫ "+w.ann.Mention(), "⚪ AI (quick)", "Freestyle", "Your move")
	first := board.ID
	for moves := 2; len(freeKeys(board)) > 0; moves += 2 {
		w.public(w.ann.Press(board, freeKeys(board)[0]), "thinking")
		board = w.only(w.channel, fmt.Sprintf("Move %d: the AI", moves))
	}
	if !says("AI (quick) wins")(board) || !strings.Contains(board.Image().Alt, "Winning line") || board.ID != first {
		t.Fatalf("the game ends with %v", board)
	}
	if _, err := png.Decode(bytes.NewReader(board.Image().Data)); err != nil || len(board.Files) != 1 {
		t.Errorf("%d pictures: %v", len(board.Files), err)
	}
	w.private(w.ann.Run(w.channel, "/move point:a1"), "no game", "/gomoku start")
	if len(w.moves(w.ann, w.channel)) < 10 {
		t.Error("the finished game cannot be exported")
	}

	w.public(w.ann.Press(board, "Again"), "⚪ AI (quick)", "Game 2", "Your move, "+w.ann.Mention())
	if shown := w.channel.Messages(); len(shown) != 2 {
		t.Errorf("the final board should stay beside the new one: %v", shown)
	}
}

func TestTheAIPlaysInEveryKindOfChannel(t *testing.T) {
	w := running(t)
	for _, c := range []*discordtest.Channel{w.channel, w.channel.NewThread(), w.discord.NewVoiceChannel(), w.discord.NewDM()} {
		w.public(w.ann.Run(c, "/gomoku start size:9 opponent:"+w.discord.Bot.ID), "9×9")
		w.pinged(w.public(w.ann.Run(c, "/move point:Ｅ５"), "black played e5", "thinking"))
		w.pinged(w.only(c, "Move 2: the AI answered e5"))
		if moves := w.moves(w.ann, c); len(moves) != 2 {
			t.Errorf("the channel's game has the moves %v", moves)
		}
	}
}

func TestUndoAgainstTheAI(t *testing.T) {
	w := running(t)
	w.public(w.ann.Run(w.channel, "/gomoku start color:white"))
	w.only(w.channel, "Move 1: black played h8")
	w.private(w.ann.Run(w.channel, "/undo"), "no move to take back")
	w.public(w.ann.Run(w.channel, "/move point:h9"))
	answered := w.only(w.channel, "Move 3")
	w.public(w.ann.Press(answered, "Undo"), "took back", "Move 1, h8, is now the last", "Your move")
	w.private(w.ann.Press(answered, "Undo"), "out of date")

	thread := w.channel.NewThread()
	w.public(w.bob.Run(thread, "/gomoku start difficulty:stuck"))
	w.public(w.bob.Run(thread, "/move point:h8"), "thinking")
	w.private(w.bob.Run(thread, "/move point:h9"), "not your turn")
	w.public(w.bob.Run(thread, "/undo"), "took back", "Your move")
	w.only(thread, "took back")
	w.private(w.bob.Run(thread, "/gomoku export"), "has no moves")
}

func TestWithMenusAnyPointIsFourTapsAway(t *testing.T) {
	w := running(t)
	w.private(w.ann.Run(w.channel, "/gomoku preferences controls:menus"))
	board := w.public(w.ann.Run(w.channel, "/gomoku start size:20"))
	w.private(w.eve.Pick(board, "T"), "someone else's game")
	board = w.public(w.ann.Pick(board, "T"))
	w.public(w.ann.Pick(board, "t20"), "black played t20")
	if answered := w.only(w.channel, "Move 2", "answered t20"); answered.V2 {
		t.Errorf("menus need no V2: %v", answered)
	}
	w.private(w.ann.Pick(board, "t19"), "out of date", "/gomoku board")
}

func TestRefusalsArePrivateAndSayWhatToDo(t *testing.T) {
	w := running(t)
	refused := func(line string, words ...string) {
		t.Helper()
		w.private(w.ann.Run(w.channel, line), words...)
	}
	for _, line := range []string{"/move point:h8", "/undo", "/gomoku board", "/gomoku resign", "/gomoku offer-draw", "/gomoku export"} {
		refused(line, "no game", "/gomoku start")
	}
	refused("/gomoku board player:"+w.bob.ID, w.bob.Mention()+" has no game")
	refused("/gomoku start opponent:"+w.ann.ID, "cannot play yourself")
	refused("/gomoku start opponent:"+w.discord.NewBot("other").ID, "Other bots")
	w.private(w.ann.Run(w.discord.NewDM(), "/gomoku start opponent:"+w.bob.ID), "Only the AI")

	w.public(w.ann.Run(w.channel, "/gomoku start"))
	w.public(w.ann.Run(w.channel, "/move point:h8"))
	w.only(w.channel, "Move 2")
	refused("/gomoku start", "already have a game", "/gomoku resign", "or a thread")
	refused("/gomoku offer-draw", "plays every game to the end")
	refused("/move point:h8", "h8 is taken")
	refused("/move point:p8", "columns are a to o")
	refused("/move point:h16", "rows are 1 to 15")
	refused("/move point:8,8", "either way", "h8")
	refused("/move point:@everyone", "cannot read @everyone")
	refused("/move point:"+strings.Repeat("`x", 40), "cannot read")
	refused("/gomoku help", "five in a row", "/gomoku start")
	if moves := w.moves(w.ann, w.channel); len(moves) != 2 || len(w.channel.Messages()) != 1 {
		t.Errorf("the refusals left %v and %v", moves, w.channel.Messages())
	}
}

func TestMoveCompletesFreePoints(t *testing.T) {
	w := running(t)
	if got := w.ann.Complete(w.channel, "/move point:h"); len(got) != 0 {
		t.Errorf("with no game: %v", got)
	}
	w.duel(w.channel, "", "h8")
	got := w.bob.Complete(w.channel, "/move point:H")
	if len(got) != 14 || slices.Contains(got, discordtest.Choice{Label: "h8", Value: "h8"}) {
		t.Errorf("got %v", got)
	}
}

func TestWithoutAttachFilesTheBoardIsText(t *testing.T) {
	w := running(t)
	w.channel.SetPermissions(discordtest.AllPermissions &^ discordtest.AttachFiles)
	w.public(w.ann.Run(w.channel, "/gomoku start size:20"))
	w.public(w.ann.Run(w.channel, "/move point:k10"), "(X)")
	if board := w.only(w.channel, "Move 2", "(O)"); len(board.Files) > 0 {
		t.Errorf("got %v", board)
	}
	w.channel.SetPermissions(discordtest.AllPermissions)
	if board := w.public(w.ann.Run(w.channel, "/gomoku board")); len(board.Files) != 1 {
		t.Errorf("got %v", board)
	}
}

func TestStartsAtOnceLeaveOneGameAndNoFailure(t *testing.T) {
	w := running(t)
	var starts []*discordtest.Interaction
	for range 30 {
		starts = append(starts, w.ann.Run(w.channel, "/gomoku start size:9"))
	}
	for _, i := range starts {
		i.Wait() // The world fails the test if the log has an error.
	}
	w.exchange(w.ann, w.channel, "e5")
}
