package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// hinted is a game against the AI in which a hint needs a whole search.
const hinted = "/gomoku start moves:e7g7j10i6g9i7f8h10"

func TestAGameThatHasBegunGoesOnWhenTheAIsTimeIsSpent(t *testing.T) {
	w := newWorld(t)
	w.configure("limits = { player_ai_time = '1ms', server_ai_time = '1ms' }")
	w.start()
	w.public(w.ann.Run(w.channel, hinted))
	w.public(w.bob.Run(w.channel, "/gomoku start"))
	w.private(w.ann.Run(w.channel, "/gomoku hint"), "💡")
	for _, line := range []string{"/gomoku hint", "/gomoku review moves:h8", "/gomoku replay moves:h8", "/gomoku exhibition"} {
		w.private(w.ann.Run(w.channel, line), "has thought as long as it may")
	}
	tools := w.public(w.ann.Press(w.public(w.ann.Run(w.channel, "/gomoku-club study moves:h8")), "More"))
	w.private(w.ann.Press(tools, "Ask the AI"), "has thought as long as it may")
	w.private(w.eve.Run(w.channel, "/gomoku start"), "has thought as long as it may")
	w.public(w.eve.Run(w.discord.NewOtherGuildChannel(), "/gomoku start"))

	w.public(w.bob.Run(w.channel, "/move point:h8"))
	w.channel.WaitMessage("the reply to bob", says(w.bob.Mention(), "Move 2"))
	w.public(w.ann.Run(w.channel, "/move point:h8"))
	w.channel.WaitMessage("the reply to ann", says(w.ann.Mention(), "Move 10"))
}

func TestAFloodIsAnsweredWholeAndCostsOnlyWhatItUsed(t *testing.T) {
	w := newWorld(t)
	w.configure("limits = { player_commands = 0, server_ai_time = '1m' }")
	w.start()
	w.public(w.ann.Run(w.channel, hinted))
	var flood []*discordtest.Interaction
	for n := range 30 {
		flood = append(flood, w.ann.Run(w.channel, "/gomoku hint"), w.ann.Run(w.channel, fmt.Sprintf("/gomoku review moves:%c%d", 'a'+n%15, 1+n/15)))
	}
	var answers []discordtest.Message
	for _, i := range flood {
		answers = append(answers, i.Wait())
	}
	busy := count(answers, "too busy")
	if busy == 0 || busy+count(answers, "💡")+count(answers, "🔎") != len(flood) {
		t.Errorf("got %v", answers)
	}
	w.public(w.bob.Run(w.channel, "/gomoku review moves:h8h9"), "🔎")
}

func TestWhatIsKeptForDaysIsLimitedByTheHour(t *testing.T) {
	w := running(t)
	for range 20 {
		w.public(w.ann.Press(w.public(w.ann.Run(w.channel, "/gomoku exhibition black:easy white:easy")), "Stop"), "stopped")
	}
	w.private(w.ann.Run(w.channel, "/gomoku exhibition"), "as I allow in an hour")
	w.pass(5 * time.Minute)
	w.public(w.ann.Run(w.channel, "/gomoku exhibition"))
}

func TestSuggestionsAreLimitedAndFindAnOldGameByItsNumber(t *testing.T) {
	w := newWorld(t)
	w.configure("limits = { player_commands = 300 }") // a game below takes four
	w.start()
	for range 52 {
		w.resign(w.ann, w.public(w.ann.Run(w.channel, "/gomoku start size:9")))
	}
	if choices := w.ann.Complete(w.channel, "/gomoku export game:1"); len(choices) == 0 || choices[0].Value != "1" {
		t.Errorf("got %v", choices)
	}
	if choices := w.bob.Complete(w.channel, "/gomoku export game:1"); len(choices) > 0 {
		t.Errorf("bob was offered %v", choices)
	}
	w.stop()
	w.configure("limits = { player_commands = 1 }")
	w.start()
	var offered []int
	for range 3 {
		offered = append(offered, len(w.ann.Complete(w.channel, "/gomoku export game:")))
	}
	if fmt.Sprint(offered) != "[25 25 0]" {
		t.Errorf("got %v suggestions", offered)
	}
	w.private(w.ann.Run(w.channel, "/gomoku stats"), "The record of")
}

func TestAcceptingCountsAgainstTheLimitOfGames(t *testing.T) {
	w := newWorld(t)
	w.configure("limits = { player_games = 1 }")
	w.start()
	other := w.discord.NewTextChannel()
	final := w.beat(w.channel, w.ann, w.bob)
	rematch := w.public(w.ann.Press(final, "Rematch"))
	w.public(w.eve.Run(w.channel, "/gomoku find"))
	game := w.public(w.bob.Run(other, "/gomoku start"))
	for _, i := range []*discordtest.Interaction{w.bob.Press(rematch, "Accept"), w.bob.Press(final, "Rematch"), w.bob.Run(w.channel, "/gomoku find")} {
		w.private(i, "as many games")
	}
	w.resign(w.bob, game)
	w.public(w.bob.Press(rematch, "Accept"), "Your move")
}

func TestForgedControlsAreRefusedWithoutAFailure(t *testing.T) {
	w := running(t)
	board := w.public(w.ann.Run(w.channel, "/gomoku start difficulty:stuck"))
	press := func(data string) discordtest.Message {
		board.Buttons = []discordtest.Button{{Label: "forged", CustomID: data}}
		return w.ann.Press(board, "forged").Wait()
	}
	for _, page := range []string{"-1", "x", "9223372036854775807", "1537228672809129302"} {
		if m := press("p:games:0:0:" + page); !m.Ephemeral || !says("out of date")(m) {
			t.Errorf("page %s: got %v", page, m)
		}
	}
	// The world fails the test if any of these logs an error.
	for intent := range strings.FieldsSeq("help step mistake retry point row column move again solution next-puzzle review replay rematch abort stop expire remind tap pan more setup play-again") {
		for _, rest := range []string{"1:1:-1", "1:1", "0:0:-1", "0:7:zz", "18446744073709551615:4294967295:99999999999999999999"} {
			press("g:" + intent + ":" + rest)
		}
	}
	if moves := w.moves(w.ann, w.channel); len(moves) > 0 {
		t.Errorf("they played %v", moves)
	}
}

func TestAHintThatDoesNotArriveLeavesTheGameInTheRecords(t *testing.T) {
	w := running(t)
	w.public(w.ann.Run(w.channel, "/gomoku start"))
	lost := w.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: http.StatusNotFound, Code: 10062})
	w.ann.Run(w.channel, "/gomoku hint").Excuse()
	lost.Wait()
	w.stop() // which lets the request finish
	w.start()
	w.resign(w.ann, w.exchange(w.ann, w.channel, "h8"))
	w.private(w.ann.Run(w.channel, "/gomoku stats"), "0 won, 0 drawn, 1 lost")
}

func TestASecondHintWaitsForTheFirstToArrive(t *testing.T) {
	w := running(t)
	w.public(w.ann.Run(w.channel, "/gomoku start"))
	slow := w.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Hold: true})
	first := w.ann.Run(w.channel, "/gomoku hint")
	first.Excuse()
	slow.Wait()
	w.private(w.ann.Run(w.channel, "/gomoku hint"), "too busy")
	slow.Release()
	w.private(first, "💡")
	w.private(w.more(w.ann, w.exchange(w.ann, w.channel, "h8"), "Resign"), "counts for no record")
}

func TestAMemberCannotPileUpGames(t *testing.T) {
	w := newWorld(t)
	w.configure("limits = { player_commands = 1000 }")
	w.start()
	for range 120 {
		w.public(w.ann.Press(w.public(w.ann.Run(w.channel, "/gomoku find")), "Withdraw"))
	}
	w.private(w.ann.Run(w.channel, "/gomoku start"), "as I allow in an hour")
	w.public(w.bob.Run(w.channel, "/gomoku start"))
}

func TestACrowdInOneServerWaitsAndIsNotRefused(t *testing.T) {
	const crowd = 150
	w := running(t)
	slow := w.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Times: discordtest.Always, Hold: true})
	var sent []*discordtest.Interaction
	for range crowd {
		sent = append(sent, w.discord.NewUser("member").Run(w.channel, "/gomoku stats"))
	}
	w.discord.Wait("a response to each", func() bool { return slow.Hits() >= crowd })
	slow.Release()
	for _, i := range sent {
		w.private(i, "The record of")
	}
}
