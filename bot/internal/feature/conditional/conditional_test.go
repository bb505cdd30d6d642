package conditional_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
	"gomokubot/storage"
)

type world = featuretest.World

func send(m featuretest.Member, moves string) featuretest.Answers {
	return m.SayWith("if", "moves", moves)
}

// stored returns the first game, and the plans in it.
func stored(w *world) (m match.Match, plans map[string]storage.Plan) {
	w.Helper()
	plans = map[string]storage.Plan{}
	err := w.Store.View(func(tx storage.Tx) (err error) {
		m, err = tx.Match(1)
		for _, user := range []string{"ann", "bob"} {
			if plan, _ := tx.Plan(m, user); !plan.IsEmpty() {
				plans[user] = plan
			}
		}
		return err
	})
	if err != nil {
		w.Fatal(err)
	}
	return m, plans
}

func expectMoves(w *world, want string) {
	w.Helper()
	if m, _ := stored(w); fmt.Sprint(m.Game.Moves()) != "["+want+"]" {
		w.Fatalf("the game is %v, want %s", m.Game.Moves(), want)
	}
}

func TestAReplyIsPlayedAtOnceAndOnce(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		w.Duel("", "h8")
		send(w.Ann, "if h9 then i9, then j9 k9; g7 g8").Private("1) h9 → i9 · j9 → k9", "2) g7 → g8")
		repeated := w.Bob
		repeated.ID = "twice"
		board := repeated.Say("move point:h9").Public("Move 2: white played h9. The answer came at once: black played i9.", "Your move, bob")
		repeated.Say("move point:h9")
		expectMoves(w, "h8 h9 i9")
		if board.Ping != "" {
			t.Errorf("the answer to Bob's own move pings %s", board.Ping)
		}
		if w.Pass(time.Minute); w.Latest().Ping != "bob" {
			t.Errorf("Bob, who may have left, is not called: %v", w.Latest())
		}
		list := w.Ann.Say("if").Private("1) j9 → k9", "Played for you: h9 → i9 (move 3)")
		if list.Says("g7") {
			t.Errorf("a line that missed is still listed: %v", list)
		}

		w.Bob.Say("move point:a1").Public("Your move, ann")
		w.Ann.Say("move point:a2")
		w.Bob.Say("move point:j9").Public("Your move, ann")
		w.Ann.Say("if").Private("no conditional moves", "h9 → i9 (move 3)")
	})
}

func TestBothPlayersLinesChainToTheEnd(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		w.Duel("", "h8")
		send(w.Ann, "a1 i8 a2 j8 a3 k8 a4 l8")
		send(w.Bob, "a1 i8 a2 j8 a3 k8 a4").Private("1) (a1) · i8 → a2")
		expectMoves(w, "h8")
		w.Bob.Say("move point:a1").Public("At once there followed …, a2, j8, a3, k8, a4, l8.", "wins", "(+162)")
		if m, plans := stored(w); m.Outcome.Reason != match.Five || len(plans) > 0 {
			t.Errorf("the game ends as %v, and leaves %v", m.Outcome, plans)
		}
	})
}

func TestAnUndoEndsLinesAndAnOfferDoesNot(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		w.Duel("", "h8")
		send(w.Ann, "h9 i9 j9 k9")
		w.Bob.Press(w.Ann.Say("undo").Public(), "Decline")
		w.Bob.Say("offer-draw")
		w.Bob.Say("move point:h9").Public("black played i9", "offers a draw")
		w.Ann.Press(w.Ann.Say("board").Public(), "Decline")

		undone := w.Ann.Press(w.Bob.Say("undo").Public("2 moves"), "Accept").Public("agreed to the undo")
		if _, plans := stored(w); len(plans) > 0 || undone.Says("at once") {
			t.Errorf("the undo leaves %v, and says %v", plans, undone)
		}
		w.Bob.Say("move point:h9")
		expectMoves(w, "h8 h9")
	})
}

func TestABadLineChangesNothing(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		w.Duel("rule:renju", "g8 a1 i8 a3 h7 a5 h9")
		send(w.Ann, "b1 b2")
		var many, deep string
		for row := range 15 {
			many += fmt.Sprintf("n%d o1;", row+1)
		}
		for row := range 9 {
			deep += fmt.Sprintf("n%d o%d ", row+1, row+1)
		}
		for typed, words := range map[string]string{
			"c1 c2; d1":                 "ends with your opponent's d1",
			"c1 g8":                     "g8 would be taken",
			"c1 c1":                     "c1 would be taken",
			"c1 h8":                     "would forbid h8",
			"c1 p1":                     "off the board",
			"b1 b3":                     "Line 1 already answers b1 with b2",
			"c1 c2 d1 d2; c1 c2 d1 d3":  "answer d1 with both d2 and d3",
			"a2 o1 a4 o2":               "over before o2",
			"hello":                     "cannot read hello",
			"clear 2":                   "no line 2",
			"#7 c1 c2":                  "no game with that number",
			many:                        "15 lines",
			deep:                        "16 moves",
			strings.Repeat("c1 ", 1000): "over 1000 characters",
		} {
			send(w.Ann, typed).Private(words)
			if _, plans := stored(w); fmt.Sprint(plans["ann"].Lines) != "[[b1 b2]]" {
				t.Fatalf("%q leaves %v", typed, plans)
			}
		}
		send(w.Bob, "c1 c2").Private("It is your turn, so I stored nothing")

		send(w.Ann, "b1 b2 c1 c2; b1 b2; d1 pass").Private("1) b1 → b2 · c1 → c2\n2) d1 → --")
		list := send(w.Ann, "clear 1").Private("1) d1 → --")
		w.Ann.Press(list, "Clear all").Private("no conditional moves")
	})
}

func TestTheFullestListFitsADiscordMessage(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		w.Ann.Say("preferences auto-block:on")
		w.Duel("size:20", "h8")
		const played = "a10 a11 a12 a13 a14 a15 a16 a17 t10 t11 t12 t13 t14 t15 t16 t17"
		send(w.Ann, played)
		for i, point := range strings.Fields(played) {
			if i%2 == 0 {
				w.Bob.Say("move point:" + point)
			}
		}
		for _, length := range []int{16, 8} {
			send(w.Ann, "clear")
			for column := 'c'; column < 'c'+15; column++ {
				var line strings.Builder
				for i := range length {
					fmt.Fprintf(&line, "%c%d ", column+rune(i/8), 10+i%8)
				}
				if answers := send(w.Ann, line.String()); length == 16 && column >= 'c'+7 {
					answers.Private("120 moves in all")
				}
			}
			for _, w.Ann.Language = range text.Languages() {
				list := w.Ann.Say("if").Private("7) ")
				size := utf8.RuneCountInString(list.String())
				for _, span := range list.Text {
					size += map[chat.Format]int{chat.Bold: 4, chat.Code: 2, chat.CommandName: 32}[span.Format]
				}
				if size > 2000 {
					t.Errorf("in %s, lines of %d moves take %d characters", w.Ann.Language, length, size)
				}
			}
		}
	})
}

func TestOnlySlowGamesBetweenPeopleTakeLines(t *testing.T) {
	for options, words := range map[string]string{"clock:5m": "an hour or more", "opening:swap2": "after the opening", "clock:1h": "1) h9"} {
		featuretest.Run(t, func(w *world) {
			w.Duel(options, "")
			w.Ann.Say("move point:h8")
			send(w.Ann, "h9 i9").Private(words)
			eve := w.Member("eve")
			send(eve, "#1").Private("no game with that number")
			eve.Say("start")
			send(eve, "h9 i9").Private("against a person")
		})
	}
}

func TestNothingThatTheOpponentSeesDependsOnLines(t *testing.T) {
	seen := func(lines string) (all []string) {
		featuretest.Run(t, func(w *world) {
			w.Duel("", "h8")
			send(w.Ann, lines).Private()
			from := len(w.History())
			for _, viewer := range []chat.Viewer{{Game: 1}, {Game: 1, Platform: featuretest.Platform, User: "bob"}} {
				page, err := w.Bot.Pages().Page(w.Context(), viewer)
				encoded, _ := json.Marshal(page)
				all = append(all, fmt.Sprint(string(encoded), err))
			}
			for _, line := range []string{"if", "if moves:h9i9j9", "if moves:clear", "export format:sgf", "games", "board", "move point:a1"} {
				w.Bob.Say(line)
			}
			w.Pass(time.Hour)
			for _, shown := range w.History()[from:] {
				all = append(all, fmt.Sprint(shown, shown.Ping, len(shown.Buttons), shown.File))
			}
		})
		return all
	}
	if with, without := seen("h9 j10 k11 l12"), seen("clear"); !slices.Equal(with, without) || len(with) < 9 {
		t.Errorf("with lines: %.300q\nwithout: %.300q", with, without)
	}
}

func TestWhereWhispersLeakItGoesOnInThePrivateChat(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		w.Duel("", "h8")
		inGroup := w.Ann
		inGroup.Can.Whisper, inGroup.PrivateChannel = false, "dm-ann"
		answer := send(inGroup, "h9 i9").Private("stored nothing")
		if _, plans := stored(w); answer.Says("h9") || answer.Buttons[0].Opens != "if_1" || len(plans) > 0 {
			t.Errorf("got %v with %v, and stored %v", answer, answer.Buttons, plans)
		}
		ann, bob := w.Alone("ann"), w.Alone("bob")
		send(ann, "h9 i9").Private("game 1", "h9 → i9")

		bob.Follow(ann.Say("invite color:black").Public().Code())
		ann.Say("move point:h8")
		list := ann.Press(ann.Say("if moves:g7g8").Private("Which game"), "Game 2").Private("game 2", "1) g7 → g8")
		ann.Reply(list, "if moves:f6f7").Private("game 2", "2) f6 → f7")
		send(ann, "#1 e5 e6").Private("game 1", "2) e5 → e6")

		if board := bob.Say("move point:g7").Public("black played g8", "Your move"); board.Says("for you") {
			t.Errorf("Bob is told how the move was made: %v", board)
		}
		ann.Sees("white played g7", "Played for you: g8.")
	})
}

func TestThePageSetsLinesAndItsMovesAreAnswered(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		w.Duel("", "h8")
		m, _ := stored(w)
		act := func(user string, action chat.PageAction) string {
			action.ID = action.Action + action.Text
			answer, err := w.Bot.Pages().Act(w.Context(), chat.Viewer{Game: 1, Platform: featuretest.Platform, User: user}, action)
			return fmt.Sprint(answer.Words, err)
		}
		for _, step := range []struct {
			user, text string
			position   uint32
			want       string
		}{
			{"", "", m.Position, "no such page"},
			{"eve", "", m.Position, "no such page"},
			{"ann", "g7 g8", m.Position - 1, "position has changed"},
			{"ann", "h9 i9", m.Position, "1) h9 → i9"},
			{"bob", "", m.Position, "no conditional moves"},
		} {
			if got := act(step.user, chat.PageAction{Action: "if", Text: step.text, Position: step.position}); !strings.Contains(got, step.want) {
				t.Errorf("%+v: got %s", step, got)
			}
		}
		act("bob", chat.PageAction{Action: chat.PageMove, Point: "h9", Position: m.Position})
		expectMoves(w, "h8 h9 i9")
	})
}

func TestAutoBlock(t *testing.T) {
	for name, c := range map[string]struct{ options, preference, moves, then string }{
		"a four":                  {"", "on", "h8 g8 i8 a1 j8 a3 k8", " l8"},
		"by default":              {"", "", "h8 g8 i8 a1 j8 a3 k8", ""},
		"in a quick game":         {"clock:5m", "on", "h8 g8 i8 a1 j8 a3 k8", ""},
		"an open four":            {"", "on", "h8 a5 i8 a1 j8 a3 k8", ""},
		"two answers under caro":  {"rule:caro", "on", "h8 g8 i8 a1 j8 a3 k8", ""},
		"with a win at hand":      {"", "on", "h8 g8 i8 g9 j8 g10 a1 g11 k8", ""},
		"a forbidden only answer": {"rule:omok", "on", "h8 g8 i8 l9 j8 l10 a1 m9 a3 n10 k8", ""},
	} {
		t.Run(name, func(t *testing.T) {
			featuretest.Run(t, func(w *world) {
				if c.preference != "" {
					w.Bob.Say("preferences auto-block:" + c.preference).Private("auto-block: on")
				}
				w.Duel(c.options, c.moves)
				expectMoves(w, c.moves+c.then)
			})
		})
	}
}

func TestAnUndoneBlockIsNotPlayedAgain(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		w.Bob.Say("preferences auto-block:on")
		w.Duel("", "h8 g8 i8 a1 j8 a3 k8")
		w.Bob.Say("if").Private("k8 → l8 (move 8)", "auto-block is on")
		w.Ann.Press(w.Bob.Say("undo").Public(), "Accept")
		expectMoves(w, "h8 g8 i8 a1 j8 a3 k8")
	})
}

func TestDeletingDataDeletesBothPlayersLines(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		w.Duel("", "h8 a1 h7")
		send(w.Ann, "h9 i9")
		send(w.Bob, "g7 g8 g9")
		question := w.Ann.Say("delete-my-data").Private()
		w.Ann.Press(question, question.Buttons[0].Label)
		if _, plans := stored(w); len(plans) > 0 {
			t.Errorf("%v is left", plans)
		}
	})
}
