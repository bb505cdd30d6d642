package bot_test

import (
	"testing"
	"time"

	"gomokubot/bot/internal/feature/featuretest"
)

func TestAMoveOnThePageOfAGameByLinkReachesBothChats(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		ann, bob := w.Alone("ann"), w.Alone("bob")
		bob.Language = "ru"
		w.ByLink(ann, bob, "", "")
		hers, his := ann.Sees(), bob.Sees()
		annsTab, bobsTab := openTab(w, 1, "ann"), openTab(w, 1, "bob")
		if annsTab.page().Language != "en" || bobsTab.page().Language != "ru" {
			w.Error("a page is not in its player's language")
		}
		for i, point := range []string{"h8", "h9", "i8", "i9", "j8", "j9", "k8", "k9"} {
			[]*tab{annsTab, bobsTab}[i%2].play(point)
			w.Pass(3 * time.Second)
			if ann.Sees(point).ID != hers.ID || bob.Sees(point).ID != his.ID {
				t.Fatalf("%s made a new message", point)
			}
		}
		annsTab.play("l8")
		w.Pass(3 * time.Second)
		ann.Sees("ann wins")
		bob.Sees("l8")

		bobsTab.press("Реванш")
		ann.Sees("bob wants a rematch")
		annsTab.press(annsTab.page().Buttons[0].Label)
		w.Pass(3 * time.Second)
		if next := bob.Sees("Партия 2", "Ваш ход"); next.Pad == nil || annsTab.page().Next != 2 || bobsTab.page().Next != 2 {
			w.Errorf("the rematch is %+v", next)
		}
		ann.Sees("Game 2", "Waiting for bob")
		if _, err := w.Bot.Pages().Page(w.Context(), openTab(w, 1, "eve").viewer); err == nil {
			w.Error("a stranger has a seat's page")
		}
		if watched := openTab(w, 1, "").page(); len(watched.Moves) != 9 || len(watched.Buttons) > 0 {
			w.Errorf("a watcher sees %+v", watched)
		}
	})
}
