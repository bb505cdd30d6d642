package play_test

import (
	"slices"
	"testing"

	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// current returns a member's game in their channel.
func current(w *featuretest.World, member featuretest.Member) (m match.Match) {
	w.Helper()
	err := w.Store.View(func(tx storage.Tx) (err error) {
		m, err = tx.Current(member.Place(), member.User)
		return err
	})
	if err != nil {
		w.Fatalf("%s has no game: %v", member.User, err)
	}
	return m
}

func TestALevelIsNamedByItsNameItsStepOrItsSuggestion(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		for typed, want := range map[string]string{"medium": "medium", "Easy": "easy", "4": "medium", "level4": "medium", "１": "easy", "adaptive": "adaptive"} {
			member := w.Member(typed)
			member.Say("start difficulty:" + typed).Public()
			if got := current(w, member).Guest().Level; got != want {
				t.Errorf("%s is %s, want %s", typed, got, want)
			}
		}
		for _, wrong := range []string{"11", "0", "level", "grandmaster"} {
			w.Ann.Say("start difficulty:"+wrong).Private(wrong, "easy, ", "medium, ", "adaptive")
		}
	})
}

func TestLevelsAreSuggestedWithTheirDescriptions(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		for typed, want := range map[string][]string{"med": {"medium"}, "4": {"medium"}, "game to game": {"adaptive"}, "?": nil} {
			request := w.Ann.Request
			request.Command, request.Options = "start", map[string]string{"difficulty": typed}
			var got []string
			for _, choice := range w.Bot.Complete(w.Context(), request, "difficulty") {
				if got = append(got, choice.Value); len(choice.Label) < 20 {
					t.Errorf("%q describes nothing", choice.Label)
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("%q suggests %v, want %v", typed, got, want)
			}
		}
	})
}
