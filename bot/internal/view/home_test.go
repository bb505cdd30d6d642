package view

import (
	"slices"
	"strings"
	"testing"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

// whitesFork has white to move, with a double three on h8.
const whitesFork = "a1 f8 a3 g8 a5 h6 j9 h7 i9"

func keyLabels(m chat.Message) (labels []string) {
	for _, key := range slices.Concat(m.Pad...) {
		labels = append(labels, key.Label)
	}
	return labels
}

func TestOmokShowsWhitesForbiddenPoints(t *testing.T) {
	g := gametest.Play(t, game.Omok, whitesFork)
	picture := board(t, g, BoardOptions{PadSize: 7})
	if !strings.Contains(picture.File.Alt, "Forbidden for white: h8.") || !slices.Contains(keyLabels(picture), "🚫") {
		t.Errorf("the picture is %q, and the pad %v", picture.File.Alt, keyLabels(picture))
	}
	if words := plain(board(t, g, BoardOptions{TextOnly: true}).Text, nil); !strings.Contains(words, "White may not play on #.") {
		t.Errorf("the text board is %s", words)
	}
	reasons := View{Printer: text.English()}.forbidden(g)
	if why := reasons[gametest.Point(t, "h8")]; len(reasons) != 1 || !strings.HasPrefix(why, "Omok forbids h8") {
		t.Errorf("the page's reasons are %v", reasons)
	}
}

func TestWordsAndKeysBesidePaperAreXAndO(t *testing.T) {
	options := BoardOptions{PadSize: 7, Profile: storage.Profile{Preferences: storage.Preferences{Theme: "paper"}}}
	message := board(t, gametest.Play(t, game.Omok, whitesFork), options)
	all := strings.Join(append(keyLabels(message), plain(message.Text, nil), message.File.Alt), " ")
	for _, want := range []string{"❌ AI", "(O)", "Last move: X i9", "Squares of O: f8", "# i8", "⭕ ⭕", "❌ ❌"} {
		if !strings.Contains(all, want) {
			t.Errorf("%q is missing from %s", want, all)
		}
	}
	if strings.ContainsAny(all, "⚫⚪🚫") {
		t.Errorf("a stone is left in %s", all)
	}
	if first := plain(board(t, gametest.Play(t, game.Caro6, ""), options).Text, nil); !strings.Contains(first, "X is black and O is white.") {
		t.Errorf("the first board says %s", first)
	}
}

func TestRenjusGoalNamesTheSideAsTheBoardDoes(t *testing.T) {
	g := gametest.Play(t, game.Renju, "")
	options := BoardOptions{Profile: storage.Profile{Preferences: storage.Preferences{Theme: "paper"}}}
	if words := wordsOf(board(t, g, options)); !strings.Contains(words, "but X may not make a double three") {
		t.Errorf("the first board says %s", words)
	}
	for _, language := range []string{"en", "ja", "ko", "ru", "vi", "zh-CN"} {
		stones := New("discord", language)
		paper, black := stones.beside(options.Profile), stones.color(game.Black)
		if words := plain(stones.goal(g), nil); !strings.Contains(words, black) {
			t.Errorf("beside stones: %s", words)
		}
		if words := plain(paper.goal(g), nil); strings.Contains(words, black) || !strings.Contains(words, paper.color(game.Black)) {
			t.Errorf("beside paper: %s", words)
		}
	}
}
