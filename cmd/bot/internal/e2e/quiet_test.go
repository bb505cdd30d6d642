package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

func pings(c *discordtest.Channel) (n int) {
	for _, m := range c.History() {
		n += len(m.Pinged)
	}
	return n
}

// called lets a player's 45 seconds pass, and returns the board that pings them.
func (w *world) called(c *discordtest.Channel, user *discordtest.User, words ...string) (board discordtest.Message) {
	w.Helper()
	w.only(c, words...)
	w.stop() // which lets the bot note when it showed the board
	w.start()
	w.pass(45 * time.Second)
	w.discord.Wait("one board that calls "+user.Name, func() bool {
		shown := c.Messages()
		board = shown[len(shown)-1]
		return len(shown) == 1 && says(words...)(board) && slices.Equal(board.Pinged, []string{user.ID})
	})
	return board
}

// pointWithoutFive returns move n of a long game. Four columns are too few for five across, and the colors change from row to row.
func pointWithoutFive(n int) string { return fmt.Sprintf("%c%d", 'g'+(n+n/4)%4, 3+n/4) }

func TestFortyMovesAtOneSittingPingAtMostThreeTimes(t *testing.T) {
	t.Parallel()
	for _, way := range []string{"tapped", "typed"} {
		t.Run(way, func(t *testing.T) {
			w := running(t)
			board := w.duel(w.channel, "", "")
			first := board.ID
			for n := range 40 {
				player, point := []*discordtest.User{w.ann, w.bob}[n%2], pointWithoutFive(n)
				w.jump(10 * time.Second)
				if way == "typed" {
					board = w.public(player.Run(w.channel, "/move point:"+point), "played "+point)
				} else if board = w.public(w.tap(player, board, point), "played "+point); board.ID != first {
					t.Fatalf("move %d made a new message", n+1)
				}
			}
			sitting := pings(w.channel)
			if t.Logf("%d pings", sitting); sitting > 3 {
				t.Errorf("%d pings", sitting)
			}
			call := w.called(w.channel, w.ann, "Move 40")
			w.wantPad(call, true)
			w.pass(time.Hour)
			w.private(w.bob.Press(call, "Map"), "not your turn")
			if calls := pings(w.channel) - sitting; calls != 1 {
				t.Errorf("the player who left was called %d times", calls)
			}
		})
	}
}

// onlyWhisper waits until a user is shown one whisper, with the words.
func (w *world) onlyWhisper(user *discordtest.User, words ...string) (board discordtest.Message) {
	w.Helper()
	w.discord.Wait(fmt.Sprintf("one whisper that says %q", words), func() bool {
		shown := w.channel.Whispers(user)
		if len(shown) != 1 {
			return false
		}
		board = shown[0]
		return says(words...)(board)
	})
	return board
}

func TestAPrivateGameShowsOnlyToItsPlayer(t *testing.T) {
	w := running(t)
	board := w.private(w.ann.Run(w.channel, "/gomoku start private:true"), "Your move")
	w.wantPad(board, true)
	w.private(w.ann.Press(board, "h8"), "thinking")
	if answered := w.onlyWhisper(w.ann, "Move 2", "answered h8"); answered.ID != board.ID {
		t.Errorf("a tap made a new message: %v", answered)
	}
	w.private(w.ann.Run(w.channel, "/move point:a1"), "played a1")
	board = w.onlyWhisper(w.ann, "Move 4")
	w.private(w.bob.Run(w.channel, "/gomoku board player:"+w.ann.ID), "no game")

	// No token is left, but each click and command brings one.
	w.stop()
	w.pass(day)
	w.start()
	w.private(w.tap(w.ann, board, "o15"), "played o15")
	w.onlyWhisper(w.ann, "Move 6")
	w.wantPad(w.private(w.ann.Run(w.channel, "/gomoku board"), "Move 6"), true)
	w.ann.Press(w.private(w.ann.Run(w.channel, "/gomoku resign")), "Resign")
	w.discord.Wait("the result", func() bool { return count(w.channel.Whispers(w.ann), "AI (quick) wins") > 0 })

	w.stop()
	if i := slices.IndexFunc(w.channel.History(), func(m discordtest.Message) bool { return !m.Ephemeral }); i >= 0 {
		t.Errorf("everyone saw %v", w.channel.History()[i])
	}
	if w.stored("interaction-token") {
		t.Error("a token was stored")
	}
}
