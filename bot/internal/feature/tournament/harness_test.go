package tournament_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// club is a world in which Ann organises.
type club struct {
	*featuretest.World
	// invitation is the card as it was first posted, whose Join and Leave keep working.
	invitation featuretest.Shown
}

func run(t *testing.T, test func(*club), hosts ...func(*bot.Options)) {
	t.Helper()
	featuretest.Run(t, func(w *featuretest.World) { test(&club{World: w}) }, hosts...)
}

// Pass also lets a write go through that waits a moment for others.
func (c *club) Pass(d time.Duration) {
	c.World.Pass(d)
	time.Sleep(100 * time.Millisecond)
	c.World.Pass(0)
}

func (c *club) admin() featuretest.Member {
	admin := c.Member("admin")
	admin.Admin = true
	return admin
}

func (c *club) join(users string) {
	c.Helper()
	for user := range strings.FieldsSeq(users) {
		c.Member(user).Press(c.invitation, "Join").Private("You are in")
	}
}

func (c *club) create(options, players string) {
	c.Helper()
	c.invitation = c.Ann.Say("tournament-create " + options).Public("Press Join")
	c.join(players)
}

func (c *club) begin(options, players string) {
	c.Helper()
	c.create(options, players)
	c.Ann.Say("tournament-start").Public("Round 1 of")
}

// games returns the tournament's live ones, the oldest first.
func (c *club) games() (live []match.Match) {
	c.Helper()
	err := c.Store.View(func(tx storage.Tx) (err error) {
		live, err = tx.LiveInServer(c.Ann.Place(), math.MaxInt)
		return err
	})
	if err != nil {
		c.Fatal(err)
	}
	live = slices.DeleteFunc(live, func(m match.Match) bool { return !m.InEvent() })
	slices.SortFunc(live, func(a, b match.Match) int { return int(a.ID) - int(b.ID) })
	return live
}

func (c *club) wantGames(n int) []match.Match {
	c.Helper()
	live := c.games()
	if len(live) != n {
		c.Fatalf("want %d live games, got %d; the latest message is %v", n, len(live), c.Latest())
	}
	return live
}

// in returns a player in their game's channel.
func (c *club) in(m match.Match, p match.Player) featuretest.Member {
	member := c.Member(p.User)
	if m.Place.Channel != member.Channel {
		member.Channel, member.Parent = m.Place.Channel, member.Channel
	}
	return member
}

func (c *club) play(m match.Match, moves string) {
	c.Helper()
	for i, point := range strings.Fields(moves) {
		c.in(m, []match.Player{m.Black, m.White}[i%2]).Say("move point:" + point).Public()
	}
}

func (c *club) resign(m match.Match, loser match.Player) {
	c.Helper()
	member := c.in(m, loser)
	member.Press(member.Say("resign").Private("loss in the tournament"), "Resign")
}

func (c *club) draw(m match.Match) {
	c.Helper()
	c.in(m, m.White).Press(c.in(m, m.Black).Say("offer-draw").Public(), "Accept")
}

// last returns the latest public message that has the words.
func (c *club) last(words ...string) featuretest.Shown {
	c.Helper()
	for _, shown := range slices.Backward(c.History()) {
		if !shown.Private && shown.Says(words...) {
			return shown
		}
	}
	c.Fatalf("nothing says %q; the latest message is %v", words, c.Latest())
	return featuretest.Shown{}
}

// card lets merged edits go out, and returns the tournament's card, which must have the words.
func (c *club) card(words ...string) featuretest.Shown {
	c.Helper()
	c.Pass(10 * time.Second)
	for _, shown := range slices.Backward(c.History()) {
		if title, _, _ := strings.Cut(shown.String(), "\n"); !shown.Private && strings.HasPrefix(title, "🏆") && !strings.Contains(title, "· round") {
			if !shown.Says(words...) {
				c.Fatalf("want %q on the card, got %v", words, shown)
			}
			return shown
		}
	}
	c.Fatal("there is no card")
	return featuretest.Shown{}
}

// noThreads takes the right to open threads from the organiser's channel, as on Telegram.
func (c *club) noThreads() { c.Ann.Can.OpenThreads = false }

func players(n int) string {
	var all []string
	for i := range n {
		all = append(all, fmt.Sprintf("p%03d", i+1))
	}
	return strings.Join(all, " ")
}
