package vote_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/subject"
	"gomokubot/storage"
)

type world struct{ *featuretest.World }

func run(t *testing.T, test func(world), hosts ...func(*bot.Options)) {
	t.Helper()
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.PadSize, w.Bob.Can.PadSize = 5, 5
		test(world{w})
	}, hosts...)
}

// wait lets time pass, and then as much as a board may be held back.
func (w world) wait(d time.Duration) {
	w.Pass(d)
	w.Pass(time.Second)
}

// board returns the last public post or edit, which must have the words.
func (w world) board(words ...string) featuretest.Shown {
	w.Helper()
	all := slices.DeleteFunc(w.History(), func(s featuretest.Shown) bool { return s.Private })
	last := all[len(all)-1]
	if !last.Says(words...) {
		w.Fatalf("want %q, got %v", words, last)
	}
	return last
}

// playRound has Ann alone vote for the free point that is nearest to a corner, and returns it.
func (w world) playRound() string {
	spots := w.board("Vote for move").Targets.Spots()
	point := spots[slices.IndexFunc(spots, func(s chat.Spot) bool { return !s.Refused && !strings.HasSuffix(s.Value, "5") })].Value
	w.Ann.Say("vote point:" + point).Private("counts")
	w.wait(time.Minute)
	return point
}

func mentioned(s featuretest.Shown) (users []string) {
	for _, span := range s.Text {
		if span.Format == chat.Mention {
			users = append(users, span.Value)
		}
	}
	return users
}

func TestTheMostVotesWinWhenTheClockEnds(t *testing.T) {
	run(t, func(w world) {
		board := w.Ann.Say("vote difficulty:easy").Public("The channel", "AI (easy)", "1 minute a move", "Vote for move 1", "first vote starts")
		w.Pass(time.Hour) // with no votes the game waits
		w.Ann.Press(board, "g7").Private("Your vote for g7 counts")
		w.Bob.Press(board, "h8").Private("h8 counts")
		w.Member("eve").Say("move point:H8").Private("h8 counts")
		w.wait(10 * time.Second)
		w.wait(5 * time.Second)
		counted := w.board("Votes: 3", "h8\u00a0(2) · g7\u00a0(1)")
		if counted.ID != board.ID || fmt.Sprint(counted.Pad) != fmt.Sprint(board.Pad) || slices.Equal(counted.File.Data, board.File.Data) {
			t.Error("a count must change the picture, and neither the message nor its pad")
		}
		w.Pass(42 * time.Second)
		w.board("Vote for move 1")
		w.Ann.Press(board, "i9").Private("i9 counts, in place of g7")
		w.wait(time.Second)
		if next := w.board("played h8 (votes: 2 of 3)", "Move 2: white", "Vote for move 3"); next.ID == board.ID || !slices.Contains(w.Deleted(), board.ID) {
			t.Error("the next vote must have a new message, in place of the old")
		}
		w.Bob.Press(board, "g7").Private("vote on move 1 has closed")
	})
}

// The judge keeps the votes that stand in a list, oldest first.
func TestRandomVotesAgainstAJudge(t *testing.T) {
	type vote struct{ user, point string }
	run(t, func(w world) {
		random, ties := rand.New(rand.NewPCG(17, 4)), 0
		for n := range 15 {
			starter := w.Member("ann")
			starter.Channel, starter.Can.Attach = fmt.Sprint("channel", n), false
			starter.Say("vote difficulty:easy size:9").Public()
			var standing []vote
			for range 2 + random.IntN(12) {
				v := vote{fmt.Sprint("member", random.IntN(6)), []string{"a1", "e5", "i9"}[random.IntN(3)]}
				member := starter
				member.User = v.user
				member.Say("vote point:" + v.point).Private(v.point + " counts")
				if !slices.Contains(standing, v) {
					standing = append(slices.DeleteFunc(standing, func(old vote) bool { return old.user == v.user }), v)
				}
			}
			counts, best, tied := map[string]int{}, standing[0].point, false
			for _, v := range standing {
				counts[v.point]++
			}
			for _, v := range standing {
				if counts[v.point] > counts[best] {
					best, tied = v.point, false
				}
				tied = tied || v.point != best && counts[v.point] == counts[best]
			}
			if tied {
				ties++
			}
			w.wait(time.Minute)
			w.board(fmt.Sprintf("played %s (votes: %d of %d)", best, counts[best], len(standing)))
		}
		if ties < 3 {
			t.Errorf("only %d votes were tied", ties)
		}
	})
}

func TestEveryPointIsReachedWithoutTurningTheSharedPad(t *testing.T) {
	run(t, func(w world) {
		w.Ann.Can.Attach, w.Bob.Can.Attach = false, false
		board := w.Ann.Say("vote size:9").Public()
		reached := map[string]bool{}
		regions := w.Bob.Press(board, "Map").Private("yours alone")
		var region featuretest.Shown
		for _, key := range slices.Concat(regions.Pad...) {
			if region = w.Bob.Press(regions, key.Label).Private(); region.ID != regions.ID {
				t.Error("a member's own pad must turn in place")
			}
			for _, point := range slices.Concat(region.Pad...) {
				reached[point.Label] = true
			}
		}
		if public := slices.DeleteFunc(w.History(), func(s featuretest.Shown) bool { return s.Private }); len(reached) != 81 || len(public) != 1 {
			t.Errorf("%d points were reached, and the channel saw %d boards", len(reached), len(public))
		}
		w.Bob.Press(region, "i1").Private("i1 counts")
		w.wait(0)
		w.board(" 1 . . . . . . . . 1", "Digits count votes")
		w.Ann.Say("vote").Private("Votes: 1", "yours alone")
		w.wait(time.Minute)
		w.Bob.Press(region, "h1").Private("has closed")
		w.Bob.Press(region, "Map").Private("Vote for move 3")
		if again := w.Bob.Say("vote").Public("Vote for move 3"); again.ID == board.ID {
			t.Error("the board was not brought back")
		}
	})
}

func TestMenusStandInForThePad(t *testing.T) {
	run(t, func(w world) {
		eve := w.Member("eve")
		rows := eve.Press(eve.Say("vote").Public(), "a").Private()
		eve.Press(rows, "a15").Private("a15 counts")
	})
}

func TestATypedMoveIsAVoteOnlyIfItCanBeNothingElse(t *testing.T) {
	run(t, func(w world) {
		board := w.Ann.Say("vote").Public()
		eve := w.Member("eve")
		eve.RepliedTo = w.Duel("", "h8").Buttons[0].Data
		eve.Say("move point:a1").Private("no game going")
		w.Bob.Say("move point:a1").Public("played a1")
		w.Bob.Say("move point:a2").Private("not your turn")
		w.Bob.Say("vote point:a2").Private("a2 counts")
		replying := w.Ann
		replying.Quoted = board.Pad[0][0].Data
		replying.Say("move point:a3").Private("a3 counts")
		w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
		w.Bob.Say("move point:a4").Private("no game going")
		eve.RepliedTo = ""
		spots := eve.Say("puzzle").Private().Targets.Spots()
		eve.Say("move point:" + spots[slices.IndexFunc(spots, func(s chat.Spot) bool { return s.Refused })].Value).Private("is taken")
	})
}

func TestRefusalsNameTheCause(t *testing.T) {
	run(t, func(w world) {
		w.Ann.Say("vote point:h8").Private("no game to vote in")
		w.Ann.Say("vote clock:3+2").Private("not a valid clock", "30s")
		w.Ann.Say("vote difficulty:adaptive").Private("not a valid difficulty")
		alone, mute, guest, terminal := w.Ann, w.Ann, w.Ann, w.Ann
		alone.Can.SeatPeople, mute.Can.PostUnasked, guest.Can.AnswersOnly, terminal.Can.NoMenus = false, false, true, true
		for _, m := range []featuretest.Member{alone, guest, terminal} {
			m.Say("vote").Private("needs a server")
		}
		mute.Say("vote").Private("may not post")

		thinking := w.Ann.Say("vote color:white rule:renju").Public("thinking")
		w.Bob.Press(thinking, "g7").Private("AI is to move")
		w.wait(time.Second)
		board := w.board("black played h8", "Vote for move 2 (white)")
		w.Bob.Press(thinking, "g7").Private("AI has moved")
		w.Bob.Press(board, "⚫").Private("h8 is taken")
		w.Bob.Say("vote point:z3").Private("off the board")
		w.Bob.Say("vote point:--").Private("cannot read")
		w.Bob.Say("vote point:g7 size:9").Private("one or the other")
		w.Bob.Say("vote size:9").Private("already playing")
		elsewhere := w.Bob
		elsewhere.Channel = "other"
		elsewhere.Press(board, "g7").Private("is over")
		w.wait(time.Hour)
		w.board("first vote starts")

		for n := range 19 {
			elsewhere.Channel, elsewhere.Can.Attach = fmt.Sprint(n), false
			elsewhere.Say("vote").Public()
		}
		elsewhere.Channel = "one too many"
		elsewhere.Say("vote").Private("as I allow (20)")
	})
}

func TestDowntimeCutsNoVoteShort(t *testing.T) {
	run(t, func(w world) {
		board := w.Ann.Say("vote").Public()
		w.Ann.Press(board, "g7")
		w.Pass(20 * time.Second)
		w.Restart(4 * 24 * time.Hour)
		w.SetOnline(true)
		w.Pass(39 * time.Second)
		w.board("Vote for move 1", fmt.Sprint(w.Clock.Now().Add(time.Second).Unix()))
		w.Bob.Press(board, "h8").Private("counts")
		w.Member("eve").Press(board, "h8").Private("counts")
		w.wait(time.Second)
		w.board("played h8 (votes: 2 of 3)")

		w.SetOnline(false)
		w.Pass(5 * 24 * time.Hour)
		w.SetOnline(true)
		w.wait(71 * time.Hour)
		w.board("Vote for move 3")
		w.wait(time.Hour)
		w.board("put away after 3 days", "ann")
	})
}

func TestALostBoardIsPostedAnew(t *testing.T) {
	run(t, func(w world) {
		board := w.Ann.Say("vote").Public()
		w.Ann.Press(board, "g7")
		if err := w.Bot.Repost(featuretest.Platform, w.Ann.Server); err != nil {
			t.Fatal(err)
		}
		w.wait(0)
		if again := w.board("Votes: 1"); again.ID == board.ID || len(again.Pad) != 5 {
			t.Errorf("got %+v", again)
		}
	})
}

func TestEditsAreMerged(t *testing.T) {
	run(t, func(w world) {
		w.Ann.Can.Attach = false
		board := w.Ann.Say("vote").Public()
		for n := range 118 {
			w.Member(fmt.Sprint("member", n)).Press(board, "h8").Private("counts")
			w.Pass(500 * time.Millisecond)
		}
		edits := slices.DeleteFunc(w.History()[1:], func(s featuretest.Shown) bool { return s.Private })
		if len(edits) < 10 || len(edits) > 13 {
			t.Errorf("a minute of votes made %d edits", len(edits))
		}
		w.wait(time.Second)
		w.board("votes: 118 of 118")
	})
}

func TestAServersLimitDropsNoVote(t *testing.T) {
	run(t, func(w world) {
		board := w.Ann.Say("vote").Public()
		for n := range 10 {
			w.Member(fmt.Sprint("tapper", n)).Press(board, "h8").Private("counts")
		}
		w.Bob.Say("help").Private("five in a row") // the votes took nothing from the others
		w.Bob.Say("help")
		w.Bob.Say("help").Private("slow down")
		w.Bob.Say("move point:g7").Private("counts")
		for range 9 {
			w.Bob.Say("vote point:h8").Private("counts")
		}
		w.Bob.Press(board, "g7").Private("slow down")
	}, func(o *bot.Options) { o.ServerLimit.Commands = 2 })
}

func TestTheEndNamesWhoTookPartAndCanBeReviewed(t *testing.T) {
	run(t, func(w world) {
		board := w.Bob.Say("vote size:9").Public()
		for n := range 20 {
			w.Member(fmt.Sprint("member", n)).Press(board, "e5")
		}
		w.wait(time.Minute)
		for w.board().Targets != nil {
			w.playRound()
		}
		last := w.board("The AI wins", "and 6 more")
		if named := mentioned(last); len(named) != 15 || named[0] != "ann" || named[1] != "member0" || slices.Contains(named, "bob") || last.Ping != "" {
			t.Errorf("named %v, and pinged %q", named, last.Ping)
		}
		w.Bob.Press(board, "e5").Private("is over")
		if replay := w.Bob.Press(last, "Replay").Private("Replay"); replay.File == nil {
			t.Error("the replay has no file")
		}
		stranger := w.Bob
		stranger.Server = "other"
		stranger.Press(last, "Replay").Private("out of date")

		again := w.Ann.Press(last, "Again").Public("9×9", "Vote for move 1")
		w.playRound()
		w.Ann.Press(w.Ann.Press(again, "Stop").Private(), "Stop")
		w.wait(0)
		w.Bob.Press(w.board("was stopped"), "Review").Public("Reviewing")
		w.board("Review · Freestyle, 9×9 · 2 moves")
		w.wait(30 * 24 * time.Hour)
		w.Bob.Press(last, "Replay").Private("out of date")
		if left := w.stored("ann"); len(left) > 0 {
			t.Errorf("%d games were not pruned", len(left))
		}
	})
}

func (w world) stored(user string) (joined []storage.Activity) {
	w.Helper()
	err := w.Store.View(func(tx storage.Tx) (err error) {
		joined, err = tx.ActivitiesOf(featuretest.Platform, user)
		return err
	})
	if err != nil {
		w.Fatal(err)
	}
	return joined
}

func TestTheStarterOrAnAdminStops(t *testing.T) {
	run(t, func(w world) {
		admin := w.Member("eve")
		admin.Admin = true
		for _, stopper := range []featuretest.Member{w.Ann, admin} {
			board := w.Ann.Say("vote").Public()
			w.Bob.Press(board, "h8")
			w.Bob.Press(board, "Stop").Private("Only whoever started")
			question := stopper.Press(board, "Stop").Private("for everyone?")
			stopper.Press(question, "Keep playing").Private("Nothing was changed")
			stopper.Press(question, "Stop").Private("You stopped")
			w.wait(time.Hour)
			w.board("was stopped", "took part: bob")
		}
	})
}

var aiMove = regexp.MustCompile(`white played (\w+)`)

func TestTheEngineGivesNoHelpWhileTheGameIsLive(t *testing.T) {
	run(t, func(w world) {
		w.Ann.Say("vote")
		var moves []string
		for range 3 {
			moves = append(moves, w.playRound(), aiMove.FindStringSubmatch(w.board().String())[1])
		}
		ask := func(m featuretest.Member, command string) featuretest.Answers {
			return m.Say(command + " moves:" + strings.Join(moves, ","))
		}
		otherChannel, voterInPrivate := w.Bob, w.Ann
		otherChannel.Channel, voterInPrivate.Server, voterInPrivate.Channel = "other", "", "dm"
		for _, m := range []featuretest.Member{w.Bob, otherChannel, voterInPrivate} {
			ask(m, "review").Private("still playing by vote")
			ask(m, "start").Private("still playing by vote")
		}
		w.Ann.Press(w.Ann.Press(w.board(), "Stop").Private(), "Stop")
		ask(w.Bob, "start").Public("Your move")
	})
}

func TestDeletingDataTakesTheVoteAndTheName(t *testing.T) {
	run(t, func(w world) {
		forget := func(m featuretest.Member) {
			m.Press(m.Say("delete-my-data").Private(), "Delete my data").Private("deleted")
		}
		board := w.Ann.Say("vote").Public()
		w.Ann.Press(board, "g7")
		forget(w.Ann)
		w.wait(time.Hour)
		w.board("Vote for move 1", "first vote starts")
		w.Ann.Press(board, "Stop").Private("Only whoever started")

		eve := w.Member("eve")
		w.Bob.Press(board, "h8")
		eve.Press(board, "h8")
		w.wait(time.Minute)
		w.wait(72 * time.Hour)
		w.board("took part: bob, eve")
		forget(w.Bob)
		if state := string(w.stored("eve")[0].State); strings.Contains(state, "bob") || strings.Contains(state, "ann") || len(w.stored("bob")) > 0 {
			t.Errorf("still stored: %s", state)
		}
	})
}

func TestTheStoredFormIsRead(t *testing.T) {
	run(t, func(w world) {
		const state = `{"side":"white","level":"easy","clock":"5m","game":%s,"seed":7,"starter":"ann","voting":true,
			"deadline":"2000-01-01T00:05:00Z","recount":"2000-01-01T00:00:00Z","tally":[{"point":"a1","count":1}],"won":1,"cast":2,"voters":1,"posted":1,"urgent":1}`
		about := subject.Subject{Kind: subject.Vote, ID: 9}
		a := storage.Activity{
			Key: about.Key(), Kind: string(about.Kind), Place: w.Ann.Place(), Revision: 1,
			State: fmt.Appendf(nil, state, `{"rule":"freestyle","size":15,"moves":["h8"]}`),
		}
		err := w.Store.Update(func(tx storage.Tx) error {
			return errors.Join(tx.PutActivity(a), tx.MakeLatest(a), tx.Schedule(about.Job("vote-tick", featuretest.Platform, w.Clock.Now())),
				tx.PutEntry(a, storage.Entry{User: "bob", State: []byte(`{"move":2,"point":"g7","at":"1999-12-31T23:59:59Z","moves":1}`)}))
		})
		if err != nil {
			t.Fatal(err)
		}
		w.wait(0)
		w.board("AI (easy)", "5 minutes", "Vote for move 2 (white)", "g7\u00a0(1)")
		w.Ann.Say("vote point:i9").Private("counts")
		w.wait(5 * time.Minute)
		w.board("played g7 (votes: 1 of 2)")
	})
}
