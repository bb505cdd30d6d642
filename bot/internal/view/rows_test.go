package view

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// Discord takes five buttons in a row, and under a pad and its menu one such row.
func TestEveryBoardHasRoomForOpen(t *testing.T) {
	v, random := View{Printer: text.English()}, rand.New(rand.NewPCG(1, 2))
	check := func(m match.Match) {
		t.Helper()
		for _, padSize := range []int{0, 5} {
			for _, answersOnly := range []bool{false, true} {
				options := BoardOptions{
					TextOnly: true, PadSize: padSize, AnswersOnly: answersOnly, Page: &chat.PageLink{Game: 1}, Ladder: []string{"easy", "medium", "hard"},
				}
				board, err := v.Board(m, options)
				board = v.ForAnswers(board, m, options)
				rows := board.ButtonRows()
				isLong := func(row []chat.Button) bool { return len(row) > 5 }
				if err != nil || slices.ContainsFunc(rows, isLong) || board.Pad != nil && len(rows) > 1 || len(rows)+len(board.Menus) > 5 {
					t.Fatalf("%v: %+v has the rows %+v", err, m, rows)
				}
			}
		}
	}
	verbs := append(match.Choices(), match.Accept, match.Undo, match.Draw, match.DeclineUndo, match.DeclineDraw)
	for _, opening := range match.Openings() {
		for _, guest := range []match.Player{{User: "bob"}, {Level: "medium"}} {
			for range 4 {
				rule, size := game.Freestyle, opening.MinSize()
				if !opening.Allows(rule) {
					rule = game.Renju
				}
				empty, _ := game.New(rule, size)
				proposal := match.Proposal{
					ID: 1, Place: match.Place{Server: "server"}, Host: match.Player{User: "ann"}, Guest: guest, Game: empty, Opening: opening, Seed: random.Uint64(),
				}
				m, err := match.New(proposal, time.Time{})
				if err != nil {
					t.Fatal(err)
				}
				for m.Phase != match.Over {
					action := match.Action{Verb: match.Move, By: m.ToMove(), Point: game.Point{Col: random.IntN(size), Row: random.IntN(size)}}
					action.Count = 1 + random.IntN(match.MaxDeclared)
					if random.IntN(3) == 0 {
						action.Verb, action.By = verbs[random.IntN(len(verbs))], []match.Player{m.Black, m.White}[random.IntN(2)]
					}
					if next, err := m.Apply(action, time.Time{}); err == nil {
						m = next
						check(m)
					}
				}
			}
		}
	}
}
