package posted_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/view"
	"gomokubot/game/record"
	"gomokubot/storage"
)

const (
	day = 24 * time.Hour
	// In openThree black wins in two, by g8 or k8, and loses by any quiet move.
	openThree = "h8,c3,i8,d3,j8,e3"
	// A World begins on a Saturday, at midnight UTC.
	daily = "puzzles every:day time:9:00 difficulty:easy"
)

type (
	world  = featuretest.World
	member = featuretest.Member
	shown  = featuretest.Shown
)

func admin(w *world) member {
	m := w.Member("admin")
	m.Admin = true
	return m
}

// pass also waits for the result of a delivery, which is saved a moment after it.
func pass(w *world, d time.Duration) {
	w.Pass(d)
	time.Sleep(time.Second)
	w.Pass(0)
}

func restart(w *world, down time.Duration) {
	w.Restart(down)
	w.SetOnline(true)
	pass(w, 0)
}

// posts returns each public message as it now is, the oldest first.
func posts(w *world) (all []shown) {
	for _, s := range w.History() {
		if i := slices.IndexFunc(all, func(old shown) bool { return old.ID == s.ID }); i >= 0 {
			all[i] = s
		} else if !s.Private {
			all = append(all, s)
		}
	}
	return all
}

func wantPosts(w *world, count int) []shown {
	w.Helper()
	all := posts(w)
	if len(all) != count {
		w.Fatalf("want %d posts, got %v", count, all)
	}
	return all
}

func want(w *world, s shown, words ...string) {
	w.Helper()
	if !s.Says(words...) {
		w.Fatalf("want %q, got %v", words, s)
	}
}

func postOwn(w *world) shown {
	w.Helper()
	admin(w).Say("puzzles moves:" + openThree).Private("is up")
	return posts(w)[len(posts(w))-1]
}

func solve(m member, post shown) shown {
	m.Press(post, "Solve").Private()
	m.Say("move point:g8").Private("keeps the win")
	answers := m.Say("move point:f8")
	if !answers.Private().Says("Solved!") {
		answers = m.Say("move point:k8")
	}
	return answers.Private("Solved!")
}

func TestMembersSolveInPrivateAndThePostOnlyCounts(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		post := postOwn(w)
		want(w, post, "Club puzzle 1", "black", "2 moves", "Nobody has solved")

		w.Ann.Can.PadSize = 5
		board := w.Ann.Press(post, "Solve").Private("no wrong move")
		if slices.ContainsFunc(board.Buttons, func(b chat.Button) bool { return b.Label == "Solution" }) {
			w.Error("an open puzzle offers its solution")
		}
		w.Ann.Use(board, strings.Replace(board.Buttons[0].Data, string(view.Pan), string(view.PuzzleSolution), 1), "").Private("still open")
		wrong := w.Ann.Press(w.Ann.Press(w.Ann.Press(board, "Map").Private(), "k11–o15").Private(), "o15").Private("no forced win", "not for the streak")
		w.Ann.Press(board, "g8").Private("moved on")
		w.Ann.Press(wrong, "Try again").Private("Force a win")
		want(w, solve(w.Ann, post), "Streak: 0", "count as a solver")

		restart(w, 0)
		done := solve(w.Bob, post)
		want(w, done, "Streak: 1")
		w.Bob.Press(done, "Start over").Private("Force a win")
		want(w, solve(w.Bob, post), "Streak: 1")
		for i := range 5 {
			solve(w.Member(fmt.Sprint("member", i)), post)
		}
		pass(w, 15*time.Second)

		public := slices.DeleteFunc(w.History(), func(s shown) bool { return s.Private })
		if len(public) != 2 {
			w.Fatalf("want a post and one edit for seven solvers, got %v", public)
		}
		want(w, wantPosts(w, 1)[0], "Solved by 7", "first try: 6")
		for _, s := range public {
			all := fmt.Sprint(s, s.File.Alt, s.Buttons, s.Pad, s.Menus)
			if strings.Contains(all, "g8") || strings.Contains(all, "k8") || !slices.Equal(s.File.Data, post.File.Data) {
				w.Errorf("the post gives something away: %s", all)
			}
		}
		w.Ann.Say("stats player:bob").Private("1 solved", "streak 1")

		w.Bob.Press(w.Bob.Say("delete-my-data").Private(), "Delete my data")
		pass(w, 15*time.Second)
		want(w, posts(w)[0], "Solved by 6", "first try: 5")
		if w.Bob.Say("stats").Private().Says("Club") {
			w.Error("a deleted member has a streak")
		}
		w.Bob.Say("move point:g8").Private("no game")
	})
}

func TestTheNextPostShowsTheLastSolution(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		first := postOwn(w)
		admin(w).Say(daily).Private("One a day", "09:00 UTC", "Easy", fmt.Sprint(w.Clock.Now().Add(9*time.Hour).Unix()), "that is UTC")
		pass(w, 9*time.Hour)
		all := wantPosts(w, 2)
		want(w, all[0], "closed", "The win starts with")
		want(w, all[1], "Club puzzle 2", "Easy", "In puzzle 1, the win started with")

		_, line, _ := strings.Cut(all[1].String(), "The line: ")
		entry := record.ReadEach([]byte(openThree+" "+strings.TrimSuffix(line, ".")), record.Defaults{Size: 15})[0]
		if entry.Err != nil || entry.Game.Winner().String() != "black" {
			w.Errorf("%q is no win for black: %v", line, entry.Err)
		}
		if picture := w.Ann.Press(all[1], "Last solution").Private("The win starts with"); slices.Equal(picture.File.Data, first.File.Data) {
			w.Error("the solution is not drawn")
		}
		w.Ann.Press(w.Ann.Press(all[0], "Practise").Private("practice"), "Solution").Private("The win starts with")
		want(w, solve(w.Bob, first), "Streak: 0", "practice")

		admin(w).Say("puzzles every:off").Private("None are scheduled", "stays open")
		pass(w, 7*day)
		want(w, wantPosts(w, 2)[1], "closed")
		pass(w, 8*day)
		w.Ann.Press(all[1], "Solve").Private("no longer kept")
		pass(w, 90*day)
		err := w.Store.View(func(tx storage.Tx) error {
			for _, kind := range []string{"puzzle-series", "posted-puzzle"} {
				if _, err := tx.LatestActivity(w.Ann.Place(), kind); !errors.Is(err, storage.ErrNotFound) {
					w.Errorf("a %s is left: %v", kind, err)
				}
			}
			return nil
		})
		if err != nil {
			w.Fatal(err)
		}
	})
}

func TestAStreakEndsOnlyOverAPuzzleThatHadItsDay(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		closeAfter := func(d time.Duration) {
			pass(w, d)
			admin(w).Say("puzzles every:off").Private("is closed")
		}
		solve(w.Ann, postOwn(w))
		closeAfter(day)
		postOwn(w)
		closeAfter(time.Hour)
		want(w, solve(w.Ann, postOwn(w)), "Streak: 2")

		admin(w).Say(daily)
		pass(w, 8*time.Hour)
		restart(w, 3*day)
		w.Ann.Say("stats").Private("streak 2")
		pass(w, day)
		w.Ann.Say("stats").Private("2 solved", "streak 0", "best 2")
	})
}

func TestDowntimePostsNoBacklog(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		admin(w).Say(daily)
		restart(w, 5*day+12*time.Hour)
		wantPosts(w, 1)
		restart(w, 3*day+20*time.Hour) // an hour before the next
		wantPosts(w, 1)
		pass(w, time.Hour)
		want(w, wantPosts(w, 2)[1], "Club puzzle 2")

		w.FailWith(errors.New("the platform is down"))
		for range 3 {
			pass(w, day)
		}
		w.FailWith(nil)
		failed := len(w.History())
		pass(w, 23*time.Hour)
		pass(w, time.Hour)
		if after := w.History()[failed:]; len(after) != 2 || !after[0].Says("Club puzzle 3") || !after[1].Says("Club puzzle 2", "closed") {
			w.Errorf("want one post, and the last one closed, got %v", after)
		}
		pass(w, day)
		w.Ann.Sees("Club puzzle 4")
	})
}

func TestTurningASeriesOffDropsThePostThatIsOwed(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		admin(w).Say(daily)
		w.FailWith(errors.New("the platform is down"))
		pass(w, 9*time.Hour)
		admin(w).Say("puzzles every:off").Private("None are scheduled")
		w.FailWith(nil)
		failed := len(w.History())
		pass(w, time.Hour)
		if after := w.History()[failed:]; len(after) > 0 {
			w.Fatalf("the series is off, but: %v", after)
		}
		admin(w).Say("puzzles moves:" + openThree).Private("Puzzle 1 is up")
	})
}

func TestWhereWhispersLeakThePuzzleIsSolvedInThePrivateChat(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		boss, inGroup, alone := admin(w), w.Ann, w.Alone("ann")
		boss.Can.Whisper, boss.PrivateChannel = false, "dm-admin"
		inGroup.Can.Whisper, inGroup.PrivateChannel = false, alone.Channel
		boss.Say("puzzles moves:" + openThree)
		var id uint64
		var secret string
		if _, err := fmt.Sscanf(posts(w)[0].Buttons[0].Opens, chat.OpensPuzzle+"%d_%s", &id, &secret); err != nil {
			w.Fatal(err)
		}
		alone.Use(shown{}, view.SolveControl(id, "guess").Encode(), "").Private("no longer kept")
		board := alone.Use(shown{}, view.SolveControl(id, secret).Encode(), "").Private("Force a win")
		if answer := inGroup.Use(board, board.Targets.Control, "g8").Private("private chat"); answer.File != nil || answer.Says("g8") {
			w.Errorf("the group is shown %v", answer)
		}
		inGroup.Say("move point:g8").Private("no game")
		alone.Say("move point:g8").Private("keeps the win")
		w.Bob = w.Alone("bob")
		alone.Follow(w.Bob.Say("invite color:white").Public().Code())
		alone.Press(alone.Say("move point:k8").Private(), "The puzzle").Private("Solved!")
		alone.Say("review moves:" + openThree).Private("still open")
	})
}

func TestTheEngineDoesNotHelpWithAnOpenPuzzle(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		const mirrored = "h8,m3,g8,l3,f8,k3"
		w.Bob.Say("start difficulty:easy moves:" + openThree).Public()
		postOwn(w)
		w.Bob.Say("hint").Private("club puzzle 1")
		for _, line := range []string{"review moves:" + openThree + ",c1", "review moves:" + mirrored, "start moves:" + mirrored, "puzzles moves:" + mirrored} {
			admin(w).Say(line).Private("club puzzle 1")
		}
		admin(w).Say("puzzles every:off")
		w.Bob.Say("hint").Private("💡")

		own := w.Ann.Say("puzzle difficulty:easy").Private("Puzzle 5")
		admin(w).Say("puzzles moves:" + strings.ReplaceAll(record.FormatList(coach.PuzzleAt(4).Game.Moves()), " ", ",") + " rule:" + coach.PuzzleAt(4).Game.Rule().String()).Private("is up")
		w.Ann.Press(own, "Solution").Private("club puzzle 2")
		w.Ann.Say("move point:a1").Private("club puzzle 2")
	})
}

func TestTypedMovesGoToThePuzzleThatWasTouchedLast(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		post := postOwn(w)
		w.Ann.Say("puzzle difficulty:easy")
		w.Ann.Press(post, "Solve")
		w.Ann.Say("move point:g8").Private("Club puzzle 1")
		w.Ann.Say("puzzle difficulty:easy")
		w.Ann.Say("move point:a1").Private("Puzzle 9")
		w.Ann.Press(post, "Solve").Private("keeps the win")
		pass(w, time.Hour)
		w.Ann.Say("move point:k8").Private("no game")
		w.Ann.Press(post, "Solve")
		pass(w, time.Minute)
		w.Duel("", "h8")
		w.Bob.Press(w.Bob.Say("resign").Private(), "Resign")
		w.Ann.Say("move point:k8").Private("no game")
	})
}

// nearlyDrawn fills all but the last row of a 9×9 board, with no three in a line.
func nearlyDrawn() string {
	var sides [2][]string
	for i := range 72 {
		col, row := i%9, i/9
		sides[(col/2+row)%2] = append(sides[(col/2+row)%2], fmt.Sprintf("%c%d", 'a'+col, row+1))
	}
	var moves []string
	for i := range sides[0] {
		moves = append(moves, sides[0][i], sides[1][i])
	}
	return strings.Join(moves, ",")
}

func TestAWrongOrderGetsItsCauseAndChangesNothing(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		for options, cause := range map[string]string{
			"time:soon":                        "cannot read soon",
			"time:9CST":                        "cst names no one time zone",
			"every:day time:mon9":              "goes with every:week",
			"every:off time:9":                 "stops the posts",
			"every:day moves:h8":               "posted once",
			"rule:renju":                       "position of your own",
			"moves:h8,h8":                      "h8",
			"moves:" + openThree + ",g8":       "white to move, and that side loses",
			"moves:" + openThree + ",g8,a7,f8": "is over",
			"size:9 moves:" + nearlyDrawn():    "no forced win for black",
		} {
			admin(w).Say("puzzles " + options).Private(cause)
		}
		w.Ann.Say("puzzles").Private("Ask an admin")
		installed, terminal := admin(w), admin(w)
		installed.Can.AnswersOnly, terminal.Can.Whisper = true, false
		for _, m := range []member{w.Alone("ann"), installed, terminal} {
			m.Say("puzzles").Private("only in a group")
		}
		pass(w, 8*day)
		wantPosts(w, 0)

		for i := range 10 {
			admin(w).Say(fmt.Sprint("puzzles time:mon9JST channel:", i)).Private("One a week", "Monday 09:00 Asia/Tokyo")
		}
		admin(w).Say("puzzles time:10 channel:0").Private("Monday 10:00 Asia/Tokyo")
		admin(w).Say(daily).Private("10 places")
		admin(w).Say("puzzles every:off channel:0")
		admin(w).Say("puzzles every:week difficulty:easy").Private("is up", "Sunday 00:00 UTC")
		wantPosts(w, 1)
	})
}

func TestLookingAtTheScheduleGivesNoSolutionAway(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		admin(w).Say("puzzles moves:" + openThree).Private("Puzzle 1 is up")
		admin(w).Say("puzzles every:day difficulty:easy").Private("One a day")
		question := admin(w).Say("puzzles").Private("One a day", "Puzzle 1 is still open")
		pass(w, time.Minute)
		wantPosts(w, 1)
		w.Ann.Press(question, "Post another now").Private("Ask an admin")
		admin(w).Press(question, "Post another now").Private("Puzzle 2 is up")
		admin(w).Press(question, "Post another now").Private("out of date")
		admin(w).Say("puzzles time:now").Private("Puzzle 3 is up")
	})
}

func TestASolverWithAGameHereIsToldToTap(t *testing.T) {
	featuretest.Run(t, func(w *world) {
		admin(w).Say("puzzles moves:" + openThree)
		post := wantPosts(w, 1)[0]
		w.Ann.Say("start")
		w.Ann.Press(post, "Solve").Private("a typed move would go to your game")
		if own := w.Bob.Press(post, "Solve").Private(); own.Says("typed move") {
			t.Errorf("got %v", own)
		}
	})
}
