package admin_test

import (
	"slices"
	"testing"

	"gomokubot/bot/internal/feature/featuretest"
)

func asAdmin(w *featuretest.World) featuretest.Member {
	eve := w.Member("eve")
	eve.Admin = true
	return eve
}

func TestEveryCommandOfTheAdminsGroupIsRefusedToOthers(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		refused := 0
		for _, command := range w.Bot.Commands(featuretest.Platform, "") {
			if command.Group.Admin {
				w.Ann.Say(command.Name).Private("Manage Server")
				refused++
			}
		}
		if refused < 2 {
			t.Errorf("only %d commands are for admins", refused)
		}
	})
}

func TestSettingsGiveDefaultsAndLimitWhereGamesStart(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		asAdmin(w).Say("settings rule:renju difficulty:easy allow-channel:games").Private("rule: renju", "channels: games")
		w.Ann.Say("start").Private("start only in games")
		w.Ann.Channel, w.Bob.Channel = "games", "games"
		w.Ann.Say("start").Public("Renju", "AI (easy)")
		asAdmin(w).Say("settings reset:defaults").Private("rule: freestyle")
		w.Bob.Say("start").Public("Freestyle")
	})
}

func TestAnAbortedGameCountsForNobody(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 h9")
		asAdmin(w).Say("abort").Private("Name either")
		asAdmin(w).Say("abort player:bob").Public("aborted")
		w.Ann.Say("stats").Private("No rated games")
	})
}

func TestAGameGetsAThreadOnlyWhereOneCanBeOpened(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		asAdmin(w).Say("settings threads:on")
		w.Ann.Names = map[string]string{"ann": "Ann"}
		w.Ann.Say("start").Public("is on in Ann – AI (easy) · Gomoku game 1")
		// A worker may post the board before the request has answered.
		if !slices.ContainsFunc(w.History(), func(s featuretest.Shown) bool { return s.Channel != w.Ann.Channel && s.Ping == "ann" }) {
			t.Errorf("no board in the thread pinged ann: %v", w.History())
		}
		w.Bob.Can.OpenThreads = false
		w.Bob.Say("start").Public("Your move")
	})
}
