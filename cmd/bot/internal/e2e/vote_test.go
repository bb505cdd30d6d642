package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	pgtest "gomokubot/internal/standin/postgres"
	telegramtest "gomokubot/internal/standin/telegram"
)

var (
	voters     = flag.Int("voters", 0, "have so many members vote in TestACrowdVotes, on the real clock and on PostgreSQL too")
	votingTime = flag.Duration("voting-time", 10*time.Second, "the time within which the -voters vote")
)

const (
	voteClock = 30 * time.Second
	// voteConfig has the limits that a host gets by default.
	voteConfig = "[ai]\nworkers = 1\nseed = 1\n"
)

// crowd is who taps what, in order. A fifth of its members change their vote, and a tenth repeat it.
type crowd struct {
	size   int
	taps   []tap
	winner string
	won    int
	began  time.Time
}

type tap struct {
	member int
	point  string
}

func newCrowd() *crowd {
	c, random := &crowd{size: max(*voters, 10)}, rand.New(rand.NewPCG(4, 17))
	points := []string{"h8", "h8", "h8", "g7", "g8", "i9", "j10", "f6"}
	final := make([]string, c.size)
	vote := func(member int, point string) { c.taps, final[member] = append(c.taps, tap{member, point}), point }
	for member := range c.size {
		vote(member, points[random.IntN(len(points))])
	}
	for member := range c.size {
		if member%5 == 0 {
			vote(member, map[bool]string{false: "h8", true: "h9"}[final[member] == "h8" && member%3 == 1])
		} else if member%10 == 1 {
			vote(member, final[member])
		}
	}
	counts := map[string]int{}
	for _, point := range final {
		if counts[point]++; counts[point] > c.won {
			c.winner, c.won = point, counts[point]
		}
	}
	return c
}

// vote sends each tap, and with -voters spreads them evenly over their time.
func (c *crowd) vote(send func(tap)) {
	c.began = time.Now()
	for i, tap := range c.taps {
		if *voters > 0 {
			time.Sleep(time.Until(c.began.Add(*votingTime * time.Duration(i) / time.Duration(len(c.taps)))))
		}
		send(tap)
	}
}

// awaitMove lets the clock end, and waits for the board that has the right count.
func (c *crowd) awaitMove(t *testing.T, pass func(time.Duration), board func(words ...string)) {
	t.Helper()
	if *voters == 0 {
		pass(voteClock)
	} else {
		time.Sleep(time.Until(c.began.Add(voteClock)))
	}
	board(fmt.Sprintf("played %s (votes: %d of %d)", c.winner, c.won, c.size))
	if *voters > 0 {
		t.Logf("%d members, %d taps; the move showed %v after the clock's end", c.size, len(c.taps), time.Since(c.began.Add(voteClock)).Round(time.Millisecond))
	}
}

// checkEdits allows one for each five seconds begun, one that starts the clock, and one that ends it.
func (c *crowd) checkEdits(t *testing.T, edits int) {
	t.Helper()
	if t.Logf("%d edits", edits); edits > 3+int(time.Since(c.began)/(5*time.Second)) {
		t.Error("that is too many")
	}
}

func TestACrowdVotes(t *testing.T) {
	t.Run("discord", func(t *testing.T) {
		w := newWorld(t)
		w.configure(voteConfig)
		voteOnDiscord(w)
	})
	t.Run("postgres", func(t *testing.T) {
		if *voters == 0 {
			t.Skip("skipped: it needs -voters")
		}
		w := newWorld(t)
		w.configure(voteConfig + fmt.Sprintf("[storage]\npath = %q\n", pgtest.New(t)))
		w.start()
		other := w.process // which gets no events, but competes for the jobs
		t.Cleanup(func() {
			_ = other.Process.Kill()
			_ = other.Wait()
		})
		voteOnDiscord(w)
	})
	t.Run("telegram", voteOnTelegram)
}

func voteOnDiscord(w *world) {
	w.start()
	c := newCrowd()
	members := make([]*discordtest.User, c.size)
	for i := range members {
		members[i] = w.discord.NewUser(fmt.Sprint("member", i))
	}
	board := w.public(w.ann.Run(w.channel, "/gomoku-club vote clock:30s difficulty:easy"), "Vote for move 1")
	var presses []*discordtest.Interaction
	last := map[int]*discordtest.Interaction{}
	c.vote(func(tap tap) {
		if earlier := last[tap.member]; earlier != nil { // as a person would; Discord promises no order
			earlier.Wait()
		}
		last[tap.member] = members[tap.member].Press(board, tap.point)
		presses = append(presses, last[tap.member])
	})
	sent := time.Since(c.began)
	var latencies []time.Duration
	for i, press := range presses {
		w.private(press, c.taps[i].point+" counts")
		latency, _ := press.Latency() // the stand-in fails the test at three seconds
		latencies = append(latencies, latency)
	}
	slices.Sort(latencies)
	w.Logf("sent in %v, and all had their receipts after %v; first response: median %v, slowest %v", sent.Round(time.Millisecond),
		time.Since(c.began).Round(time.Millisecond), latencies[len(latencies)/2].Round(time.Millisecond), slices.Max(latencies).Round(time.Millisecond))
	presses[0].Repeat()

	c.awaitMove(w.T, w.pass, func(words ...string) { w.channel.WaitMessage("the move", says(words...)) })
	c.checkEdits(w.T, w.discord.Requests(discordtest.WebhookEdit)+w.discord.Requests(discordtest.ChannelEdit))
	if limited := w.discord.RateLimited(); limited > 0 {
		w.Errorf("%d requests got a 429", limited)
	}
	w.private(w.ann.Press(w.private(w.ann.Press(board, "Stop")), "Stop"), "You stopped")
	w.pinged(w.only(w.channel, "was stopped", "Who took part: <@"))
}

// The stand-in fails the test if it has to answer with a 429.
func voteOnTelegram(t *testing.T) {
	w, c := newTgWorld(t), newCrowd()
	w.configure(voteConfig)
	w.start()
	w.waitForMenus()
	members := make([]*telegramtest.User, c.size)
	for i := range members {
		members[i] = w.telegram.NewUser(fmt.Sprint("Member", i, strings.Repeat("x", 30)))
	}
	board := w.ask(w.ann, w.group, "/vote 30s easy", "Vote for move 1")
	var presses []*telegramtest.Press
	lookUps := w.telegram.Calls("getChatMember")
	c.vote(func(tap tap) { presses = append(presses, members[tap.member].Press(board, tap.point)) })
	for i, press := range presses {
		w.alerted(press, c.taps[i].point+" counts")
	}
	if lookUps = w.telegram.Calls("getChatMember") - lookUps; lookUps > 0 {
		t.Errorf("%d voters were looked up", lookUps)
	}
	t.Logf("all had their receipts after %v", time.Since(c.began).Round(time.Millisecond))

	c.awaitMove(t, w.pass, func(words ...string) { w.group.Wait(words...) })
	c.checkEdits(t, w.telegram.Calls("editMessageMedia")+w.telegram.Calls("editMessageCaption"))
	board = w.only(w.group, "Vote for move 3")
	w.ask(w.bob, w.group, "/vote a1", "a1 counts")
	w.breathe()
	w.group.SeenBy(w.bob).WaitAfter(w.bob.Reply(board, "a2"), "a2 counts, in place of a1")
	w.tap(w.ann, board, "Stop")
	w.breathe()
	w.alerted(w.bob.Press(board, "Stop"), "Only whoever started")
	w.tap(w.ann, w.group.SeenBy(w.ann).Wait("for everyone?"), "Stop")
	if end := w.group.Wait("was stopped", "Who took part: ", "Member"); len(end.Pinged) > 0 {
		t.Errorf("the end pinged %v", end.Pinged)
	}
}
