package records_test

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"gomokubot/bot/internal/feature/featuretest"
)

func TestGamesAreListedWithWhatWaitsFirstAndInPages(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("games").Private("no games here")
		for n := range 7 {
			w.Ann.Channel, w.Bob.Channel = strconv.Itoa(n), strconv.Itoa(n)
			w.Duel("", map[bool]string{true: "h8"}[n > 0])
		}
		first := w.Ann.Say("games").Private("page 1\n🔔 Your move against bob · Game 1:")
		second := w.Ann.Press(first, "Next").Private("page 2", "Waiting for bob")
		if second.ID != first.ID || len(second.Buttons) != 1 || strings.Count(second.String(), "Game ") != 1 {
			t.Errorf("got %v with %v", second, second.Buttons)
		}
	})
}

func TestAGameIsExportedToItsPlayersAndItsChannel(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("export").Private("no game going")
		w.Duel("", "h8 i9")
		w.Ann.Say("export").Private("h8 i9")
		if sgf := w.Bob.Say("export format:sgf").Private().File; sgf == nil || !bytes.Contains(sgf.Data, []byte(";B[hh];W[ig]")) {
			t.Errorf("got %+v", sgf)
		}
		eve := w.Member("eve")
		eve.Say("export game:1").Private("h8 i9")
		eve.Channel = "other"
		eve.Say("export game:1").Private("another channel")
		eve.Server = "other"
		eve.Say("export game:1").Private("no game 1 here")
	})
}

func TestOnlyOnesOwnGamesAreSuggested(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("rule:renju", "h8")
		for user, want := range map[string]int{"ann": 1, "eve": 0} {
			request := w.Member(user).Request
			request.Command, request.Options = "export", map[string]string{"game": "ren"}
			if got := w.Bot.Complete(w.Context(), request, "game"); len(got) != want {
				t.Errorf("%s got %v", user, got)
			}
		}
	})
}
