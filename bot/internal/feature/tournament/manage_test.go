package tournament_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/subject"
	"gomokubot/storage"
)

func TestAWrongOptionOrPlaceChangesNothing(t *testing.T) {
	run(t, func(c *club) {
		for options, cause := range map[string]string{
			"format:knockout rounds:3": "Only a Swiss", "format:arena": "swiss, round-robin, knockout", "starts:soon": "cannot read soon",
			"starts:91d": "within 90 days", "name:" + strings.Repeat("я", 61): "at most 60", "rule:caro opening:soosyrv8": "enju",
		} {
			c.Ann.Say("tournament-create " + options).Private(cause)
		}
		for cause, change := range map[string][]func(*chat.Capabilities){
			"needs a server": {
				func(can *chat.Capabilities) { can.SeatPeople = false }, func(can *chat.Capabilities) { can.AnswersOnly = true }, func(can *chat.Capabilities) { can.Ping = false },
			},
			"may not post": {func(can *chat.Capabilities) { can.PostUnasked = false }},
		} {
			for _, change := range change {
				elsewhere := c.Ann
				change(&elsewhere.Can)
				elsewhere.Say("tournament-create").Private(cause)
			}
		}
		c.Ann.Say("tournament-standings").Private("no tournament here")

		c.create("", "bob")
		c.Bob.Say("tournament-create").Private("already going")
		c.Bob.Say("tournament-start").Private("organiser or an admin")
		c.Ann.Say("tournament-start").Private("two players")
		c.Ann.Say("tournament-export").Private("nothing to export")
		c.Ann.Say("tournament-leave").Private("not playing")
		c.Bob.Press(c.invitation, "Join").Private("already in")
		c.Ann.Say("tournament-set-result player:bob result:win").Private("no such game")
		stranger := c.Bob
		stranger.Server = "other"
		stranger.Press(c.invitation, "Leave").Private("out of date")
		c.card("Players: 1", "Otherwise it lapses ")
	})
}

func TestTheNumberOfTournamentsIsLimited(t *testing.T) {
	run(t, func(c *club) {
		create := func(member featuretest.Member, channel int) featuretest.Answers {
			member.Channel = fmt.Sprint(channel)
			return member.Say("tournament-create")
		}
		create(c.Ann, 1).Public()
		create(c.Ann, 2).Public()
		create(c.Ann, 3).Private("already run 2")
		for channel := 3; channel <= 10; channel++ {
			create(c.admin(), channel).Public()
		}
		create(c.Bob, 11).Private("already 10")
	})
}

func TestJoinsAreShownAsOneEdit(t *testing.T) {
	run(t, func(c *club) {
		c.create("format:round-robin", players(20))
		c.Bob.Press(c.invitation, "Join").Private("is full")
		c.Member("p002").Say("tournament-leave").Private("have left")
		c.join("bob")
		c.card("Players: 20", "p001, bob, p003")
		if public := slices.DeleteFunc(c.History(), func(s featuretest.Shown) bool { return s.Private }); len(public) != 3 {
			t.Errorf("the card went out %d times", len(public))
		}
	})
}

func TestACardThatIsOutOfReachIsPostedAnew(t *testing.T) {
	run(t, func(c *club) {
		c.create("", "bob")
		if err := c.Bot.Repost(featuretest.Platform, c.Ann.Server); err != nil {
			t.Fatal(err)
		}
		if card := c.card("Players: 1"); card.ID == c.invitation.ID {
			t.Error("the old message was edited")
		}
	})
}

func TestLeavingAndEnteringLate(t *testing.T) {
	run(t, func(c *club) {
		c.begin("rounds:3", "ann bob cy di")
		c.join("eve")
		c.Bob.Say("tournament-leave").Private("current game still counts")
		for _, m := range c.wantGames(2) {
			c.draw(m)
		}
		c.card("bob ½ (out)", "eve ½", "tie-breaks: Buchholz")
		c.Pass(20 * time.Second)
		games := c.wantGames(2)
		if users := slices.Concat(games[0].Users(), games[1].Users()); slices.Contains(users, "bob") || !slices.Contains(users, "eve") {
			t.Errorf("round 2 has %v", users)
		}
		c.Member("fay").Press(c.invitation, "Join").Private("Entries have closed")
	})
}

func TestSettingAResult(t *testing.T) {
	run(t, func(c *club) {
		c.begin("format:knockout", "ann bob cy di")
		c.Bob.Say("tournament-set-result player:bob result:win").Private("organiser or an admin")
		c.Ann.Say("tournament-start").Private("Round 1 is being played")
		c.Ann.Say("tournament-set-result player:bob result:win").Public("ann set a result of round 1", "bob", "Ratings and stats stay as they were.")
		c.last("The game was ended here")
		c.admin().Say("tournament-set-result player:ann result:loss")
		c.wantGames(0)
		c.admin().Say("tournament-set-result player:ann result:draw") // in the break, so it is replayed
		c.Pass(time.Minute)
		if m := c.wantGames(1)[0]; m.Event.Round != 1 {
			t.Fatalf("the game is of round %d", m.Event.Round)
		}
		c.admin().Say("tournament-set-result player:ann result:win")
		c.Pass(30 * time.Second)
		c.Ann.Say("tournament-set-result player:bob result:loss round:1").Private("who went through")
		c.Member("cy").Say("tournament-leave").Private("knocked out")
		m := c.wantGames(1)[0]
		c.resign(m, m.Black)
		c.card("🥇 " + m.White.User)
		c.Ann.Say("tournament-set-result result:win player:" + m.Black.User)
		c.card("🥇 " + m.Black.User)
	})
}

func TestAnAbortedGameIsADraw(t *testing.T) {
	run(t, func(c *club) {
		c.begin("", "ann bob")
		c.admin().Say("abort player:ann").Public("counts it as a draw")
		c.card("🥇 ann\n🥇 bob", "ann ½")
	})
}

func TestCancellingEndsItsGames(t *testing.T) {
	run(t, func(c *club) {
		c.begin("", "ann bob cy di")
		c.Bob.Say("tournament-cancel").Private("organiser or an admin")
		question := c.admin().Say("tournament-cancel").Private("cannot be undone")
		c.Bob.Press(question, "Yes, cancel it").Private("organiser or an admin")
		c.wantGames(2)
		c.admin().Press(question, "Yes, cancel it")
		c.card("was cancelled")
		c.Pass(time.Hour)
		c.wantGames(0)
		c.Ann.Say("tournament-start").Private("is over")
		c.Bob.Say("tournament-create").Public()
	})
}

func TestOneThatNobodyStartsOrJoinsLapsesAndIsDeleted(t *testing.T) {
	for options, life := range map[string]time.Duration{"": 7 * 24 * time.Hour, "starts:1h": time.Hour} {
		run(t, func(c *club) {
			c.create(options, "bob")
			c.Pass(life)
			c.card("has lapsed")
			c.Pass(90 * 24 * time.Hour)
			c.Bob.Press(c.invitation, "Join").Private("no longer stored")
			if stored := c.stored("bob"); len(stored) != 0 {
				t.Errorf("still stored: %s", stored[0].State)
			}
		})
	}
}

func (c *club) stored(user string) (all []storage.Activity) {
	c.Helper()
	err := c.Store.View(func(tx storage.Tx) (err error) {
		all, err = tx.ActivitiesOf(featuretest.Platform, user)
		return err
	})
	if err != nil {
		c.Fatal(err)
	}
	return all
}

func TestItGoesOnWithoutAnOrganiserWhoDeletesTheirData(t *testing.T) {
	run(t, func(c *club) {
		c.begin("format:round-robin", "ann bob cy di")
		question := c.Ann.Say("delete-my-data").Private()
		c.Ann.Use(question, question.Buttons[0].Data, "")
		c.card("Deleted player 0 (out)")
		if stored := c.stored("bob"); len(c.stored("ann")) != 0 || strings.Contains(string(stored[0].State), `"ann"`) {
			t.Errorf("she is still stored: %s", stored[0].State)
		}
		c.Ann.Say("tournament-cancel").Private("organiser or an admin")
		for range 3 {
			c.draw(c.wantGames(1)[0])
			c.Pass(30 * time.Second)
		}
		c.card("is over", "bob 2 · ", "cy 2 · ", "di 2 · ")
	})
}

func TestExportKeepsNamesAsText(t *testing.T) {
	run(t, func(c *club) {
		c.begin("name:=Cup]@all", "ann bob")
		c.last("=Cup]@\u2060all · round 1")
		m := c.wantGames(1)[0]
		c.play(m, fiveForBlack)
		c.Ann.Names = map[string]string{m.Black.User: `=HYPERLINK("x"),y`, m.White.User: "a;＋1\n"}
		answers := c.Ann.Press(c.card(), "Export")
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(answers.Private("standings").File.Data), "\ufeff"))).ReadAll()
		want := [][]string{
			{"row", "place", "name", "status", "points", "buchholz", "buchholz_cut1", "buchholz_median", "sonneborn_berger", "round_1"},
			{"1", "1", `'=HYPERLINK("x"),y`, "", "1", "0", "0", "0", "0", "won 2"},
			{"2", "2", "a;'＋1", "", "0", "1", "0", "0", "0", "lost 1"},
		}
		if err != nil || !slices.EqualFunc(rows, want, slices.Equal) {
			t.Errorf("got %q, %v", rows, err)
		}
		if sgf := string(answers.Private("games").File.Data); !strings.Contains(sgf, `EV[=Cup\]@all]RO[1]`) || strings.Count(sgf, ";B[") != 5 {
			t.Errorf("got %s", sgf)
		}
	})
}

// The sample is a stored format: a round robin in which one game is over, and the other waits for a busy player.
func TestAStoredTournamentGoesOn(t *testing.T) {
	const sample = `{"name":"Old","organiser":"ann","terms":{"clock":"1d","opening":"free","rule":"renju","size":"15"},
		"event":{"format":"round-robin","stage":"running","planned":3,"players":[{"seed":1},{"seed":2},{"seed":3},{"seed":4}],
			"rounds":[{"pairings":[{"a":1,"b":4,"r":["1-0"]},{"a":2,"b":3}]}]},
		"users":["ann","bob","cy","di"],"matches":[99],"may_thread":true,"no_threads":true,"repost":1,"checked":"2000-01-01T00:00:00Z",
		"tables":[{"game":{"round":1,"board":2},"unseen":1,"wait":{"deadline":"2000-01-02T00:00:00Z"}}]}`
	run(t, func(c *club) {
		c.Bob.Say("start")
		about := subject.Subject{Kind: subject.Tournament, ID: 100}
		stored := storage.Activity{Key: about.Key(), Kind: string(about.Kind), Place: c.Ann.Place(), Revision: 1, State: []byte(sample)}
		err := c.Store.Update(func(tx storage.Tx) error {
			if err := tx.PutActivity(stored); err != nil {
				return err
			}
			return tx.Schedule(about.Job("direct", featuretest.Platform, c.Clock.Now()))
		})
		if err != nil {
			t.Fatal(err)
		}
		c.Pass(24 * time.Hour)
		c.card("Old", "Renju · 1 day a move", "ann 1", "cy 1", "bob 0 (out)", "Round 2 begins")
	})
}
