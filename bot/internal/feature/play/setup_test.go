package play_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/bot"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func menuLabels(card featuretest.Shown) string {
	var labels []string
	for _, menu := range card.Menus {
		labels = append(labels, menu.Label)
	}
	return strings.Join(labels, " | ")
}

func pickPerson(m featuretest.Member, card featuretest.Shown, user string) featuretest.Answers {
	return m.Use(card, card.Menus[slices.IndexFunc(card.Menus, func(menu chat.Menu) bool { return menu.People })].Data, user)
}

// leavesNoTrace checks that a match and its board are gone.
func leavesNoTrace(w *featuretest.World, id match.ID, board featuretest.Shown) {
	w.Helper()
	err := w.Store.View(func(tx storage.Tx) error {
		_, err := tx.Match(id)
		return err
	})
	if !errors.Is(err, storage.ErrNotFound) || !slices.Contains(w.Deleted(), board.ID) {
		w.Errorf("game %d gives %v, and its board is %s of the deleted %v", id, err, board.ID, w.Deleted())
	}
}

func TestTheCardReplacesAnUntouchedGameAndLeavesNoTraceOfIt(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PadSize = 5
		board := w.Ann.Say("start").Public()
		card := w.Ann.Press(board, "Set up").Private("Set up your game")
		for _, pick := range []string{"medium", "renju", "19", "Color: black"} {
			next := w.Ann.Press(card, pick).Private()
			if next.ID != card.ID {
				t.Errorf("%s made another card", pick)
			}
			card = next
		}
		if got := menuLabels(card); got != "Level: medium | Rule: Renju | Size: 19×19 | Opponent: AI" {
			t.Errorf("the menus are %s", got)
		}
		if m := current(w, w.Ann); m.ID != 1 {
			t.Errorf("the game was replaced before Start: %+v", m)
		}

		answers := w.Ann.Press(card, "Start")
		if closed := answers.All[0]; closed.ID != card.ID || closed.Menus != nil || closed.Buttons != nil {
			t.Errorf("the card became %+v", closed)
		}
		answers.Public("⚫ AI (medium) · ⚪ ann · Renju, 19×19")
		leavesNoTrace(w, 1, board)
		if games := w.Ann.Say("games").Private("Game 2"); games.Says("Game 1") {
			t.Errorf("got %v", games)
		}
		w.Ann.Press(card, "Start").Private("out of date")
	})
}

func TestACardBeginsWithItsGameAndOutlastsTheAIsFirstStone(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Ann.Say("start difficulty:medium rule:caro size:9 color:white opening:center").Public("thinking")
		time.Sleep(time.Minute)
		before := current(w, w.Ann)
		w.Ann.Press(w.Ann.Press(board, "Set up").Private(), "Start").Public("⚫ AI (medium) · ⚪ ann · Caro, 9×9 · Center opening · Game 2")
		if before.Game.Len() != 1 {
			t.Errorf("the AI had placed %d stones", before.Game.Len())
		}
	})
}

func TestACardChangesNothingForOthersOrAfterTheFirstStone(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Ann.Say("start").Public()
		card := w.Ann.Press(board, "Set up").Private()
		w.Bob.Press(board, "Set up").Private("someone else's game")
		w.Bob.Press(card, "Start").Private("someone else's game")
		for _, menu := range card.Menus {
			w.Ann.Use(card, menu.Data, "99").Private("out of date")
			w.Ann.Use(card, menu.Data+".", "9").Private("out of date")
		}
		w.Ann.Say("move point:h8")
		for _, label := range []string{"renju", "Start"} {
			w.Ann.Press(card, label).Private("already moved")
		}
		w.Ann.Say("start size:9").Private("already have a game")
		if m := current(w, w.Ann); m.ID != 1 || m.Game.Len() == 0 {
			t.Errorf("got %+v", m)
		}
	})
}

func TestACardChallengesAMemberFromAMenuOfPeople(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PickPeople, w.Ann.Accounts = true, map[string]chat.Account{"me": chat.Self, "robot": chat.OtherBot}
		board := w.Ann.Say("start").Public()
		card := w.Ann.Press(board, "Set up").Private()
		pickPerson(w.Ann, card, "ann").Private("cannot play yourself")
		pickPerson(w.Ann, card, "robot").Private("another bot")
		card = pickPerson(w.Ann, card, "bob").Private("You will challenge bob")
		for _, back := range []featuretest.Answers{w.Ann.Press(card, "easy"), pickPerson(w.Ann, card, "me")} {
			if got := menuLabels(back.Private()); !strings.HasSuffix(got, "Opponent: AI") {
				t.Errorf("the menus are %s", got)
			}
		}
		card = w.Ann.Press(card, "Color: random").Private()
		challenge := w.Ann.Press(card, "Challenge").Public("ann challenges bob", "⚫ ann", "3 days")
		if challenge.Ping != "bob" {
			t.Errorf("it pings %q", challenge.Ping)
		}
		leavesNoTrace(w, 1, board)
	})
}

func TestWithoutAMenuOfPeopleACardPostsAnOpenChallenge(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		card := w.Ann.Press(w.Ann.Say("start").Public(), "Set up").Private()
		opened := w.Ann.Use(card, card.Menus[3].Open, "").Private("To challenge one person")
		if len(opened.Menus) != 1 || menuLabels(w.Ann.Use(opened, opened.Menus[0].Back, "").Private()) != menuLabels(card) {
			t.Errorf("got %+v", opened)
		}
		card = w.Ann.Press(opened, "*").Private("Anyone here can accept")
		w.Bob.Press(w.Ann.Press(card, "Challenge").Public("looking for a game"), "Accept").Public("Your move")
	})
}

func TestACardOffersOnlyWhatThePlaceAllows(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Server, w.Ann.Can.SeatPeople = "", false
		if got := menuLabels(w.Ann.Press(w.Ann.Say("start").Public(), "Set up").Private()); strings.Contains(got, "Opponent") {
			t.Errorf("a private chat offers %s", got)
		}
		w.Bob.Channel, w.Bob.Can.NoMenus = "terminal", true
		w.Bob.Press(w.Bob.Say("start").Public(), "Set up").Private("start replaces this game")
	})
}

func TestAPrivateGameStaysPrivateThroughItsCardAndItsNextLevels(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Ann.Say("start private:true").Private()
		card := w.Ann.Press(board, "Set up").Private()
		if card.ID == board.ID || strings.Contains(menuLabels(card), "Opponent") {
			t.Errorf("got %+v", card)
		}
		w.Ann.Press(w.Ann.Press(card, "level2").Private(), "Start").Private("AI (level2)", "Private")
		leavesNoTrace(w, 1, board)
		w.Ann.Say("start private:true difficulty:level2 moves:h8a1i8a3j8a5k8a7")
		final := w.Ann.Say("move point:l8").Private("ann wins")
		for label, level := range map[string]string{"Easier": "easy", "Again": "level2", "Harder": "level3"} {
			w.Ann.Press(final, label).Private("AI ("+level+")", "Private")
		}
		if i := slices.IndexFunc(w.History(), func(s featuretest.Shown) bool { return !s.Private }); i >= 0 {
			t.Errorf("the channel saw %v", w.History()[i])
		}
	}, allLevels)
}

func TestACardKeepsToTheLimitsWithAHostsManyLongLevels(t *testing.T) {
	name := func(i int) string { return fmt.Sprintf("a-level-with-a-very-long-name-%02d", i) }
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PickPeople = true
		board := w.Ann.Say("start rule:standard color:white difficulty:" + name(19)).Public()
		for _, w.Ann.Language = range text.Languages() {
			card := w.Ann.Press(board, "Set up").Private()
			card = pickPerson(w.Ann, card, "18446744073709551615").Private()
			seen := map[string]bool{}
			for _, menu := range card.Menus {
				if seen[menu.Data] = true; len(menu.Choices) > chat.MaxChoices {
					t.Errorf("%s has %d choices", menu.Label, len(menu.Choices))
				}
			}
			for _, button := range card.Buttons {
				seen[button.Data] = true
			}
			if rows := len(card.Menus) + len(card.ButtonRows()); rows > 5 || len(seen) != len(card.Menus)+len(card.Buttons) {
				t.Errorf("%d rows, with the data %v", rows, seen)
			}
			for data := range seen {
				if len(data)+len("000000000") > chat.MaxControlData {
					t.Errorf("%s leaves no room for a game's number of ten digits", data)
				}
			}
		}
		w.Ann.Language = ""
		card := w.Ann.Press(board, "Set up").Private()
		i := slices.IndexFunc(card.Menus[0].Choices, func(c chat.Choice) bool { return c.Label == name(3) })
		w.Ann.Press(w.Ann.Press(card, card.Menus[0].Choices[i].Value).Private(), "Start").Public(name(3))
	}, allLevels, func(o *bot.Options) {
		for i := range 20 {
			o.Levels[name(i)] = ai.Levels()["easy"]
		}
	})
}

func TestStartWithOptionsReplacesAnUntouchedGameUnlessItIsRefused(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Ann.Say("start").Public()
		w.Ann.Say("start").Private("already have a game")
		w.Ann.Say("start opponent:ann").Private("cannot play yourself")
		if m := current(w, w.Ann); m.ID != 1 || len(w.Deleted()) > 0 {
			t.Errorf("a refusal left game %d, and deleted %v", m.ID, w.Deleted())
		}
		for _, options := range []string{"size:9", "private:true", "private:true size:9", "rule:renju", "opponent:bob"} {
			before, next := current(w, w.Ann), w.Ann.Say("start " + options).All[0]
			leavesNoTrace(w, before.ID, board)
			board = next
		}
		w.Ann.Say("start size:9").Private("challenge is still open")
	})
}

func buttonRows(board featuretest.Shown) string {
	var rows []string
	for _, row := range board.ButtonRows() {
		var labels []string
		for _, button := range row {
			labels = append(labels, button.Label+map[chat.Style]string{chat.Suggested: "!"}[button.Style])
		}
		rows = append(rows, strings.Join(labels, " "))
	}
	return strings.Join(rows, " / ")
}

func TestAFinishedGameOffersTheLevelsBesideItsOwn(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		for level, want := range map[string]string{
			"easy": "Again Harder! / Review Replay", "medium": "Easier Again Harder! / Review Replay",
			"master": "Easier Again! / Review Replay", "adaptive": "Again! / Review Replay",
		} {
			w.Ann.Say("start moves:h8a1i8a3j8a5k8a7 difficulty:" + level)
			if got := buttonRows(w.Ann.Say("move point:l8").Public("ann wins")); got != want {
				t.Errorf("a win against %s offers %s, want %s", level, got, want)
			}
		}
		w.Ann.Say("start difficulty:medium moves:a6a1o1a2o5a3o9a4")
		w.Ann.Say("move point:o13")
		time.Sleep(time.Minute)
		lost := w.Latest()
		if got := buttonRows(lost); got != "Easier Again! / Undo Review Replay" {
			t.Errorf("a loss offers %s", got)
		}
		w.Bob.Press(lost, "Easier").Private("someone else's game")
		w.Ann.Press(lost, "Easier").Private("empty board")
	}, allLevels)
}

func TestAGameThatWasNeverPlayedOffersNeitherAHarderLevelNorAReview(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		const start = "start difficulty:medium moves:h8h9i8i9"
		w.Ann.Say(start)
		if void := resign(w.Ann); !void.Says("void") || buttonRows(void) != "Easier Again!" {
			t.Errorf("%v offers %s", void, buttonRows(void))
		}
		w.Ann.Say(start)
		w.Pass(match.IdleLimit)
		if left := w.Latest(); !left.Says("counts for nobody") || buttonRows(left) != "Easier Again!" {
			t.Errorf("%v offers %s", left, buttonRows(left))
		}
		w.Ann.Say(start)
		w.Ann.Say("move point:j8")
		if got := buttonRows(resign(w.Ann)); got != "Easier Again! / Review Replay" {
			t.Errorf("a game that was resigned offers %s", got)
		}
	}, allLevels)
}

// withHarder adds the button that earlier releases put under every finished game, and that must still work there.
func withHarder(final featuretest.Shown) featuretest.Shown {
	control, _ := view.DecodeControl(final.Buttons[0].Data)
	final.Buttons = append(slices.Clone(final.Buttons), chat.Button{Label: "Harder", Data: control.To(view.PlayAgain, view.Harder).Encode()})
	return final
}

func TestTheNextGameChangesOnlyTheLevel(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start difficulty:medium rule:renju size:11 opening:center")
		final := resign(w.Ann)
		for label, level := range map[string]string{"Easier": "level3", "Again": "medium", "Harder": "level5"} {
			w.Ann.Press(withHarder(final), label).Public()
			m := current(w, w.Ann)
			if m.White.Level != level || m.Black.User != "ann" || m.Game.Rule() != game.Renju || m.Game.Size() != 11 || m.Opening != "center" {
				t.Errorf("%s gives %+v", label, m)
			}
		}
		w.Ann.Say("move point:f6")
		w.Ann.Press(final, "Again").Private("already have a game")
	}, allLevels)
}

func TestAServerIsGreetedOnceAndPlayStartsAGame(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		arrival := w.Member("").Request
		w.FailWith(chat.ErrForbidden)
		if err := w.Bot.Greet(w.Context(), arrival); !errors.Is(err, chat.ErrForbidden) {
			t.Errorf("got %v", err)
		}
		w.FailWith(nil)
		done := make(chan error)
		for range 4 {
			go func() { done <- w.Bot.Greet(w.Context(), arrival) }()
		}
		if err := errors.Join(<-done, <-done, <-done, <-done); err != nil || len(w.History()) != 2 {
			t.Fatalf("%v, and one refused post and one greeting are %v", err, w.History())
		}
		greeting := w.Latest()
		w.Ann.Press(greeting, "Play").Public("⚫ ann", "AI (easy)")
		w.Bob.Press(greeting, "How to play").Private("five in a row")
		if slices.ContainsFunc(w.History()[2:], func(s featuretest.Shown) bool { return s.ID == greeting.ID }) {
			t.Error("the greeting was changed")
		}

		arrival.Server, arrival.ServerLanguage = "other", "ja"
		if err := w.Bot.Greet(w.Context(), arrival); err != nil || !w.Latest().Says("五目並べ") {
			t.Errorf("another server got %v, %v", w.Latest(), err)
		}
	})
}

func TestTheCardPicksAnOpeningWithItsRuleAndThePadShowsOnlyItsZone(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PadSize = 8
		card := w.Ann.Press(w.Ann.Say("start size:9").Public(), "Set up").Private()
		for _, pick := range []string{"Color: black", "Opening: free", "taraguchi10"} {
			card = w.Ann.Press(card, pick).Private()
		}
		if got := menuLabels(card); !strings.Contains(got, "Rule: Renju") || strings.Contains(got, "9×9") {
			t.Errorf("the menus are %s", got)
		}
		w.Ann.Press(card, "freestyle").Private("Taraguchi-10 needs renju")
		w.Ann.Press(card, "Start").Public("Taraguchi-10")
		time.Sleep(2 * time.Second)
		if board := w.Latest(); !board.Says("3×3") || len(board.Pad) != 3 || len(board.Pad[0]) != 3 {
			t.Errorf("the pad has %d rows under %v", len(board.Pad), board)
		}
	})
}

func TestAGameThatIsReplacedWhileItsBoardIsShownIsNoFailure(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start")
		w.SlowDown(time.Second)
		asker, answered := w.Ann, make(chan featuretest.Answers)
		asker.ID, asker.Command = "board", "board"
		go func() { answered <- asker.Handle() }()
		time.Sleep(time.Second / 2)
		w.Ann.Say("start size:9").Public("Game 2")
		(<-answered).Private("Your game is set up")
	})
}
