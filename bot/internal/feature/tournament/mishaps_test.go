package tournament_test

import (
	"slices"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/storage"
)

func TestALostGameIsNotOpenedAgainForADeletedPlayer(t *testing.T) {
	for deleted, want := range map[int]string{1: "🥇 bob", 2: "is over"} {
		run(t, func(c *club) {
			c.begin("", "ann bob")
			lost := c.wantGames(1)[0]
			if err := c.Store.Update(func(tx storage.Tx) error { return tx.DeleteMatch(lost) }); err != nil {
				t.Fatal(err)
			}
			for _, user := range []string{"ann", "bob"}[:deleted] {
				question := c.Member(user).Say("delete-my-data").Private()
				c.Member(user).Use(question, question.Buttons[0].Data, "")
			}
			c.Pass(time.Hour + time.Minute)
			c.wantGames(0)
			c.card(want)
		})
	}
}

func TestAVoidGameIsNotOpenedAgainForAPlayerWhoHasLeft(t *testing.T) {
	run(t, func(c *club) {
		c.create("", "ann bob")
		c.FailWith(chat.ErrForbidden)
		c.Ann.Say("tournament-start")
		c.Bob.Say("tournament-leave").Private("current game still counts")
		c.FailWith(nil)
		c.Pass(time.Hour + time.Second)
		c.wantGames(0)
		c.card("🥇 ann", "(+2)")
	})
}

func TestAGameThatItsThreadCouldNotShowOpensInTheChannel(t *testing.T) {
	run(t, func(c *club) {
		c.admin().Say("settings threads:on")
		c.create("", "ann bob")
		c.FailWith(chat.ErrForbidden)
		c.Ann.Say("tournament-start")
		c.FailWith(nil)
		if m := c.wantGames(1)[0]; m.Place == c.Ann.Place() {
			t.Fatal("the first try is in no thread")
		}
		c.Pass(time.Hour + time.Second)
		c.Pass(time.Second) // if the director's hourly look meets the game's end, it opens the next a second later
		if m := c.wantGames(1)[0]; m.Place != c.Ann.Place() {
			t.Errorf("the second try is in %v", m.Place)
		}
	})
}

func TestALateCorrectionDoesNotEndTheNextRoundsGame(t *testing.T) {
	run(t, func(c *club) {
		c.begin("format:round-robin", "ann bob cy di")
		for _, m := range c.wantGames(2) {
			c.draw(m)
		}
		c.Pass(30 * time.Second)
		c.Ann.Say("tournament-set-result player:bob result:win").Private("bob has an unfinished game in round 2")
		c.wantGames(2)
		c.Ann.Say("tournament-set-result player:bob result:win round:1").Public("result of round 1")
		c.wantGames(2)
		c.Ann.Say("tournament-set-result player:bob result:win round:2").Public("result of round 2")
		c.wantGames(1)
		c.Ann.Say("tournament-set-result player:bob result:draw").Public("result of round 2")
	})
}

func TestMyGameLeavesTheCardWhereItIs(t *testing.T) {
	run(t, func(c *club) {
		c.begin("", "ann bob")
		card := c.card()
		if board := c.Bob.Press(card, "My game").Public("· round 1"); board.ID == card.ID {
			t.Error("the board took the card's place")
		}
		if c.Pass(time.Second); slices.Contains(c.Deleted(), card.ID) {
			t.Error("the card was deleted")
		}
	})
}

func TestOneWhoseChannelIsGoneCanBeCancelledFromAnother(t *testing.T) {
	run(t, func(c *club) {
		for _, member := range []featuretest.Member{c.Ann, c.Bob} {
			member.Channel = "gone-" + member.User
			member.Say("tournament-create starts:80d name:Cup-" + member.User).Public()
		}
		c.Member("cy").Say("tournament-cancel").Private("no tournament here")
		if own := c.Bob.Say("tournament-cancel").Private("1. Cup-bob · gone-bob"); own.Says("Cup-ann") {
			t.Errorf("he is offered another's: %v", own)
		}
		all := c.admin().Say("tournament-cancel").Private("1. Cup-ann", "2. Cup-bob")
		c.Bob.Press(all, "1").Private("organiser or an admin")
		c.admin().Press(c.admin().Press(all, "1").Private("Cancel Cup-ann?"), "Yes, cancel it")
		c.card("Cup-ann", "was cancelled")
		c.Ann.Say("tournament-cancel").Private("no tournament here")
	})
}

func TestTheLastRoundPromisesNoNextGameAndAnEndedGameKeepsItsClocks(t *testing.T) {
	run(t, func(c *club) {
		c.begin("", "ann bob")
		card := c.card("Round 1 of 1")
		c.Bob.Press(card, "Leave").Private("still counts")
		c.Bob.Press(card, "Leave").Private("left already")
		c.Bob.Press(card, "Join").Private("last round")
		c.Ann.Say("tournament-set-result player:ann result:win")
		c.Pass(5 * time.Second)
		if board := c.last("was ended here"); !board.Says("9:", "10:00") {
			t.Errorf("got %v", board)
		}
	})
}

func TestAnOrganiserCannotEndTheirOwnGameUnrated(t *testing.T) {
	run(t, func(c *club) {
		c.begin("", "ann bob")
		c.play(c.wantGames(1)[0], "h8 h9")
		c.Ann.Say("tournament-set-result player:bob result:win").Private("your own game")
		c.wantGames(1)
		c.admin().Say("tournament-set-result player:bob result:win").Public("set a result")
	})
}
