package e2e

import (
	"slices"
	"testing"
	"time"

	telegramtest "gomokubot/internal/standin/telegram"
)

// notifications counts the group's messages that mentioned someone or made a sound.
func (w *tgWorld) notifications() int {
	return len(slices.DeleteFunc(w.group.History(), func(m telegramtest.Message) bool { return m.Silent && len(m.Pinged) == 0 }))
}

// tapPoint plays a point on the group's one board, through the map if the pad leaves it out.
func (w *tgWorld) tapPoint(user *telegramtest.User, point string) {
	w.Helper()
	if _, ok := w.group.Wait().Button(point); !ok {
		w.tap(user, w.group.Wait(), "Map")
		regions := w.group.Wait()
		keys := slices.Concat(regions.Keyboard...)
		i := slices.IndexFunc(keys, func(b telegramtest.Button) bool { return regionHolds(b.Text, point) })
		if i < 0 {
			w.Fatalf("no region holds %s: %v", point, regions)
		}
		w.tap(user, regions, keys[i].Text)
	}
	w.tap(user, w.group.Wait(), point)
}

func TestFortyMovesOnTelegramPingAtMostThreeTimes(t *testing.T) {
	t.Parallel()
	for _, way := range []string{"tapped", "typed", "replied"} {
		t.Run(way, func(t *testing.T) {
			w := onTelegram(t)
			board := w.duel(w.group, "", "")
			first := board.ID
			for n := range 40 {
				player, point := []*telegramtest.User{w.ann, w.bob}[n%2], pointWithoutFive(n)
				w.breathe()
				switch way {
				case "tapped":
					w.tapPoint(player, point)
				case "typed":
					player.Say(w.group, w.addressed("/move "+point))
				case "replied":
					player.Reply(board, point)
				}
				if board = w.only(w.group, "played "+point); way == "tapped" && board.ID != first {
					t.Fatalf("move %d made a new message", n+1)
				}
			}
			sitting := w.notifications()
			if t.Logf("%d pings", sitting); sitting > 3 {
				t.Errorf("%d pings", sitting)
			}

			w.called(w.ann)
			call := w.only(w.group, "Move 40")
			if call.ID == board.ID || call.Silent || !hasPad(call) {
				t.Errorf("want the board anew, with a sound, got %v", call)
			}
			w.pass(time.Hour)
			w.alerted(w.bob.Press(call, "Map"), "not your turn")
			if calls := w.notifications() - sitting; calls != 1 {
				t.Errorf("the player who left was called %d times", calls)
			}
		})
	}
}
