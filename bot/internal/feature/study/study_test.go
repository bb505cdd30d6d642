package study_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	ft "gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/subject"
	"gomokubot/storage"
)

const back, forward, first, last = "◀\ufe0f", "▶\ufe0f", "⏮\ufe0f", "⏭\ufe0f"

// run gives Ann and Bob a pad, and no pictures, which are slow.
func run(t *testing.T, test func(*ft.World)) {
	t.Helper()
	ft.Run(t, func(w *ft.World) {
		w.Ann.Can.PadSize, w.Ann.Can.Attach = 5, false
		w.Bob.Can = w.Ann.Can
		test(w)
	})
}

func press(m ft.Member, board ft.Shown, labels ...string) ft.Shown {
	for _, label := range labels {
		board = m.Press(board, label).Public()
	}
	return board
}

func want(w *ft.World, s ft.Shown, words ...string) {
	w.Helper()
	if !s.Says(words...) {
		w.Fatalf("want %q in: %v", words, s)
	}
}

func exported(m ft.Member, tools ft.Shown) string {
	m.Can.Attach = true
	_, moves, _ := strings.Cut(string(m.Press(tools, "Export").Private("SGF").File.Data), "AP[gomoku-bot]")
	return strings.ReplaceAll(moves, "\n", "")
}

func withFile(m ft.Member, content string) ft.Member {
	m.Files = map[string]chat.File{"file": {Read: func(context.Context, int) ([]byte, error) { return []byte(content), nil }}}
	return m
}

func stored(w *ft.World) (a storage.Activity, err error) {
	err = w.Store.View(func(tx storage.Tx) (err error) {
		a, err = tx.LatestActivity(w.Ann.Place(), string(subject.SharedBoard))
		return err
	})
	return a, err
}

func TestALessonWithVariationsAndMarks(t *testing.T) {
	run(t, func(w *ft.World) {
		opened := w.Ann.Say("study rule:renju").Public("Study", "ann", "Renju, 15×15", "To move: black")
		board := press(w.Ann, opened, "h8", "i9", "g7", back, back)
		want(w, board, "Move 1 of 3")
		board = press(w.Ann, board, "h9", "Mark", "g8", "⚫", "i8", "i8", "Done", back)
		want(w, board, "Variation 2 of 2", "Next: i9 h9")
		if board.Says("Marked") || board.ID != opened.ID {
			t.Errorf("the marks have followed, or the board has moved: %v", board)
		}
		tools := press(w.Ann, board, forward, "More")
		want(w, tools, "played h9", "Marked: g8 h8", "^ B")
		if got := exported(w.Ann, tools); got != ";B[hh](;W[ig];B[gi])(;W[hg]TR[gh][hh]))" {
			t.Errorf("exported %s", got)
		}

		tools = press(w.Ann, tools, "Clear marks", "Make main", "1")
		want(w, tools, "played i9", "Variation 2 of 2")
		question := press(w.Ann, tools, "Delete move")
		want(w, question, "That is 2 moves")
		want(w, press(w.Ann, question, "Cancel", last), "played g7")
		w.Ann.Press(question, "Delete move").Private("changed first")
		tools = press(w.Ann, w.Ann.Say("study").Public(), "More", back, "Delete move", "Delete move", first)
		w.Ann.Press(tools, back).Private("empty board")
		if got := exported(w.Ann, tools); got != ";B[hh];W[hg])" {
			t.Errorf("exported %s", got)
		}
	})
}

func TestEveryPointCanBeMarkedByPadOrMenus(t *testing.T) {
	run(t, func(w *ft.World) {
		board := press(w.Ann, w.Ann.Say("study").Public(), "Mark", "Map", "a1–e5", "a1", "b2")
		want(w, board, "Marked: a1 b2")
		w.Ann.Can.PadSize = 0
		want(w, press(w.Ann, w.Ann.Say("study").Public(), "o", "o15", "Done", "a", "a15"), "black played a15")
	})
}

func TestTypedPointsAreTakenWholeOrNotAtAll(t *testing.T) {
	run(t, func(w *ft.World) {
		w.Ann.Say("place stones:h8").Private("none is open")
		old := w.Ann.Say("study size:19").Public()
		w.Ann.Say("place stones:1.h8,--,2.Ｈ９ marks:a1").Public("Move 3: black played h9", "Marked: a1")
		if !slices.Contains(w.Deleted(), old.ID) {
			t.Error("the old board is still there")
		}
		before, _ := stored(w)
		for line, refusal := range map[string]string{
			"place":                     "Give stones",
			"place stones:a1,h8":        "h8 is taken",
			"place stones:a1,z3":        "off the board",
			"place stones:???":          "cannot read",
			"place stones:a1 marks:a99": "off the board",
			"place marks:b1b2b3b4b5b6b7b8b9c1c2c3c4c5c6c7": "16 marks",
			"place stones:a1h10a2h11a3h12a4":               "game is over",
		} {
			w.Ann.Say(line).Private(refusal)
		}
		if after, _ := stored(w); string(after.State) != string(before.State) {
			t.Errorf("refusals have left %s", after.State)
		}
		w.Ann.Say("place stones:a1,--").Public("Move 5: black passed")
	})
}

func TestMoveGoesToTheStudyOnlyWhenNothingElseCanBeMeant(t *testing.T) {
	run(t, func(w *ft.World) {
		w.Ann.Say("study").Public()
		w.Bob.Say("move point:h8").Private("no game")
		board := w.Ann.Say("move point:h8").Public("Study", "played h8")
		w.Duel("", "")
		w.Ann.Say("move point:a1").Public("Game", "played a1")
		replying := w.Ann
		replying.Quoted = board.Pad[0][0].Data
		board = replying.Say("move point:i9").Public("Study", "played i9")
		replying.Say("move point:i10").Private("changed first")
		replying.Quoted, replying.RepliedTo = "", press(w.Ann, board, "More").Buttons[0].Data
		replying.Say("move point:i10").Public("Study", "played i10")

		w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
		w.Bob.Say("vote").Public()
		for _, answer := range w.Ann.Say("move point:g7").All {
			if answer.Says("Study") {
				t.Errorf("a vote went to the study: %v", answer)
			}
		}
	})
}

func TestAReplyToTheBoardGoesBeforeAPuzzle(t *testing.T) {
	run(t, func(w *ft.World) {
		tools := press(w.Ann, w.Ann.Say("study").Public(), "More")
		w.Ann.Say("puzzle difficulty:easy").Private()
		w.Ann.RepliedTo = tools.Buttons[0].Data
		w.Ann.Say("move point:a1").Public("Study", "played a1")
	})
}

func TestAMoveForAGameThatHasJustEndedStaysOffTheBoard(t *testing.T) {
	run(t, func(w *ft.World) {
		w.Ann.Say("study").Public()
		w.Duel("", "h8 h9")
		w.Bob.Press(w.Bob.Say("resign").Private(), "Resign")
		w.Ann.Say("move point:g7").Private("no game")
		w.Pass(time.Minute)
		w.Ann.Say("move point:g7").Public("Study", "played g7")
	})
}

func TestTheTeacherSaysWhoMayChangeTheBoard(t *testing.T) {
	run(t, func(w *ft.World) {
		board := w.Ann.Say("study").Public()
		for _, label := range []string{"h8", "Map", "Mark", forward} {
			w.Bob.Press(board, label).Private("Only the teacher")
		}
		w.Bob.Say("place stones:h8").Private("Only the teacher")
		w.Bob.Press(w.Bob.Press(board, "More").Private("ann leads"), "Ask to join").Private("can now see")
		if !slices.ContainsFunc(w.History(), func(s ft.Shown) bool { return s.ID == board.ID && s.Says("bob asks to join") }) {
			t.Error("the board does not show the request")
		}

		tools := press(w.Ann, board, "More")
		people := w.Ann.Press(w.Ann.Press(tools, "People").Private("1) ✋ bob"), "Allow 1").Private("1) bob is allowed")
		board = press(w.Bob, board, "h8")
		w.Bob.Press(tools, "People").Private("Only the teacher says")
		w.Member("eve").Press(w.Member("eve").Press(tools, "People").Private("leads this study"), "Ask to join").Private("ask to join")
		w.Bob.Press(tools, "Close study").Private("teacher or an admin")
		people = w.Ann.Press(people, "Remove 1").Private()
		w.Bob.Press(board, "h9").Private("Only the teacher")
		people = w.Ann.Press(people, "Allow everyone").Private()
		board = press(w.Bob, board, "h9")
		w.Ann.Press(people, "Only those I allow")
		w.Bob.Press(board, "g9").Private("Only the teacher")
	})
}

func TestTheListsOfPeopleAreBounded(t *testing.T) {
	run(t, func(w *ft.World) {
		w.Ann.Can.PickPeople, w.Ann.Accounts = true, map[string]chat.Account{"robot": chat.OtherBot}
		board := w.Ann.Say("study").Public()
		people := w.Ann.Press(press(w.Ann, board, "More"), "People").Private()
		w.Ann.Use(people, people.Menus[0].Data, "robot").Private("Bots cannot")
		for i := range 6 {
			pupil := w.Member(fmt.Sprint("pupil", i))
			pupil.Press(pupil.Press(board, "More").Private(), "Ask to join")
		}
		for i := range 10 {
			people = w.Ann.Use(people, people.Menus[0].Data, fmt.Sprint("helper", i)).Private("is allowed")
		}
		if want(w, people, "1) ✋ pupil1", "15) helper9"); len(people.ButtonRows())+len(people.Menus) > 5 {
			t.Errorf("%d rows of buttons", len(people.ButtonRows()))
		}
		w.Ann.Press(people, "Allow 1").Private("10 people")
	})
}

func TestOfTwoTapsOnOnePositionTheFirstCounts(t *testing.T) {
	run(t, func(w *ft.World) {
		board := w.Ann.Say("study").Public()
		w.Ann.Press(w.Ann.Press(press(w.Ann, board, "More"), "People").Private(), "Allow everyone")
		placing := press(w.Ann, board, "h8")
		w.Bob.Press(board, "g7").Private("changed first")
		marking := press(w.Ann, placing, "Mark")
		w.Bob.Press(placing, "g7").Private("changed first")
		press(w.Ann, marking, "g7")
		want(w, press(w.Bob, marking, "i9"), "Move 1", "Marked: g7 i9")
		if len(w.Deleted()) > 0 {
			t.Error("the board was taken for a leftover")
		}
	})
}

func TestItStartsFromAGameOrARecord(t *testing.T) {
	run(t, func(w *ft.World) {
		w.Duel("", "h8 a1 h9 a2")
		w.Ann.Say("study game:1").Private("still going")
		w.Bob.Press(w.Bob.Say("resign").Private(), "Resign")
		w.Ann.Say("study game:1 moves:h8").Private("only one")
		w.Ann.Say("study moves:h8,h8").Private("h8")
		if _, err := stored(w); !errors.Is(err, storage.ErrNotFound) {
			t.Fatalf("a refusal has begun a study: %v", err)
		}
		press(w.Ann, w.Ann.Say("study game:1").Public("Move 4: white played a2"), "More", "Close study", "Close study")

		answers := withFile(w.Bob, "(;GM[4]SZ[9];B[ee]C[hi](;W[ed]CR[aa])(;W[ff];B[ff]))").Say("study file:a.sgf")
		if remark := answers.Private("stop early", "comments"); remark.Says("main line") {
			t.Errorf("the variations were kept, but: %v", remark)
		}
		if got := exported(w.Bob, press(w.Bob, answers.Public("9×9", "Variation 1 of 2"), "More")); got != ";B[ee](;W[ed]TR[aa])(;W[ff]))" {
			t.Errorf("exported %s", got)
		}
	})
}

func TestAFullStudyRefusesAMoveAndStillFitsItsMessage(t *testing.T) {
	run(t, func(w *ft.World) {
		sgf := []byte("(;GM[4]SZ[20]")
		for i := range 380 {
			sgf = fmt.Appendf(sgf, "(;B[%c%c];W[at];B[bt])", 'a'+i%20, 'a'+i/20)
		}
		answers := withFile(w.Ann, string(sgf)+")").Say("study file:a.sgf")
		answers.Private("1000 moves")
		w.Ann.Say("place stones:k10").Private("1000 moves")
		tools := press(w.Ann, answers.Public(), "More", "24", "36", first)
		if want(w, tools, "Variation 37 of 334", "…"); len(tools.Menus[0].Choices) != chat.MaxChoices {
			t.Errorf("%d choices", len(tools.Menus[0].Choices))
		}
		w.Ann.Press(tools, "Export").Private("too long")
	})
}

func TestAChannelHasOneStudyUntilItIsClosed(t *testing.T) {
	run(t, func(w *ft.World) {
		old := w.Ann.Say("study moves:h8").Public()
		w.Bob.Say("study size:9").Private("already open")
		board := w.Bob.Say("study").Public("ann", "played h8")
		if board.ID == old.ID || !slices.Contains(w.Deleted(), old.ID) {
			t.Error("the board has not moved down")
		}
		if visit := w.Bob.Press(board, "More").Private(); len(visit.Buttons) != 2 {
			t.Errorf("Bob is offered %v", visit.Buttons)
		}
		w.Pass(24 * time.Hour)
		closed := w.Bob.Press(w.Bob.Press(board, "More").Private(), "Close study").Public("closed")
		w.Ann.Press(board, "h9").Private("is over")

		next := w.Bob.Say("study size:9").Public("bob", "9×9")
		if got := exported(w.Bob, closed); got != ";B[hh])" {
			t.Errorf("exported %s", got)
		}
		w.Ann.Admin = true
		w.Ann.Press(w.Ann.Press(next, "More").Private(), "Close study").Public("closed")
		w.Pass(29 * 24 * time.Hour)
		exported(w.Bob, closed)
		w.Pass(24 * time.Hour)
		w.Bob.Press(closed, "Export").Private("is over")
		if _, err := stored(w); !errors.Is(err, storage.ErrNotFound) {
			t.Errorf("after 30 days: %v", err)
		}
	})
}

func TestWhereItCannotWorkItSaysSo(t *testing.T) {
	run(t, func(w *ft.World) {
		guest := w.Ann
		guest.Can.AnswersOnly = true
		guest.Say("study").Private("does not work here")
		w.Ann.Server, w.Ann.Can.SeatPeople = "", false
		w.Ann.Press(press(w.Ann, w.Ann.Say("study").Public(), "h8", "More"), "People").Private("Nobody else")
	})
}
