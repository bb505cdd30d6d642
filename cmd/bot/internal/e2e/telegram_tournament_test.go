package e2e

import (
	"flag"
	"fmt"
	"testing"
	"time"
)

var roundBoards = flag.Int("round.boards", 1, "how many boards a tournament's round has on Telegram; 128 is the most")

// The stand-in fails the test if the bot goes past a flood limit.
func TestTelegramOpensARoundInATopicForAnAdmin(t *testing.T) {
	w := onTelegram(t)
	topic := w.group.NewTopic(w.ann)
	w.breathe()
	w.ann.Say(topic, w.addressed("/tournament_create knockout 5+3 name:Cup of @Eve starts:2 days"))
	card := topic.Wait("Knockout", "5 min + 3 s", "Round 1 begins")
	for i := range 2 * *roundBoards {
		w.alerted(w.telegram.NewUser(fmt.Sprint("Player", i)).Press(card, "Join"), "You are in")
	}
	w.ask(w.bob, topic, "/tournament_start", "organiser or an admin")
	w.group.Promote(w.bob)
	w.bob.Say(topic, w.addressed("/tournament_start"))
	topic.Wait("Round 1 of")

	called, began, skipped := map[int64]bool{}, time.Now(), time.Duration(0)
	for ticks := time.Tick(50 * time.Millisecond); len(called) < 2**roundBoards; <-ticks {
		if skipped += time.Second; skipped > time.Hour {
			t.Fatalf("%d players were called", len(called))
		}
		w.pass(time.Second)
		for _, m := range topic.History() {
			for _, user := range m.Pinged {
				called[user] = true
			}
		}
	}
	if called[w.eve.ID] {
		t.Error("the tournament's name pinged somebody")
	}
	t.Logf("%d boards were up after %v by the bot's clock", *roundBoards, (skipped + time.Since(began)).Round(time.Second))
}
