package open_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gomokubot/bot"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/view"
)

const page = "https://gomoku.example/g/1/"

func withPage(o *bot.Options) { o.PageURL = "https://gomoku.example" }

// offered names what a message's buttons open.
func offered(m featuretest.Shown) (kinds []string) {
	for _, b := range m.Buttons {
		switch {
		case b.Page != nil && *b.Page == chat.PageLink{Game: 1, URL: page}:
			kinds = append(kinds, "page")
		case strings.HasPrefix(b.URL, page+"#t="):
			kinds = append(kinds, "seat")
		case strings.HasPrefix(b.URL, page+"#w="):
			kinds = append(kinds, "watch")
		case b.URL != "" || b.Opens != "":
			kinds = append(kinds, b.URL+b.Opens)
		}
	}
	return kinds
}

func expect(w *featuretest.World, m featuretest.Shown, kinds ...string) {
	w.Helper()
	if !slices.Equal(offered(m), kinds) || m.Says("https:") {
		w.Errorf("want %v, got %v under %v", kinds, offered(m), m)
	}
}

func TestOpenWhispersANewLinkToAPlayerAndTheWatchersToOthers(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Duel("", "h8")
		expect(w, board, "page")
		first, second := w.Ann.Press(board, "Open").Private("15 minutes"), w.Ann.Press(board, "Open").Private()
		expect(w, first, "seat", "watch")
		if first.Buttons[0].URL == second.Buttons[0].URL {
			w.Error("Open gave the same link twice")
		}
		expect(w, w.Member("eve").Press(board, "Open").Private(), "watch")

		stranger := w.Member("eve")
		stranger.Server = "another"
		for _, control := range []string{view.OpenPageControl(1), view.OpenPageControl(2)} {
			expect(w, stranger.Use(board, control, "").Private("cannot show it"))
		}
		for _, shown := range w.History() {
			if !shown.Private && strings.Contains(fmt.Sprint(shown.Buttons), "#") {
				w.Errorf("a link was public: %v", shown)
			}
		}
	}, withPage)
}

func TestAPrivateGameOpensOnlyForItsPlayer(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Ann.Say("start private:true").Private()
		answer := w.Ann.Press(board, "Open").Private()
		if expect(w, answer, "seat"); answer.ID == board.ID {
			w.Error("the links took the board's place")
		}
		expect(w, w.Bob.Press(board, "Open").Private("cannot show it"))
	}, withPage)
}

func TestAnExhibitionIsOnlyWatched(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		expect(w, w.Ann.Press(w.Ann.Say("exhibition black:easy white:easy").Public(), "Open").Private(), "watch")
	}, withPage)
}

func TestWhereAWhisperIsNoSecretItGoesOnInThePrivateChat(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board, inGroup, alone := w.Duel("", ""), w.Ann, w.Ann
		inGroup.Can.Whisper = false
		expect(w, inGroup.Press(board, "Open").Private("cannot give"))
		inGroup.PrivateChannel = "ann"
		expect(w, inGroup.Press(board, "Open").Private("private chat"), "page_1")

		alone.Server, alone.Channel = "", "ann"
		expect(w, alone.Use(featuretest.Shown{}, view.OpenPageControl(1), "").Private(), "page", "seat", "watch")
		alone.User, alone.Channel = "eve", "eve"
		expect(w, alone.Use(featuretest.Shown{}, view.OpenPageControl(1), "").Private("cannot show it"))
	}, withPage)
}

func TestWithoutAPageThereIsNoButtonAndAnOldOneSaysSo(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Duel("", "")
		expect(w, board)
		expect(w, w.Ann.Use(board, view.OpenPageControl(1), "").Private("turned the board page off"))
	})
}

func TestEveryBoardHasOpenAndNoRowMoreThanFive(t *testing.T) {
	for _, pad := range []int{0, 5} {
		for _, line := range []string{"opponent:bob", "opponent:bob opening:swap2", "opponent:bob opening:center", "difficulty:easy"} {
			featuretest.Run(t, func(w *featuretest.World) {
				w.Ann.Can.PadSize, w.Bob.Can.PadSize = pad, pad
				if first := w.Ann.Say("start color:black " + line).Public(); first.Says("challenges") {
					w.Bob.Press(first, "Accept")
				}
				for point := range strings.FieldsSeq("h8 h9 i10 a1") {
					w.Ann.Say("move point:" + point)
					w.Bob.Say("offer-draw")
					w.Bob.Say("move point:" + point)
				}
				w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
				for _, shown := range w.History() {
					if shown.File == nil {
						continue
					}
					expect(w, shown, "page")
					if slices.ContainsFunc(shown.ButtonRows(), func(row []chat.Button) bool { return len(row) > 5 }) {
						w.Errorf("got %v", shown.Buttons)
					}
				}
			}, withPage)
		}
	}
}
