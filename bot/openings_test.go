package bot_test

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	discordtest "gomokubot/internal/standin/discord"
)

const tenFifths = "a1,f6,f7,f8,g5,g6,g7,g8,g9,g10"

// typeInTurn has whoever is to act in the first game type each step, and returns the answers to the last.
func typeInTurn(w *featuretest.World, steps string) (answers featuretest.Answers) {
	w.Helper()
	for step := range strings.FieldsSeq(steps) {
		answers = w.Member(storedMatch(w, 1).ToMove().User).Say("move point:" + step)
	}
	return answers
}

func TestTaraguchiByTapsToARatedEndAndARematch(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PadSize, w.Bob.Can.PadSize = 5, 5
		board := w.Duel("opening:taraguchi10", "")
		tap := func(who featuretest.Member, label string, words ...string) {
			w.Helper()
			board = who.Press(board, label).Public(words...)
		}
		tap(w.Ann, "h8", "Renju · Taraguchi-10", "bob, place stone 2 (white). It goes within the central 3×3, g7 to i9. Or swap")
		w.Bob.Say("move point:h10").Private("outside the central 3×3")
		w.Ann.Press(board, "Swap").Private("not your turn")
		tap(w.Bob, "Swap", "⚫ bob · ⚪ ann", "bob swapped colors", "ann, place stone 2")
		tap(w.Ann, "h9", "central 5×5")
		tap(w.Bob, "h7", "central 7×7")
		tap(w.Ann, "h6", "central 9×9", "offer ten")
		tap(w.Bob, "Offer ten", "offer fifth 1 of 10")
		tap(w.Bob, "Undo", "place stone 5")
		tap(w.Bob, "Offer ten")
		tap(w.Bob, "g8", "Fifths on offer: g8.", "fifth 2 of 10")
		if alt := board.File.Alt; !strings.Contains(alt, "closed: g7 i7 i8.") {
			w.Errorf("the picture is described as %q", alt)
		}
		w.Bob.Press(board, "🔘").Private("g8 would be on offer twice")
		tap(w.Bob, "g9", "g8 g9")
		tap(w.Bob, "Undo", "Fifths on offer: g8.")
		board = w.Bob.Say("move point:a1,a2,a3,a4,a5,a6,a7,b1,b2").Public("ann, keep one")
		tap(w.Ann, "g8", "ann kept g8 as move 5", "Your move, ann (white)")
		w.Ann.Say("move point:i8").Public("Move 6: white played i8")
		w.Bob.Say("undo").Private("stones of the opening stay")

		question := w.Ann.Say("resign").Private()
		w.Ann.Press(question, "Resign")
		if m := storedMatch(w, 1); m.Player(m.Outcome.Winner).User != "bob" || m.BlackRating.After <= m.WhiteRating.After {
			w.Errorf("got %+v with the ratings %v and %v", m.Outcome, m.BlackRating, m.WhiteRating)
		}
		w.Ann.Say("replay").Public()
		w.Bob.Press(w.Ann.Press(w.Ann.Sees("resigned"), "Rematch").Public("the other player opens"), "Accept").Public("bob, place stone 1")
	})
}

func TestAnIllegalStepGetsItsCauseAndChangesNothing(t *testing.T) {
	for _, c := range []struct {
		opening string
		// Each pair is some legal steps, and then an illegal one with the words that it gets.
		script []string
	}{
		{"taraguchi10", []string{
			"", "h9 Play h8", "", "swap no swap at this point", "h8 swap", "swap nobody swaps straight back", "", "h10 from g7 to i9",
			"", "h9,h6 at most 1", "h9 h6", "offer-ten right after the fourth", "h10", "m8 from d4 to l12", "", "3 only in Soosyrv-8",
			"", "a1,f6,f7,f8,g5,g6,g7,g8,g9,i9 i9 is symmetrical to g9", "swap", tenFifths + " After a swap", "", "black no such choice",
		}},
		{"soosyrv8", []string{
			"", "h8,h9,k8 k8 is outside", "h8,h9,i8 i9", "a1 First declare", "", "9 from 1 to 8", "2", "g8,j8 j8 is symmetrical to g8",
			"", "g8,g7,g6 at most 2", "", "g8,h8 taken", "g8,g7", "a1 Keep one of these: g8 g7", "", "swap no swap", "g7", "-- opening",
		}},
		{"swap", []string{"h8,h9", "white no such choice", "h6", "i7 Pick a side", "", "add-two only in Swap2", "", "swap Pick a side"}},
		{"long-pro", []string{"h8 h9", "k11 outside the square from e5 to k11"}},
	} {
		featuretest.Run(t, func(w *featuretest.World) {
			w.Duel("opening:"+c.opening, "")
			for pair := range slices.Chunk(c.script, 2) {
				typeInTurn(w, pair[0])
				step, words, _ := strings.Cut(pair[1], " ")
				before := storedMatch(w, 1)
				typeInTurn(w, step).Private(words)
				if storedMatch(w, 1).Revision != before.Revision {
					w.Errorf("%s changed the match", step)
				}
			}
		})
	}
}

func TestChoicesAreTypedAndCompleted(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		completions := func(user, typed string) (values []string) {
			request := w.Member(user).Request
			request.Command, request.Options = "move", map[string]string{"point": typed}
			for _, choice := range w.Bot.Complete(w.Context(), request, "point") {
				values = append(values, choice.Value)
			}
			return values
		}
		w.Duel("opening:taraguchi10", "h8")
		if got := fmt.Sprint(completions("bob", ""), completions("bob", "sw")); got != "[g7 g8 g9 h7 h9 i7 i8 i9 swap] [swap]" {
			w.Errorf("got %s", got)
		}
		w.Bob.Language = "ko"
		w.Bob.Say("move point:스왑").Public("bob swapped colors")
		typeInTurn(w, "h9 h6 h10 "+tenFifths).Public("keep one")
		typeInTurn(w, "g8,a2").Public("kept g8", "Move 6: white played a2")
	})
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("opening:swap", "")
		typeInTurn(w, "a1,o15,h8 Black").Public("bob took black", "Your move, ann (white)")
	})
}

func TestAnOpeningAndItsRuleAndSizeAreMadeToFit(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start opening:soosyrv8 rule:caro").Private("only under renju", "Leave out rule")
		w.Ann.Say("start opening:long-pro size:9").Private("at least 11×11")
		w.Ann.Admin, w.Ann.MayReplace = true, true
		w.Ann.Say("settings opening:taraguchi10 rule:caro").Private("only under renju")
		w.Ann.Say("settings opening:taraguchi10")
		w.Ann.Say("start").Public("Renju · Taraguchi-10")
		for _, options := range []string{"rule:caro", "size:9", "moves:a1"} {
			if board := w.Ann.Say("start " + options).Public(); board.Says("Taraguchi") {
				w.Errorf("with %s: %v", options, board)
			}
		}
		w.Ann.Say("settings rule:omok")
		w.Bob.Say("start").Public("Omok · Game")

		for words, want := range map[string]string{
			"soosyrv8": "1 Soosyrv-8 ·", "soosyrv8 caro": "1 Soosyrv-8 needs renju", "renju taraguchi10 9": "1 Taraguchi-10 needs at least 11×11",
		} {
			offers := w.Bot.Offers(w.Context(), w.Alone("ann").Request, words)
			if len(offers) == 0 || !strings.HasPrefix(fmt.Sprint(len(offers), " ", offers[0].Description), want) {
				w.Errorf("%s offers %+v", words, offers)
			}
		}
	})
}

func TestSoosyrvInOneMessageOnAWideTextBoard(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		offer := w.Bot.Offers(w.Context(), w.Alone("ann").Request, "soosyrv8 black 19")[0].Message
		for _, who := range []*featuretest.Member{&w.Ann, &w.Bob} {
			who.Say("preferences theme:text")
			who.Channel, who.Sender, who.Can = "message", "ann", chat.Capabilities{SeatPeople: true, OneMessage: true, PadSize: 8}
		}
		board := w.Bob.Use(featuretest.Shown{ID: "message"}, offer.Buttons[0].Data, "").Public(".+.", "goes on a +")
		for _, step := range []struct {
			who          featuretest.Member
			label, words string
		}{
			{w.Ann, "j10", "+X+"}, {w.Ann, "j11", "+++++"}, {w.Ann, "j9", "Or swap"}, {w.Bob, "j8", "declare how many"}, {w.Bob, "2", "bob declared 2"},
			{w.Ann, "Swap", "bob, offer fifth 1 of 2"}, {w.Bob, "i10", "xX-"}, {w.Bob, "i11", "ann, keep one"}, {w.Ann, "i11", "ann kept i11"},
		} {
			board = step.who.Press(board, step.label).Public(step.words)
		}
	})
}

func TestAPictureByAddressShowsTheOpeningToo(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PadSize, w.Bob.Can.PadSize = 8, 8
		attached := w.Duel("opening:taraguchi10", "").File
		offer := w.Bot.Offers(w.Context(), w.Alone("ann").Request, "taraguchi10")[0].Message
		w.Bob.Channel, w.Bob.Sender, w.Bob.Can = "message", "ann", chat.Capabilities{SeatPeople: true, OneMessage: true, PadSize: 8, AttachByURL: true}
		address := w.Bob.Use(featuretest.Shown{ID: "message"}, offer.Buttons[0].Data, "").Public().File.URL
		if fetched, err := w.Bot.Passes().Picture(w.Context(), path.Base(address)); err != nil || !bytes.Equal(fetched, attached.Data) {
			w.Errorf("%s is another picture: %v", address, err)
		}
	}, func(o *bot.Options) { o.PageURL = "https://gomoku.example" })
}

func TestTenFifthsAreTypedInAFriendsDM(t *testing.T) {
	f := newFriends(t)
	press := func(user *discordtest.User, words, label string) *discordtest.Interaction {
		return f.do(func() *discordtest.Interaction { return user.Press(f.latest(words), label) })
	}
	f.do(func() *discordtest.Interaction {
		return f.ann.Run(f.dm, "/gomoku start opening:taraguchi10 color:black opponent:"+f.bob.ID)
	})
	press(f.bob, "challenges", "Accept")
	for i, point := range []string{"h8", "h9", "h6", "i9"} {
		press([]*discordtest.User{f.ann, f.bob}[i%2], fmt.Sprint("place stone ", i+1), point)
	}
	press(f.ann, "place stone 5", "Offer ten")
	asked := press(f.ann, "fifth 1 of 10", "Type")
	f.do(func() *discordtest.Interaction {
		return asked.Submit("a10, a11, a12, a13, a14, b10, b11, b12, b13, b14")
	})
	press(f.bob, "keep one", "b14")
	f.latest("kept b14")
}

func TestSoosyrvByLink(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		ann, bob := w.Alone("ann"), w.Alone("bob")
		w.ByLink(ann, bob, "opening:soosyrv8", "")
		ann.Say("move point:h8,h9,h6")
		bob.Press(bob.Sees("Or swap"), "Swap")
		ann.Press(ann.Say("move point:a1").Public(), "8")
		bob.Reply(bob.Sees("declared 8"), "move point:b1,b2,b3,b4,b5,b6,b7,b8")
		ann.Press(ann.Sees("keep one"), "b8")
		bob.Sees("kept b8")
	})
}

func TestAmongGamesByLinkATypedStepNeedsItsBoard(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		ann := w.Alone("ann")
		w.ByLink(ann, w.Alone("bob"), "", "h8 i9")
		board := ann.Follow(w.Alone("cy").Say("invite color:white opening:soosyrv8").Public().Code()).Public()
		for _, step := range []string{"h8,h9,h6", "swap", "3"} {
			ann.Say("move point:" + step).Private("as a reply to the board")
		}
		ann.Reply(board, "move point:h8,h9,h6").Public("played h6")
	})
}

func TestSoosyrvOnThePage(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("opening:soosyrv8", "")
		ann, bob := openTab(w, 1, "ann"), openTab(w, 1, "bob")
		ann.play("h8")
		if page := ann.page(); len(page.Zone) != 8 || page.ColorsOpen {
			w.Errorf("got %+v", page)
		}
		ann.play("h9")
		ann.play("i8")
		bob.play("i9")
		if bob.page().MayMove || len(ann.page().Buttons) != 1 {
			w.Errorf("got %+v and %+v", bob.page(), ann.page())
		}
		bob.press("2")
		ann.press("Swap")
		bob.play("g8")
		if page := bob.page(); !page.Offering || fmt.Sprint(page.Offers) != "[g8]" || !strings.Contains(fmt.Sprint(page.Closed), "j8 is symmetrical to g8") {
			w.Errorf("got %+v", page)
		}
		bob.press("Undo")
		bob.play("j8")
		bob.play("g7")
		if page := ann.page(); page.Offering || fmt.Sprint(page.Zone) != "[g7 j8]" {
			w.Errorf("got %+v", page)
		}
		ann.play("j8")
		if page := bob.page(); len(page.Moves) != 5 || page.Offers != nil || !bob.says("kept j8") {
			w.Errorf("got %+v", page)
		}
	})
}

func TestAHintNamesNoPointThatTheOpeningCloses(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start opening:pro")
		w.Ann.Say("move point:h8")
		time.Sleep(2 * time.Second)
		w.Ann.Say("hint").Private("no hints at this step")
		w.Ann.Say("move point:o15")
		time.Sleep(2 * time.Second)
		w.Ann.Say("undo").Public("outside the central 5×5")
	})
}

func TestAReviewBlamesNoStoneThatTheOpeningDictated(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		const moves = "h8 h9 a1 i9"
		w.Duel("opening:pro", moves)
		w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
		for options, blamed := range map[string]bool{"": false, "moves:" + strings.ReplaceAll(moves, " ", ""): true} {
			w.Ann.Say("review " + options)
			time.Sleep(time.Second)
			if review := w.Latest(); !review.Says("Review") || review.Says("a1") != blamed {
				w.Errorf("%q got %v", options, review)
			}
		}
	})
}

func TestARefusalAmongSeveralPointsSaysThatNoneWasPlayed(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start opening:soosyrv8 color:black")
		w.Ann.SayWith("move", "point", "h8 h9 a1").Private("a1 is outside", "None of those points was played")
		w.Ann.SayWith("move", "point", "h8 h9 j10").Public("Move 3")
	})
}
