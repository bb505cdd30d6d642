package main

import (
	"fmt"
	"slices"
	"testing"

	"gomokubot/internal/discordtest"
	"gomokubot/internal/pgtest"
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

	w.pinged(w.only(w.channel, "Move 3", "played g7"), w.bob)
	for _, c := range channels {
		w.only(c, "Move 2", "after h8")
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
