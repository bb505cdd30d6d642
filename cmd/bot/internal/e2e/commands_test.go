package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

func TestEveryCommandLeavesRoomUnderDiscordsLimit(t *testing.T) {
	const mostLevels, longestName, limit = 19, 20, 7500
	var levels strings.Builder
	for n := range mostLevels {
		fmt.Fprintf(&levels, "[ai.levels.l%0*d]\n", longestName-1, n)
	}
	w := newWorld(t)
	w.configure(levels.String() + "[ai.levels.more]\n")
	if out, err := w.command(w.discord.Token).CombinedOutput(); exitStatus(err) != 1 || !strings.Contains(string(out), fmt.Sprint(mostLevels)) {
		t.Fatalf("a host may add more levels than this test does: %v, %s", err, out)
	}
	w.configure(levels.String())
	w.start()
	for _, command := range w.registrations() {
		t.Logf("/%s has %d characters", command.Name, command.size())
		if command.size() >= limit || len(command.Descriptions) == 0 {
			t.Errorf("/%s has %d characters and %d translations", command.Name, command.size(), len(command.Descriptions))
		}
	}
	last := fmt.Sprintf("l%0*d", longestName-1, mostLevels-1)
	if choices := w.ann.Complete(w.channel, "/gomoku start difficulty:"+last[:longestName-1]); len(choices) == 0 {
		t.Error("the host's levels are not suggested")
	}
	w.public(w.ann.Run(w.channel, "/gomoku start difficulty:"+last), last)
}

func TestOnlyANewServerIsGreetedAndOnlyOnce(t *testing.T) {
	w := newWorld(t)
	channels := []discordtest.Permissions{discordtest.ViewChannel, discordtest.AllPermissions}
	old := w.discord.AddBot(discordtest.Invite{Channels: channels, Ago: time.Minute})[1]
	w.start()
	first, second := w.discord.AddBot(discordtest.Invite{Channels: channels})[1], w.discord.AddBot(discordtest.Invite{Channels: channels})[1]
	greeting := w.only(first, "Hello")
	w.pinged(w.only(second, "Hello"))
	w.wantPad(w.public(w.ann.Press(greeting, "Play"), "Your move"), true)

	w.stop()
	w.pass(time.Hour) // Discord forgets a nonce
	w.start()
	second.Outage()
	w.stop()
	if len(old.History()) > 0 || len(second.History()) != 1 {
		t.Errorf("the old server got %v, and the new one %v", old.History(), second.History())
	}
}
