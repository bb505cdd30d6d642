package play_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
)

// pinged lists whom the messages so far have notified, in order.
func pinged(w *featuretest.World) (users []string) {
	for _, shown := range w.History() {
		if shown.Ping != "" {
			users = append(users, shown.Ping)
		}
	}
	return users
}

// expectPings checks the pings that followed the one for Ann's challenge.
func expectPings(w *featuretest.World, users ...string) {
	w.Helper()
	if got := pinged(w)[1:]; !slices.Equal(got, users) {
		w.Fatalf("pinged %q, want %q", got, users)
	}
}

func withPads(w *featuretest.World, size int) { w.Ann.Can.PadSize, w.Bob.Can.PadSize = size, size }

// tapAnywhere plays a free point of the pad that does not end the game.
func tapAnywhere(w *featuretest.World, player featuretest.Member, random *rand.Rand, typed bool) {
	w.Helper()
	board := w.Latest()
	var free []string
	for _, key := range slices.Concat(board.Pad...) {
		if key.Label[0] >= 'a' && key.Label[0] <= 'z' {
			free = append(free, key.Label)
		}
	}
	point := free[random.IntN(len(free))]
	if typed {
		if answer := player.Say("move point:" + point).Public("played " + point); answer.ID == board.ID || answer.File == nil {
			w.Fatalf("a typed move got no board of its own: %v", answer)
		}
	} else if answer := player.Press(board, point).Public("played " + point); answer.ID != board.ID {
		w.Fatalf("a tap got a new message: %v", answer)
	}
}

func TestFortyMovesAtOneSittingPingOnlyForTheChallengeAndForWhoeverWalksAway(t *testing.T) {
	for _, typedOfFour := range []int{0, 2, 4} {
		t.Run(fmt.Sprint(typedOfFour, " of 4 typed"), func(t *testing.T) {
			featuretest.Run(t, func(w *featuretest.World) {
				withPads(w, 8)
				random := rand.New(rand.NewPCG(1, uint64(typedOfFour)))
				w.Duel("", "")
				for i := range 40 {
					w.Pass(time.Duration(1+random.IntN(44)) * time.Second)
					tapAnywhere(w, []featuretest.Member{w.Ann, w.Bob}[i%2], random, random.IntN(4) < typedOfFour)
				}
				expectPings(w)
				left := w.Latest()
				w.Pass(44 * time.Second)
				expectPings(w)
				w.Pass(time.Second)
				expectPings(w, "ann")
				time.Sleep(time.Second)
				if call := w.Latest(); call.ID == left.ID || !call.Says("Move 40") || len(call.Pad) != 8 || !slices.Contains(w.Deleted(), left.ID) {
					t.Errorf("called with %v, and deleted %v", call, w.Deleted())
				}
				w.Pass(24 * time.Hour)
				expectPings(w, "ann")
			})
		})
	}
}

func TestAPlayerWhoIsAwayIsCalledAtOnceAndOnce(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8")
		w.Pass(10 * time.Hour)
		called := w.Latest()
		if answer := w.Bob.Press(called, "h9").Public(); answer.ID == called.ID {
			t.Errorf("edited in place: %v", answer)
		}
		expectPings(w, "bob", "ann")
		w.Pass(10 * time.Hour)
		w.Ann.Say("move point:i8").Public()
		w.Pass(time.Hour)
		expectPings(w, "bob", "ann", "bob")
	})
}

func TestOnAOneMinuteClockTheCallLeavesHalfTheTime(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("clock:1m", "h8 h9 i8")
		w.Pass(29 * time.Second)
		expectPings(w)
		w.Pass(time.Second)
		expectPings(w, "bob")
	})
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("clock:1m", "h8 h9 i8")
		w.Pass(28 * time.Second)
		w.Ann.Say("offer-draw") // must not put the call off until it is too late
		w.Pass(15 * time.Second)
		expectPings(w, "bob")
	})
}

func TestAnOfferCallsWhoeverIsToAnswerIt(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Duel("", "h8 h9")
		if offer := w.Ann.Press(board, "Undo").Public(); offer.ID != board.ID {
			t.Errorf("a new message: %v", offer)
		}
		expectPings(w)
		w.Pass(45 * time.Second)
		expectPings(w, "bob")
		w.Bob.Press(w.Latest(), "Decline")
		expectPings(w, "bob")
		w.Pass(45 * time.Second)
		expectPings(w, "bob", "ann")

		w.Pass(time.Hour)
		w.Ann.Say("offer-draw")
		w.Ann.Say("move point:i8")
		w.Pass(time.Hour)
		expectPings(w, "bob", "ann", "bob")
	})
}

func TestNobodyIsCalledWhoWantsNoPingOrWhoseGameIsOver(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "")
		w.Bob.Say("preferences pings:off")
		board := w.Ann.Say("move point:h8").Public()
		w.Pass(time.Minute)
		if w.Latest().ID == board.ID {
			t.Error("the board was not posted anew")
		}
		w.Bob.Say("move point:h9")
		w.Bob.Press(w.Bob.Say("resign").Private(), "Resign")
		shown := len(w.History())
		w.Pass(time.Hour)
		expectPings(w)
		if len(w.History()) != shown {
			t.Errorf("then came %v", w.Latest())
		}
	})
}

func TestTheBoardStaysUnderAPlayerWhoTurnsThePad(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPads(w, 5)
		board := w.Duel("", "h8")
		w.Pass(40 * time.Second)
		w.Bob.Press(board, "Map")
		w.Pass(40 * time.Second)
		expectPings(w)
		w.Ann.Say("board") // the opponent cannot put the call off
		w.Bob.Say("move point:h8").Private("taken")
		w.Pass(5 * time.Second)
		expectPings(w, "bob")
	})
}

func TestWhereTheBotCannotPostUnaskedThePingGoesWithTheMove(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PostUnasked, w.Bob.Can.PostUnasked = false, false
		w.Duel("", "h8 h9")
		w.Pass(time.Hour)
		expectPings(w, "ann", "bob", "ann")
	})
}

func TestDrawInMoreSaysWhatCameOfIt(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPads(w, 5)
		board := w.Duel("", "h8 h9")
		anns, bobs := w.Ann.Press(board, "More").Private(), w.Bob.Press(board, "More").Private()
		label := anns.Buttons[0].Label
		offered, agreed := w.Ann.Press(anns, label).Private("You offered a draw"), w.Bob.Press(bobs, label).Private("You agreed to a draw")
		if offered.ID != anns.ID || agreed.ID != bobs.ID || len(offered.Buttons)+len(agreed.Buttons) > 0 {
			t.Errorf("got %v and %v", offered, agreed)
		}
	})
}

func TestABoardThatNoRequestWaitsForHasThePadOfThePlayerToMove(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPads(w, 5)
		w.Bob.Say("preferences controls:menus")
		w.Duel("", "h8")
		w.Pass(time.Minute)
		if call := w.Latest(); call.Ping != "bob" || call.Pad != nil || len(call.Menus) != 2 {
			t.Errorf("bob got %+v", call)
		}
		w.Bob.Say("move point:h9")
		w.Pass(time.Minute)
		if call := w.Latest(); call.Ping != "ann" || len(call.Pad) != 5 {
			t.Errorf("ann got %+v", call)
		}
	})
	featuretest.Run(t, func(w *featuretest.World) {
		withPads(w, 5)
		w.Ann.Admin = true
		w.Ann.Say("settings threads:on")
		w.Ann.Say("start")
		if !slices.ContainsFunc(w.History(), func(s featuretest.Shown) bool { return s.Channel != w.Ann.Channel && len(s.Pad) == 5 }) {
			t.Errorf("no pad in the thread: %v", w.History())
		}
	})
}

func TestARefusedPadIsLeftOutAtOnce(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		withPads(w, 5)
		w.FailWith(chat.ErrNoPad)
		answers := w.Ann.Say("start").All
		if len(answers) != 2 || answers[0].Pad == nil || answers[1].Pad != nil || answers[1].File == nil || len(answers[1].Menus) != 2 {
			t.Errorf("got %+v", answers)
		}
	})
}
