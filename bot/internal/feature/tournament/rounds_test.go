package tournament_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gomokubot/bot"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const fiveForBlack = "h8 a1 i8 a3 j8 a5 k8 a7 l8"

func TestTwoCommandsAndAButtonLeadToAPodium(t *testing.T) {
	run(t, func(c *club) {
		c.Bob.Say("preferences pings:off")
		c.begin("format:round-robin name:Friday", "ann bob cy")
		for round := 1; round <= 3; round++ {
			m := c.wantGames(1)[0]
			board := c.last("Friday · round", "10+5", "forfeits")
			if m.Event.Round != round || board.Ping != m.Black.User || board.PingToo != m.White.User {
				t.Fatalf("round %d: %+v calls %q and %q", round, m.Event, board.Ping, board.PingToo)
			}
			if c.play(m, "h8 a1"); m.Black.User < m.White.User {
				c.play(m, "i8 a3 j8 a5 k8 a7 l8")
			} else {
				c.resign(m, m.Black)
			}
			c.wantGames(0)
			c.Pass(30 * time.Second)
		}
		end := c.card("is over", "🥇 ann\n🥈 bob\n🥉 cy", "1. ann 2 · ", "3. cy 0 · ", "+2", "−1", "○")
		c.Bob.Press(end, "Standings").Private("1. ann 2 · 0 / 1 / 2", "2. bob 1 · 0 / 0 / 1")
		c.Ann.Say("stats").Private("2 won, 0 drawn, 0 lost")
		if cards := len(c.Deleted()); cards < 4 {
			t.Errorf("each round's card and the podium replace the one before, but %d messages were deleted", cards)
		}
		c.Bob.Say("tournament-create").Public("Swiss")
	})
}

func TestItStartsAtItsTime(t *testing.T) {
	run(t, func(c *club) {
		c.create("starts:2h", "ann bob")
		c.Pass(2*time.Hour - time.Second)
		c.wantGames(0)
		c.Pass(time.Second)
		c.wantGames(1)
	})
}

func TestAfterLongDowntimeAFastRoundWaitsForTheOrganiser(t *testing.T) {
	for clock, games := range map[string]int{"5+3": 0, "1d": 1} {
		run(t, func(c *club) {
			c.create("starts:1h clock:"+clock, "ann bob")
			c.Restart(8 * time.Hour)
			c.Pass(time.Minute)
			c.wantGames(0)
			c.SetOnline(true)
			c.Pass(5 * time.Second)
			if c.wantGames(games); games == 0 {
				card := c.card("I was offline")
				if card.Ping != "ann" {
					t.Errorf("it pings %q", card.Ping)
				}
				c.Ann.Press(card, "Start")
				c.wantGames(1)
			}
		})
	}
}

func TestANoShowForfeitsAndIsWithdrawn(t *testing.T) {
	for _, example := range []struct {
		clock, moves string
		allowed      time.Duration
	}{
		{"3+2", "", 3 * time.Minute}, {"1m", "h8", 5 * time.Minute}, {"1d", "", 24 * time.Hour}, {"5+3 opening:swap2", "h8 h9 h10", 5 * time.Minute},
	} {
		run(t, func(c *club) {
			c.begin("rounds:3 clock:"+example.clock, "ann bob cy")
			m := c.wantGames(1)[0]
			came, absent := m.White.User, m.Black.User
			for point := range strings.FieldsSeq(example.moves) {
				came, absent = m.Black.User, m.White.User
				c.in(m, m.Black).Say("move point:" + point).Public()
			}
			c.Pass(example.allowed - time.Second)
			c.wantGames(1)
			c.Pass(time.Second)
			c.last(absent+" did not come", came+" wins")
			c.card(absent+" 0 (out)", came+" 1")
			c.Member(came).Say("stats").Private("No rated")
			c.Pass(20 * time.Second)
			if next := c.wantGames(1)[0]; slices.Contains(next.Users(), absent) {
				t.Errorf("%s was paired again", absent)
			}
			c.join(absent)
		})
	}
}

func TestWhoRunsOutOfTimeLaterOnlyLoses(t *testing.T) {
	run(t, func(c *club) {
		c.begin("rounds:3 clock:1m", "ann bob cy")
		m := c.wantGames(1)[0]
		c.play(m, "h8 h9")
		c.Pass(time.Minute)
		c.last(m.Black.User + " ran out of time")
		if card := c.card(m.White.User + " 1"); card.Says("(out)") {
			t.Errorf("somebody was withdrawn: %v", card)
		}
	})
}

func TestDowntimeAndALateBoardMakeNoNoShow(t *testing.T) {
	for _, clock := range []string{"3+2", "1m"} {
		run(t, func(c *club) {
			c.create("clock:"+clock, "ann bob")
			c.FailWith(chat.RateLimitError{Wait: time.Minute})
			c.Ann.Say("tournament-start")
			c.Pass(40 * time.Minute)
			c.FailWith(nil)
			c.Pass(time.Minute)
			c.Restart(5 * time.Hour)
			c.SetOnline(true)
			c.Pass(2 * time.Minute)
			c.wantGames(1)
			c.Pass(4 * time.Minute)
			c.last("did not come")
		})
	}
}

func TestAGameThatCannotBeShownIsOpenedAgainAndThenStopsTheEvent(t *testing.T) {
	run(t, func(c *club) {
		c.create("clock:5m", "ann bob")
		c.FailWith(chat.ErrForbidden)
		c.Ann.Say("tournament-start")
		seen := map[match.ID]bool{}
		for i := range 3 {
			if seen[c.wantGames(1)[0].ID] = true; i == 2 { // too late for the board, which has been given up
				c.FailWith(nil)
			}
			c.Pass(time.Hour)
			c.Pass(time.Second)
		}
		if c.wantGames(0); len(seen) != 3 {
			t.Errorf("the games were %v", seen)
		}
		c.card("could not post its games")
		c.Bob.Say("tournament-standings").Private("1. ann 0 ·", "1. bob 0 ·")
	})
}

func TestADrawnKnockoutGameIsReplayedWithSidesChanged(t *testing.T) {
	run(t, func(c *club) {
		c.begin("format:knockout", "ann bob")
		var openers []string
		for range 3 {
			m := c.wantGames(1)[0]
			openers = append(openers, m.Black.User)
			if len(openers) > 1 {
				c.last("(replay "+strconv.Itoa(len(openers)-1)+")", "replayed with sides changed")
			}
			c.draw(m)
			c.Pass(5 * time.Second)
		}
		if openers[0] == openers[1] || openers[0] != openers[2] {
			t.Errorf("the openers were %v", openers)
		}
		c.card("🥇 ann", "Final", "→ ann, by seed")
	})
}

func TestAResultGoesToThePlayerWhoSwapped(t *testing.T) {
	run(t, func(c *club) {
		c.begin("opening:swap2", "ann bob")
		m := c.wantGames(1)[0]
		var board featuretest.Shown
		for _, point := range []string{"h8", "h9", "h10"} {
			board = c.in(m, m.Black).Say("move point:" + point).Public()
		}
		c.in(m, m.White).Use(board, board.Buttons[0].Data, "")
		if now := c.wantGames(1)[0]; now.Black != m.White {
			t.Fatalf("the first button did not swap: %v", board.Buttons)
		}
		c.resign(m, m.Black)
		c.card("🥇 " + m.White.User)
	})
}

func TestThreads(t *testing.T) {
	run(t, func(c *club) {
		c.admin().Say("settings threads:on")
		c.begin("name:Cup", "ann bob cy di")
		games := c.wantGames(2)
		if games[0].Place.Channel != "Round 1, board 1 · Cup" || games[1].Place.Channel != "Round 1, board 2 · Cup" {
			t.Fatalf("the games are in %v and %v", games[0].Place, games[1].Place)
		}
		c.Member(games[1].White.User).Press(c.card(), "My game").Private(games[1].Place.Channel)
		c.in(games[0], games[0].Black).Say("tournament-standings").Private("Cup")

		asked := 0
		c.RefuseThread = func() error {
			asked++
			return chat.ErrForbidden
		}
		for _, m := range games {
			c.resign(m, m.Black)
		}
		c.in(games[0], match.Player{User: "ann"}).Say("tournament-start").Private("has begun in channel")
		if games = c.wantGames(2); asked != 1 || games[0].Place != c.Ann.Place() || games[1].Place != c.Ann.Place() {
			t.Errorf("after %d refusals the games are in %v and %v", asked, games[0].Place, games[1].Place)
		}
	})
}

func TestABusyPlayersGameOpensInAThread(t *testing.T) {
	run(t, func(c *club) {
		c.Bob.Say("start")
		c.begin("", "ann bob cy di")
		for _, m := range c.wantGames(2) {
			if inThread := m.Place != c.Ann.Place(); inThread != slices.Contains(m.Users(), "bob") {
				t.Errorf("%v play in %v", m.Users(), m.Place)
			}
		}
	}, func(o *bot.Options) { o.PlayerLimit.Games, o.ServerLimit.Games = 1, 1 })
}

func TestWithoutThreadsAGameWaitsForABusyPlayer(t *testing.T) {
	for _, comes := range []bool{true, false} {
		run(t, func(c *club) {
			c.noThreads()
			c.Bob.Say("start")
			c.begin("clock:3+2", "ann bob")
			if notice := c.last("your game opens once"); notice.Ping+notice.PingToo != "annbob" && notice.Ping+notice.PingToo != "bobann" {
				t.Errorf("it pings %q and %q", notice.Ping, notice.PingToo)
			}
			c.Pass(5 * time.Minute)
			c.Restart(time.Hour)
			c.SetOnline(true)
			c.Pass(4 * time.Minute)
			c.Ann.Press(c.card("games left: 1"), "My game").Private("has not opened yet")
			c.Ann.Say("start").Private("has a tournament game waiting")
			if !comes {
				c.Pass(time.Minute)
				c.card("🥇 ann", "bob 0 (out)")
				return
			}
			c.Bob.Press(c.Bob.Say("resign").Private(), "Resign")
			// A shared commit can add a fraction of a second.
			if m := c.wantGames(1)[0]; m.TimeLeft(m.Actor(), c.Clock.Now()).Round(time.Second) != 3*time.Minute {
				t.Errorf("the wait cost time: %+v", m.Timer)
			}
		})
	}
}

func TestNewBoardsWaitForTheChannel(t *testing.T) {
	run(t, func(c *club) {
		c.create("", players(14))
		c.FailWith(chat.RateLimitError{Wait: 30 * time.Second})
		c.Ann.Say("tournament-start")
		for range 5 {
			c.Pass(time.Second)
		}
		c.wantGames(4)
		c.FailWith(nil)
		c.Pass(30 * time.Second)
		c.Pass(time.Second)
		c.wantGames(7)
	})
}

func TestATournamentsGameHasNoHintReplacementOrRematch(t *testing.T) {
	run(t, func(c *club) {
		c.begin("", "ann bob")
		m := c.wantGames(1)[0]
		opener := c.in(m, m.Black)
		opener.Say("hint").Private("AI")
		opener.Say("start size:9").Private("already")
		c.play(m, fiveForBlack)
		end := c.last("round 1", "five in a row")
		if slices.ContainsFunc(end.Buttons, func(b chat.Button) bool { return b.Label == "Rematch" }) {
			t.Error("it offers a rematch")
		}
		opener.Use(end, strings.Replace(end.Buttons[0].Data, "review", "rematch", 1), "").Private("no rematch")
		opener.Press(end, "Standings").Private("1. " + m.Black.User + " 1")
	})
}

func TestAGameThatDamageHasTakenIsOpenedAgain(t *testing.T) {
	run(t, func(c *club) {
		c.begin("", "ann bob")
		lost := c.wantGames(1)[0]
		if err := c.Store.Update(func(tx storage.Tx) error { return tx.DeleteMatch(lost) }); err != nil {
			t.Fatal(err)
		}
		c.Pass(time.Hour + time.Minute)
		if m := c.wantGames(1)[0]; m.ID == lost.ID || m.Black != lost.Black {
			t.Errorf("got %+v", m)
		}
	})
}

func TestLeavingForfeitsAGameThatIsStillWaiting(t *testing.T) {
	run(t, func(c *club) {
		c.noThreads()
		c.Bob.Say("start")
		c.begin("", "ann bob")
		c.Bob.Say("tournament-leave").Private("have left the tournament")
		c.card("🥇 ann", "(+2)")
	})
}
