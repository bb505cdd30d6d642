package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	pgtest "gomokubot/internal/standin/postgres"
)

func (w *world) usePostgres(url string) {
	w.configure(testConfig + fmt.Sprintf("[storage]\npath = %q\n", url))
}

// The stand-in sends events to the newest session only. So the first process begins the
// games, and the second takes the moves, and is killed in the middle of every one.
func TestOneProcessFinishesWhatAnotherDiedOver(t *testing.T) {
	w := newWorld(t)
	w.usePostgres(pgtest.New(t))
	w.start()
	var channels []*discordtest.Channel
	for range 6 {
		c := w.discord.NewTextChannel()
		w.public(w.ann.Run(c, "/gomoku start"))
		channels = append(channels, c)
	}
	w.duel(w.channel, "", "h8")
	survivor := w.process
	t.Cleanup(func() {
		_ = survivor.Process.Kill()
		_ = survivor.Wait()
	})

	w.start()
	w.public(w.bob.Run(w.channel, "/move point:i9"), "Move 2")
	w.only(w.channel, "Move 2")
	held := w.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Times: len(channels) + 1, Hold: true, Cut: true})
	events := []*discordtest.Interaction{w.ann.Run(w.channel, "/move point:g7")}
	for _, c := range channels {
		events = append(events, w.ann.Run(c, "/move point:h8"))
	}
	w.discord.Wait("every move to be saved, and none shown", func() bool { return held.Hits() == len(events) })
	w.kill()
	held.Release()

	w.only(w.channel, "Move 3", "played g7")
	for _, c := range channels {
		w.only(c, "Move 2", "answered h8")
	}

	w.start()
	for _, event := range events {
		event.Repeat()
	}
	if moves := w.moves(w.ann, w.channel); !slices.Equal(moves, []string{"h8", "i9", "g7"}) {
		t.Errorf("the duel has the moves %v", moves)
	}
	for _, c := range append(channels, w.channel) {
		shown := map[string]bool{}
		for _, board := range c.History() {
			if shown[board.Content] {
				t.Errorf("posted twice: %v", board)
			}
			shown[board.Content] = true
		}
	}
	for _, c := range channels {
		if moves := w.moves(w.ann, c); len(moves) != 2 {
			t.Errorf("a game has the moves %v", moves)
		}
	}
}

// beside starts one more process, with settings of its own, and returns how to kill it.
func (w *world) beside(url, discord string) (kill func()) {
	w.configure("monitor.listen = ':0'\n" + testConfig + fmt.Sprintf("[storage]\npath = %q\n[discord]\n%s", url, discord))
	started := strings.Count(w.log.text(), "invite the bot")
	w.launch()
	process := w.process
	kill = func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	}
	w.Cleanup(kill)
	w.awaitLog("invite the bot", started+1)
	return kill
}

func (w *world) awaitLog(words string, times int) {
	w.Helper()
	for end, polls := time.Now().Add(30*time.Second), time.Tick(10*time.Millisecond); strings.Count(w.log.text(), words) < times; <-polls {
		if time.Now().After(end) {
			w.Fatalf("the log lacks %q", words)
		}
	}
}

func TestTheClocksStopEverywhereWhenAShardsProcessDies(t *testing.T) {
	w, url := newWorld(t), pgtest.New(t)
	kill := w.beside(url, "shards = 2\nown_shards = '0'")
	w.beside(url, "shards = 2\nown_shards = '1'")
	survivor := w.monitored()
	survivor.await("/healthz", http.StatusOK)
	kill()
	survivor.await("/metrics", http.StatusOK, `gomoku_online{platform="discord"} 0`)
}

func TestTwoProcessesBehindALoadBalancerServeOneGame(t *testing.T) {
	w, url := newWorld(t), pgtest.New(t)
	kill := w.beside(url, "listen = ':0'")
	w.beside(url, "listen = ':0'")
	w.awaitLog("listening for interactions", 2)
	var addresses []string
	for _, found := range regexp.MustCompile(`listening for interactions.*?(127\.0\.0\.1:\d+)`).FindAllStringSubmatch(w.log.text(), -1) {
		addresses = append(addresses, found[1])
	}
	w.discord.DeliverTo(addresses...)

	w.duel(w.channel, "", "h8 a1 i8 a3")
	move := w.ann.Run(w.channel, "/move point:j8")
	w.public(move, "Move 5")
	w.only(w.channel, "Move 5")
	move.Repeat() // It goes to the other process.
	kill()
	for i, point := range []string{"a5", "k8", "a7", "l8"} {
		w.public([]*discordtest.User{w.bob, w.ann}[i%2].Run(w.channel, "/move point:"+point), fmt.Sprint("Move ", 6+i))
	}
	w.private(w.ann.Run(w.channel, "/gomoku stats"), "1 won, 0 drawn, 0 lost")
}
