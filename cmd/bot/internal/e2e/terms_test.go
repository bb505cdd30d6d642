package e2e

import (
	"testing"

	discordtest "gomokubot/internal/standin/discord"
)

func TestAGameThatEndsBeforeBothHaveMovedIsVoid(t *testing.T) {
	w := running(t)
	question := w.private(w.more(w.bob, w.duel(w.channel, "", ""), "Resign"), "does not count")
	if final := w.bob.Press(question, "Resign").WaitAnswers(2)[1]; !says("void", "ended before both")(final) || says("Ratings")(final) {
		t.Errorf("got %v", final)
	}
	w.duel(w.channel, "", "h8")
	w.public(w.bob.Press(w.public(w.ann.Run(w.channel, "/gomoku offer-draw")), "Accept"), "void")
	w.private(w.ann.Run(w.channel, "/gomoku stats"), "No rated games")
}

func TestWhatCannotApplyIsNotDroppedInSilence(t *testing.T) {
	w := running(t)
	remarks := func(i *discordtest.Interaction, words string) discordtest.Message {
		t.Helper()
		answers := i.WaitAnswers(2)
		if !answers[1].Ephemeral || !says(words)(answers[1]) {
			t.Errorf("got %v", answers)
		}
		return answers[0]
	}
	final := w.resign(w.ann, remarks(w.ann.Run(w.channel, "/gomoku start clock:5m moves:h8i9 color:white difficulty:stuck"), "so I left clock out"))
	remarks(w.ann.Press(final, "Again"), "starts on an empty board")
	remarks(w.bob.Run(w.channel, "/gomoku start difficulty:hard opponent:"+w.eve.ID), "Only the AI has a level")
}

func TestAnExhibitionNeverUsesTheAdaptiveLevel(t *testing.T) {
	w := running(t)
	w.settings("difficulty:adaptive", "difficulty: adaptive")
	w.public(w.ann.Run(w.channel, "/gomoku exhibition white:easy"), "⚫ AI (quick)", "⚪ AI (easy)")
}
