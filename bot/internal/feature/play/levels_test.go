package play_test

import (
	"slices"
	"testing"

	"gomokubot/ai"
	"gomokubot/bot"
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

// allLevels has the host offer every built-in level.
func allLevels(o *bot.Options) { o.Levels = ai.Levels() }

func resign(m featuretest.Member) featuretest.Shown {
	return m.Press(m.Say("resign").Private(), "Resign").Public()
}

func TestAMemberGetsEasyAndThenTheLevelThatTheyLastPlayed(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start").Public("AI (easy)")
		w.Ann.Say("start difficulty:adaptive").Public("AI (adaptive)")
		resign(w.Ann)
		w.Duel("", "h8")
		resign(w.Ann)
		elsewhere := w.Ann
		elsewhere.Server, elsewhere.Channel = "other", "other"
		elsewhere.Say("start").Public("AI (adaptive)")
		w.Bob.Say("start").Public("AI (easy)")

		w.Ann.Press(w.Ann.Say("delete-my-data").Private(), "Delete my data")
		w.Ann.Say("start").Public("AI (easy)")
	})
}

func TestAGameFromBeforeLevelsWereNotedTellsTheLastLevel(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start difficulty:medium")
		w.Ann.Say("move point:h8")
		resign(w.Ann)
		if err := w.Store.Update(func(tx storage.Tx) error { return tx.PutProfile(featuretest.Platform, "ann", storage.Profile{}) }); err != nil {
			t.Fatal(err)
		}
		w.Ann.Say("start").Public("AI (medium)")
	})
}

func TestADefaultThatWasSetGoesBeforeTheLastLevel(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Bob.Admin = true
		w.Bob.Say("settings").Private("difficulty: the one that each member last played")
		w.Ann.Say("start difficulty:adaptive")
		w.Bob.Say("settings difficulty:medium").Private("difficulty: medium")
		w.Ann.Say("start size:9").Public("AI (medium)")
		w.Ann.Say("start difficulty:easy").Public("AI (easy)")
		w.Bob.Say("settings reset:defaults")
		w.Ann.Say("start size:9").Public("AI (easy)")
	})
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start").Public("AI (medium)")
		w.Ann.Say("start difficulty:easy").Public("AI (easy)")
		w.Ann.Say("start size:9").Public("AI (medium)")
	}, func(o *bot.Options) { o.LevelIsSet = true })
}
