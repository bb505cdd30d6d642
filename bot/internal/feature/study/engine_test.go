package study_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	ft "gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/feature/study"
)

func TestTheEngineAnswersOnTheBoard(t *testing.T) {
	run(t, func(w *ft.World) {
		board := press(w.Ann, w.Ann.Say("study moves:h8,a1,h9,a2,h10,a3,h11,h12").Public(), "More", "Ask the AI")
		want(w, board, "h7 makes five")
		if board = press(w.Ann, board, "h7"); !board.Says("A win for black") || board.Says("makes five") {
			t.Errorf("after the move: %v", board)
		}
	})
}

func TestAnAnswerIsDroppedIfTheBoardChangesMeanwhile(t *testing.T) {
	run(t, func(w *ft.World) {
		tools := press(w.Ann, w.Ann.Say("study moves:h8,a1,h9,a2,h10,a3,h11,h12").Public(), "More")
		w.Ann.Press(w.Ann.Press(tools, "People").Private(), "Allow everyone")
		study.WhileThinking(t, func() { press(w.Bob, tools, back) })
		w.Ann.Press(tools, "Ask the AI").Private("changed first")
		board := w.Ann.Say("study").Public("Move 7")
		if board.Says("💡") {
			t.Errorf("the answer is shown for another position: %v", board)
		}

		tools = press(w.Ann, board, "More", forward)
		study.WhileThinking(t, func() { w.Bob.Say("place marks:b2").Public() })
		want(w, press(w.Ann, tools, "Ask the AI"), "h7 makes five", "Marked: b2")
	})
}

func TestTheEngineIsSilentOnALiveGame(t *testing.T) {
	run(t, func(w *ft.World) {
		w.Duel("", "h8 h9 i9 j10 g10 j7")
		teacher := w.Member("teacher")
		teacher.Channel, teacher.Can = "class", w.Ann.Can
		tools := press(teacher, teacher.Say("study").Public(), "More")
		for _, stones := range []string{
			"h8,h9,i9,j10,g10,j7", "f10,i7,h9,i10,g8,g9", // in another order, and shifted
			"a1,o1,a15,o15,a3,o3,h8,h9,i9,j10,g10,j7", "--,h8,h9,i9,j10,g10,j7", // after stones that do not matter, and with the colors exchanged
		} {
			tools = press(teacher, teacher.Say("place stones:"+stones).Public(), "More")
			teacher.Press(tools, "Ask the AI").Private("too close to game 1")
			tools = press(teacher, tools, first)
		}
		want(w, press(teacher, tools, "Ask the AI"), "💡")
	})
}

func TestTheEngineIsSilentOnALiveVote(t *testing.T) {
	run(t, func(w *ft.World) {
		w.Bob.Say("vote difficulty:easy color:black").Public()
		var moves []string
		for i, point := range []string{"a1", "o1"} {
			w.Bob.Say("vote point:" + point)
			w.Pass(time.Minute)
			w.Pass(10 * time.Second)
			_, answer, _ := strings.Cut(w.Bob.Say("vote").Public(fmt.Sprint("Move ", 2*i+2)).String(), "white played ")
			answer, _, _ = strings.Cut(answer, ".")
			moves = append(moves, answer)
		}
		w.Ann.Say("study").Public()
		tools := press(w.Ann, w.Ann.Say("place stones:o1,"+moves[1]+",a1,"+moves[0]).Public(), "More")
		w.Ann.Press(tools, "Ask the AI").Private("too close")
	})
}
