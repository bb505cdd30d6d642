package play_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gomokubot/bot"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const blackWins = "h8 h9 i8 i9 j8 j9 k8 k9 l8"

// byLink runs a test with two people, each in their own private chat.
func byLink(t *testing.T, test func(w *featuretest.World, ann, bob featuretest.Member), hosts ...func(*bot.Options)) {
	t.Helper()
	featuretest.Run(t, func(w *featuretest.World) { test(w, w.Alone("ann"), w.Alone("bob")) }, hosts...)
}

// pingsOf counts the messages that have notified a member in their own chat.
func pingsOf(w *featuretest.World, m featuretest.Member) int {
	return len(slices.DeleteFunc(w.History(), func(s featuretest.Shown) bool { return s.Channel != m.Channel || s.Ping == "" }))
}

func storedMatch(w *featuretest.World, id match.ID) (m match.Match) {
	w.Helper()
	if err := w.Store.View(func(tx storage.Tx) (err error) { m, err = tx.Match(id); return err }); err != nil {
		w.Fatal(err)
	}
	return m
}

func TestEachPlayerByLinkHasABoardOfTheirOwn(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, bob featuretest.Member) {
		bob.Language = "ru"
		bob.Say("preferences theme:text controls:menus")
		card := ann.Say("invite color:black rule:renju").Public("Renju", "You play black", "expires")
		if share := card.Buttons[0].Share; labels(card.Buttons) != "Share Withdraw" || share.Code != card.Code() || !strings.Contains(share.Words, "Renju") {
			w.Errorf("the card has %+v", card.Buttons)
		}
		his := bob.Follow(card.Code()).Public("Ходит ann")
		hers := ann.Sees("bob accepted", "Your move, ann")
		if hers.File == nil || hers.Pad == nil || hers.Ping != "ann" || !slices.Contains(w.Deleted(), card.ID) {
			w.Errorf("Ann has %+v, and %v are deleted", hers, w.Deleted())
		}
		ann.Press(hers, "h8").Public("Waiting for bob")
		if next := bob.Sees("h8"); next.ID != his.ID || next.File != nil || next.Pad != nil || next.Language != "ru" {
			w.Errorf("Bob has %+v", next)
		}
		// An old button is refused, and neither live board is taken for a leftover.
		ann.Press(hers, "i9").Private("out of date")
		bob.Use(his, his.Menus[0].Data, "i9").Private()
		if len(w.Deleted()) != 1 {
			w.Errorf("%v are deleted", w.Deleted())
		}
	})
}

func TestALinkServesOnce(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, bob featuretest.Member) {
		code, eve := ann.Say("invite").Public().Code(), w.Alone("eve")
		own := ann.Follow(code)
		own.Private("your own link")
		own.Public(code)
		for _, bad := range []string{code[:len(code)-1], code + "A", strings.ToLower(code), "play-1-", "play-1", "play-", "play-2-" + code[7:], "play-99999999999999999999-A"} {
			if answer := eve.Follow(bad).Private("leads to no game"); labels(answer.Buttons) != "Invite a friend" {
				w.Errorf("%s: %+v", bad, answer)
			}
		}
		w.Member("eve").Follow(code).Private("only in a private chat")
		eve.Use(featuretest.Shown{}, "g:accept:1:1", "").Private("out of date")
		bob.Follow(code).Public("Game 1")
		bob.Follow(code).Public("Game 1")
		eve.Follow(code).Private("opened that link first")
		for _, line := range []string{"export game:1", "review game:1"} {
			eve.Say(line).Private("There is no game")
		}
		if m := storedMatch(w, 1); m.Guest().User != "bob" || m.Revision != 2 {
			w.Errorf("stored: %+v", m)
		}
	})
}

func TestOfManyWhoOpenALinkAtOnceOneGetsIt(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, _ featuretest.Member) {
		code := ann.Say("invite").Public().Code()
		answers := make([]featuretest.Answers, 8)
		var all sync.WaitGroup
		for i := range answers {
			guest := w.Alone(fmt.Sprint("guest", i))
			guest.ID, guest.Command, guest.Invitation = guest.User, "start", code
			all.Go(func() { answers[i] = guest.Handle() })
		}
		all.Wait()
		for i, answer := range answers {
			if storedMatch(w, 1).Guest().User == fmt.Sprint("guest", i) {
				answer.Public("Game 1")
			} else {
				answer.Private("opened that link first")
			}
		}
		if !storedMatch(w, 1).Started() {
			w.Error("nobody got it")
		}
	})
}

func TestALinkIsWithdrawnOrExpires(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, bob featuretest.Member) {
		first, second := ann.Say("invite").Public(), ann.Say("invite clock:1m").Public()
		ann.Press(first, "Withdraw").Public("You withdrew the link to game 1")
		bob.Follow(first.Code()).Private("was withdrawn")
		w.Pass(24*time.Hour - time.Minute)
		ann.Say("board").Public(second.Code())
		w.Pass(time.Minute)
		if card := ann.Sees("game 2", "expired"); card.Code() != "" || pingsOf(w, ann) > 0 {
			w.Errorf("the card is %+v", card)
		}
		bob.Follow(second.Code()).Private("has expired")
		w.Pass(8 * 24 * time.Hour)
		bob.Follow(second.Code()).Private("too old")
	})
}

func TestEveryWayToInvite(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, bob featuretest.Member) {
		ann.Press(ann.Say("find").Private("send them a link"), "Invite a friend").Public("Send this link")
		ann.Press(ann.Say("leaderboard").Private("no rating"), "Invite a friend").Public("Send this link")
		board := ann.Say("start").Public()
		card := ann.Press(ann.Press(ann.Press(board, "Set up").Private(), "renju").Private(), "Invite a friend").Public("Renju", "You play black")
		if !slices.Contains(w.Deleted(), board.ID) {
			w.Error("the untouched game's board is still up")
		}
		bob.Follow(card.Code()).Public("Renju")
		inGroup := w.Ann
		inGroup.PrivateChannel = ann.Channel
		if answer := inGroup.Say("invite").Private("private chat"); answer.Buttons[0].Opens != "invite" {
			w.Errorf("a group is offered %+v", answer)
		}
		for platform, want := range map[string]bool{"telegram": true, "discord": false} {
			if slices.ContainsFunc(w.Bot.Commands(platform, ""), func(c chat.Command) bool { return c.Name == "invite" }) != want {
				w.Errorf("%s should list the command: %v", platform, want)
			}
		}
	})
}

func TestLinksCountAsGames(t *testing.T) {
	byLink(t, func(_ *featuretest.World, ann, bob featuretest.Member) {
		code := ann.Say("invite").Public().Code()
		ann.Say("invite").Private("as many games")
		own := bob.Say("invite").Public()
		bob.Follow(code).Private("as many games")
		bob.Press(own, "Withdraw")
		bob.Follow(code).Public("Game 1")
	}, func(o *bot.Options) { o.PlayerLimit.Games = 1 })
}

func TestPlayByLinkIsQuietUntilSomeoneLeaves(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, bob featuretest.Member) {
		w.ByLink(ann, bob, "clock:1h", "")
		pings := func(hers, his int) {
			w.Helper()
			if pingsOf(w, ann) != hers || pingsOf(w, bob) != his {
				w.Fatalf("Ann had %d pings and Bob %d, want %d and %d", pingsOf(w, ann), pingsOf(w, bob), hers, his)
			}
		}
		for i, point := range []string{"h8", "h9", "i8"} {
			w.Pass(40 * time.Second)
			player := []featuretest.Member{ann, bob}[i%2]
			player.Press(player.Sees(), point)
		}
		w.Pass(44 * time.Second)
		pings(1, 0)
		w.Pass(time.Second)
		pings(1, 1)
		w.Pass(48 * time.Minute)
		bob.Sees("Reminder")
		pings(1, 2)
		if ann.Sees().Says("Reminder") {
			w.Error("Ann was reminded of Bob's move")
		}
		bob.Press(bob.Sees(), "i9")
		pings(2, 2) // she has been away
		ann.Say("preferences pings:off reminders:off")
		w.Pass(50 * time.Minute)
		w.Pass(10 * time.Minute)
		pings(2, 3)
		if last := ann.Sees("ran out of time"); !last.Quiet {
			w.Error("the end made a sound")
		}
	})
}

func TestOffersAndOpeningsByLink(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, bob featuretest.Member) {
		w.ByLink(ann, bob, "opening:swap2", "")
		for _, point := range []string{"h8", "h9", "i8"} {
			ann.Say("move point:" + point).Public(point)
		}
		if hers := ann.Sees("Waiting for bob"); strings.Contains(labels(hers.Buttons), "Take") {
			w.Errorf("Ann is offered %s", labels(hers.Buttons))
		}
		bob.Press(bob.Sees("pick your side"), "Take black").Public("Waiting for ann")
		ann.Say("move point:i9").Public("Waiting for bob")
		if hers := ann.Say("undo").Public("You asked to take back", "Waiting for bob"); strings.Contains(labels(hers.Buttons), "Accept") {
			w.Errorf("Ann is offered %s", labels(hers.Buttons))
		}
		bob.Press(bob.Sees("asks to take back"), "Accept")
		ann.Sees("agreed to the undo", "Your move, ann")
		if hers := ann.Say("offer-draw").Public("Your move, ann"); hers.Says("do you accept") {
			w.Errorf("Ann reads %v", hers)
		}
		bob.Press(bob.Sees("do you accept"), "Accept").Public("a draw")
		ann.Sees("a draw")
	})
}

func TestAPairHasItsRecordsAndARematch(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, bob featuretest.Member) {
		eve := w.Alone("eve")
		bob.Language = "ja"
		w.ByLink(ann, bob, "", blackWins)
		hers, his := ann.Sees("ann wins", "1500 → "), bob.Sees("1500 → ")
		w.ByLink(eve, ann, "", "")
		eve.Say("move point:h8")
		ann.Reply(ann.Sees("Game 2"), "move point:h9")
		eve.Press(eve.Say("resign").Private(), "Resign")
		ann.Sees("Game 2", "ann 1500 → ") // her win over Bob counts for nothing here
		ann.Say("stats").Private("Against bob", "Against eve", "1 won, 0 drawn, 0 lost")
		eve.Say("leaderboard").Private("Against ann", "0 won, 0 drawn, 1 lost")
		w.Ann.Say("stats").Private("No rated games")
		ann.Say("games").Private("Won against bob", "Won against eve")
		bob.Say("export").Private(blackWins)
		ann.Reply(hers, "export").Private(blackWins)
		bob.Say("review").Public()
		ann.Press(hers, "Replay").Private()

		if card := ann.Press(hers, "Rematch").Public("You asked bob for a rematch"); labels(card.Buttons) != "Withdraw" {
			w.Errorf("Ann is offered %s", labels(card.Buttons))
		}
		if card := bob.Sees("さんから再戦"); card.Ping != "bob" || len(card.Buttons) != 2 {
			w.Errorf("Bob has %+v", card)
		}
		ann.Press(hers, "Rematch").Private("already")
		bob.Press(his, "再戦").Public("対局3")
		ann.Sees("Game 3", "Waiting for bob")
		ann.Press(hers, "Rematch").Private("already")
	})
}

func TestATypedPointGoesOnlyWhereItIsMeant(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, bob featuretest.Member) {
		eve := w.Alone("eve")
		w.ByLink(ann, bob, "", "")
		w.ByLink(ann, eve, "", "")
		ann.Reply(ann.Say("start").Public("Game 3"), "move point:h8").Public("Game 3")
		time.Sleep(5 * time.Second) // on the simulated clock, for the AI's move
		stones := func(want string) {
			w.Helper()
			if got := fmt.Sprint(storedMatch(w, 1).Game.Len(), storedMatch(w, 2).Game.Len(), storedMatch(w, 3).Game.Len()); got != want {
				w.Fatalf("the games have %s stones, want %s", got, want)
			}
		}
		question := ann.Say("move point:a1").Private("a1", "against bob", "against eve", "against AI")
		ann.Reply(question, "move point:a1").Private("In which game")
		ann.Say("move point:z1").Private("off the board")
		stones("0 0 2")
		ann.Press(question, "Game 2").Public("Game 2", "a1")
		if left := labels(ann.Say("move point:a2").Private().Buttons); left != "Game 1 Game 3 Cancel" {
			w.Errorf("she is offered %s", left)
		}
		ann.Reply(ann.Sees("Game 2"), "move point:a2").Private("not your turn")
		ann.Press(ann.Say("board").Private("Which game"), "Game 1").Public("Game 1")
		ann.Press(ann.Say("games").Private(), "Game 2").Public("Game 2")
		ann.Press(ann.Say("hint").Private("Which game"), "Game 1").Private("Hints are for")
		ann.Press(ann.Say("undo").Private("Which game"), "Game 3").Private("Done")
		ann.Press(ann.Press(ann.Say("resign").Private("Which game"), "Game 3").Private("Resign your game against AI"), "Resign")
		stones("0 1 0")

		// Eve leaves while Ann types, so that one game is left, and is not the one that she means.
		w.Pass(time.Second)
		eve.Press(eve.Say("resign").Private(), "Resign")
		question = ann.Say("move point:a3").Private("In which game")
		ann.Reply(ann.Sees("Game 2"), "move point:a3").Private("is over")
		stones("0 1 0")
		w.Pass(time.Second)
		ann.Press(question, "Game 1")
		bob.Say("move point:b1").Public("b1")
		ann.Say("move point:a4").Public("Game 1", "a4")
	})
}

func TestAPointForAPuzzleStaysOutOfAGameByLink(t *testing.T) {
	byLink(t, func(w *featuretest.World, ann, bob featuretest.Member) {
		code := ann.Say("invite color:black").Public().Code()
		ann.Say("puzzle difficulty:easy")
		bob.Follow(code)
		ann.Press(ann.Say("move point:a1").Private("In which game"), "The puzzle").Private()
		question := ann.Say("move point:a2").Private("In which game") // it may be a second try
		if storedMatch(w, 1).Game.Len() > 0 || labels(question.Buttons) != "Game 1 Cancel" {
			w.Fatalf("the question is %+v", question)
		}
		ann.Press(question, "Game 1")
		bob.Say("move point:b1")
		ann.Say("move point:a3").Public("a3")
	})
}

func TestForgettingAPlayerByLinkLeavesNoTrace(t *testing.T) {
	for _, role := range []string{"host", "guest"} {
		t.Run(role, func(t *testing.T) {
			byLink(t, func(w *featuretest.World, ann, _ featuretest.Member) {
				leaver := w.Alone("zebulon")
				host, guest := leaver, ann
				if role == "guest" {
					host, guest = ann, leaver
				}
				w.ByLink(host, guest, "", blackWins)
				guest.Press(guest.Sees(), "Rematch")
				host.Press(host.Sees("wants a rematch"), "Accept")
				guest.Reply(guest.Sees(), "move point:h8")
				host.Reply(host.Sees(), "move point:h9")
				code := leaver.Say("invite").Public().Code()
				leaver.Press(leaver.Say("delete-my-data").Private(), "Delete my data").Private("deleted")

				if last := ann.Sees("Deleted player resigned"); last.Ping != "ann" || strings.Contains(labels(last.Buttons), "Rematch") {
					w.Errorf("Ann has %+v", last)
				}
				ann.Say("games").Private("Deleted player", "Game 1", "Game 2")
				w.Alone("eve").Follow(code).Private("withdrawn")
				backup := filepath.Join(w.TempDir(), "backup.db")
				failure := w.Store.Backup(backup)
				records, err := os.ReadFile(backup)
				if err := errors.Join(failure, err); err != nil || bytes.Contains(records, []byte("zebulon")) || !bytes.Contains(records, []byte("dm-ann")) {
					w.Errorf("the records should name Ann alone (%v)", err)
				}
			})
		})
	}
}

func TestAnOwnBoardCallsItsReaderYou(t *testing.T) {
	for command, words := range map[string][2]string{
		"offer-draw": {"You offered a draw", "ann offers a draw"}, "undo": {"You asked to take back", "ann asks to take back"},
	} {
		featuretest.Run(t, func(w *featuretest.World) {
			ann, bob := w.Alone("ann"), w.Alone("bob")
			w.ByLink(ann, bob, "", "h8 h9")
			ann.Say(command).Public(words[0])
			bob.Sees(words[1])
		})
	}
}
