package bot_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

var errPlatformDown = errors.New("the platform is down")

func storedMatch(w *featuretest.World, id match.ID) (m match.Match) {
	w.Helper()
	err := w.Store.View(func(tx storage.Tx) (err error) {
		m, err = tx.Match(id)
		return err
	})
	if err != nil {
		w.Fatal(err)
	}
	return m
}

// wantClocks looks at game 1 as a watcher, which starts no clock.
func wantClocks(w *featuretest.World, black, white string, running bool) {
	w.Helper()
	seats := openTab(w, 1, "").page().Seats
	left := func(i int) string { return (time.Duration(*seats[i].Left) * time.Millisecond).String() }
	runs := seats[0].ToAct && !seats[0].Stopped || seats[1].ToAct && !seats[1].Stopped
	if left(0) != black || left(1) != white || runs != running {
		w.Fatalf("the clocks read %s and %s (running: %v), want %s and %s (%v)", left(0), left(1), runs, black, white, running)
	}
}

func TestAClockForTheWholeGame(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		challenge := w.Ann.Say("start opponent:bob color:black clock:3+2").Public("3 min + 2 s a move")
		w.Pass(time.Hour)
		w.Bob.Press(challenge, "Accept").Public("3+2", "3:00 · ⚪ 3:00", "Time runs out")
		w.Pass(20 * time.Second)
		w.Ann.Say("move point:h8").Public("2:42 · ⚪ 3:00")
		w.Pass(5 * time.Second)
		w.Bob.Say("move point:i9").Public("2:42 · ⚪ 2:57")
		w.Pass(161 * time.Second)
		w.Bob.Say("board").Public("0:01 · ⚪ 2:57")
		w.Pass(time.Second)
		w.Ann.Sees("0:00 · ⚪ 2:57", "ann ran out of time", "Ratings")
		w.Bob.Press(w.Ann.Press(w.Latest(), "Rematch").Public("3 min + 2 s a move"), "Accept").Public("3:00 · ⚪ 3:00")
	})
}

func TestAClockWaitsForItsBoard(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("clock:3+2", "h8 i9")
		w.SlowDown(2 * time.Second)
		w.Ann.Say("move point:g7")
		w.SlowDown(0)
		wantClocks(w, "3m4s", "3m2s", true)

		w.FailWith(errPlatformDown)
		w.Bob.Say("move point:f6")
		w.Pass(20 * time.Minute)
		openTab(w, 1, "bob").page()
		wantClocks(w, "3m4s", "3m4s", false)
		w.FailWith(nil)
		w.Pass(5 * time.Minute) // until the next try
		wantClocks(w, "3m4s", "3m4s", true)

		w.FailWith(errPlatformDown)
		w.Ann.Say("move point:a1")
		w.Pass(time.Minute)
		if seat := openTab(w, 1, "bob").page().Seats[1]; seat.Stopped {
			w.Error("a player's own page shows their clock stopped")
		}
		w.Pass(time.Minute)
		wantClocks(w, "3m6s", "2m4s", true)

		w.Bob.Say("move point:a2")
		w.Pass(match.UnseenLimit)
		w.FailWith(nil)
		w.Pass(5 * time.Minute)
		w.Ann.Sees("void", "could not show the board")
	})
}

func TestAMoveOnThePageDoesNotPayForAnOutage(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("clock:3+2", "h8 i9")
		w.Pass(10 * time.Second)
		w.Restart(time.Hour)
		wantClocks(w, "2m52s", "3m2s", false)
		openTab(w, 1, "ann").play("g7")
		w.Pass(time.Minute)
		w.SetOnline(true)
		wantClocks(w, "2m54s", "3m2s", true)
	})
}

func TestByLinkOnlyOnesOwnBoardStartsOnesClock(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		ann, bob := w.Alone("ann"), w.Alone("bob")
		w.ByLink(ann, bob, "clock:5+3", "h8 i9")
		running := func() bool { return storedMatch(w, 1).Timer.Running }
		w.FailWith(errPlatformDown)
		ann.Say("move point:g7")
		w.FailWith(nil)
		if ann.Say("board").Public("g7"); running() {
			w.Error("Ann's board started Bob's clock")
		}
		if w.Pass(time.Minute); !running() {
			w.Error("Bob's board did not start his clock")
		}
		w.FailWith(chat.ErrForbidden)
		if bob.Say("move point:a1"); !running() {
			w.Error("Ann stopped her clock by blocking the bot")
		}
	})
}

func TestInAFriendsChatAClockWaitsForTheNextTap(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.AnswersOnly, w.Ann.Can.PostUnasked = true, false
		w.Bob.Can = w.Ann.Can
		board := w.Duel("clock:3+2", "h8 i9")
		openTab(w, 1, "ann").play("g7") // no answer is within reach
		w.Pass(10 * time.Minute)
		wantClocks(w, "3m4s", "3m2s", false)
		w.Bob.Press(board, "Undo").Public("g7", "3:04 · ⚪ 3:02")
		wantClocks(w, "3m4s", "3m2s", true)
	})
}

func TestAClockAgainstTheAI(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		if answers := w.Ann.Say("start clock:3+2"); len(answers.All) != 1 {
			w.Errorf("got %v", answers.All)
		}
		w.Pass(30 * time.Second)
		w.Ann.Say("move point:h8").Public("2:32 · ⚪ 3:00", "thinking")
		time.Sleep(time.Second)
		w.Restart(time.Hour)
		w.SetOnline(true)
		wantClocks(w, "2m31.6s", "3m2s", true) // the AI's pause is on nobody's clock

		w.Ann.Say("undo").Public("2:32 · ⚪ 3:02")
		w.Ann.Say("move point:h8").Public("2:32 · ⚪ 3:02") // a move earns its seconds once
		time.Sleep(time.Second)
		w.Pass(3 * time.Minute)
		w.Ann.Press(w.Ann.Sees("ann ran out of time"), "Again").Public("3:00 · ⚪ 3:00")
	})
}

func TestAServersClockIsForMembersAndTheCardHasOneForAll(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		admin := w.Ann
		admin.Admin = true
		admin.Say("settings clock:15+3").Private("15+3")
		w.Bob.Say("find").Public("15 min + 3 s a move")
		board := w.Ann.Say("start").Public()
		if board.Says("⏱") {
			w.Errorf("the server's clock holds against the AI: %v", board)
		}
		card := w.Ann.Press(board, "Set up").Private()
		for _, label := range []string{"Clock: none", "Color: black", "Clock: 3+2"} {
			card = w.Ann.Press(card, label).Private()
		}
		card = w.Ann.Press(card, "Color: white").Private()
		card = w.Ann.Press(card, "Color: random").Private()
		board = w.Ann.Press(card, "Start").Public("5:00 · ⚪ 5:00")
		card = w.Ann.Press(board, "Set up").Private()
		for _, clock := range []string{"5+3", "10+5", "15+3", "30+5"} {
			card = w.Ann.Press(card, "Clock: "+clock).Private()
		}
		if board = w.Ann.Press(card, "Start").Public(); board.Says("⏱") {
			w.Errorf("the card did not take the clock away: %v", board)
		}
	})
}

func TestWrongClocksAndRatingsAreExplained(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start clock:10+0").Private("10+0", "3+2, 5+3, 10+5, 15+3, 30+5")
		w.Ann.Say("start opponent:bob rated:maybe").Private("maybe", "true, false")
		w.Ann.Say("start clock:5m rated:false").Private("such as 10+5", "left rated out")
	})
}

func TestACallLeavesAFastGameAlone(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("clock:3+2", "h8 i9")
		pingsDuring := func(d time.Duration) (pings int) {
			before := len(w.History())
			w.Pass(d)
			for _, shown := range w.History()[before:] {
				pings += strings.Count(shown.Ping, "ann")
			}
			return pings
		}
		if early, late := pingsDuring(44*time.Second), pingsDuring(2*time.Minute); early != 0 || late != 1 {
			w.Errorf("Ann was called %d times at first, and then %d times", early, late)
		}
		w.Ann.Say("move point:g7")
		w.Bob.Say("move point:a1").Public("0:20")
		if pings := pingsDuring(19 * time.Second); pings != 0 {
			w.Errorf("the board moved %d times in Ann's last seconds", pings)
		}
	})
}

func TestACasualGameIsAnnouncedAndCountsForNothing(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		const term = "Casual, not rated"
		card := w.Alone("cy").Say("invite rated:false").Public(term)
		if words := card.Buttons[0].Share.Words; !strings.Contains(words, term) {
			w.Errorf("the link goes with %q", words)
		}
		w.Member("di").Say("find rated:false").Public(term)
		w.Member("ed").Say("find").Public("is looking for a game")
		w.Member("flo").Say("find rated:false").Public("flo accepted", "di", "Casual")

		w.Bob.Press(w.Ann.Say("start opponent:bob color:black rated:false").Public(term), "Accept")
		w.Ann.Say("move point:h8")
		w.Bob.Say("move point:i9")
		board := w.Bob.Press(w.Bob.Say("resign").Private("counts for no record"), "Resign").Public("ann wins", "it was a casual game")
		if stats := w.Ann.Say("stats").All[0]; !stats.Says("No rated games yet") || stats.Says("1 won") || board.Says("Ratings") {
			w.Errorf("the game counted: %v, %v", stats, board)
		}
		w.Ann.Say("games").Private("not in the records")
		w.Ann.Press(board, "Rematch").Public(term)
	})
}

func TestAnInlineOfferKeepsItsClockAndStaysCasual(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		for _, words := range []string{"renju 10+5 casual", "rated:false clock 10+5 renju"} {
			offer := w.Bot.Offers(w.Context(), w.Alone("ann").Request, words)[0]
			sent := featuretest.Shown{Message: offer.Message, ID: words}
			if terms := "10 min + 5 s a move · Casual, not rated"; !sent.Says(terms) || !strings.Contains(offer.Description, terms) {
				w.Errorf("%q offers %q: %v", words, offer.Description, sent)
			}
			friend := w.Bob
			friend.Channel, friend.Sender, friend.Can = words, "ann", chat.Capabilities{OneMessage: true, SeatPeople: true}
			friend.Press(sent, "Play").Public("10+5 · Casual", "10:00 · ⚪ 10:00")
		}
		w.Pass(time.Minute)
		if left := storedMatch(w, 2).TimeLeft(game.Black, w.Clock.Now()); left.Round(time.Second) != 9*time.Minute {
			w.Errorf("after a minute black has %v", left)
		}
	})
}

func TestABoardThatIsTranslatedLaterKeepsItsDeadline(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Ann.Say("start clock:3+2").Public("Time runs out")
		w.Pass(time.Minute)
		if again, err := board.In("en"); err != nil || !slices.Equal(again.Text, board.Text) {
			t.Errorf("got %v, %v; want %v", again.Text, err, board.Text)
		}
	})
}
