package view

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
)

func board(t *testing.T, g game.Game, options BoardOptions) chat.Message {
	t.Helper()
	m, err := match.New(match.Proposal{ID: 1, Host: match.Player{User: "ann"}, Guest: match.Player{Level: "easy"}, Color: g.Turn(), Game: g}, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	options.Painter = work.New(work.Options{}).Painter(t.Context(), fair.Owner{}, fair.Live)
	message, err := View{Printer: text.English()}.Board(m, options)
	if err != nil {
		t.Fatal(err)
	}
	return message
}

func values(choices []chat.Choice) (names []string) {
	for _, c := range choices {
		names = append(names, c.Value)
	}
	return names
}

func TestTwoMenusReachEveryLegalPointAndNoOther(t *testing.T) {
	for _, size := range []int{game.MinSize, game.DefaultSize, game.MaxSize} {
		g := gametest.Crowded(t, game.Renju, size, 50, 3)
		var reached []string
		for _, column := range values(board(t, g, BoardOptions{TextOnly: true}).Menus[1].Choices) {
			reached = append(reached, values(board(t, g, BoardOptions{TextOnly: true, Look: Look{Column: Column(column)}}).Menus[1].Choices)...)
		}
		want := values(pointChoices(g.Legal()))
		if slices.Sort(reached); !slices.Equal(reached, slices.Sorted(slices.Values(want))) {
			t.Errorf("size %d: reached %v, want %v", size, reached, want)
		}
	}
}

func TestNearbyTakesNeighboursAndThenLines(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "a1 h8 i9")
	got := values(pointChoices(nearby(g, g.Legal())))
	for want := range strings.FieldsSeq("g7 g8 g9 h7 h9 i7 i8 h10 i10 j10 j9 j8 f6 k11 f8 h6") {
		if !slices.Contains(got, want) {
			t.Errorf("%s is not among %v", want, got)
		}
	}
	if len(got) != chat.MaxChoices || slices.Contains(got, "b2") || slices.Contains(got, "f7") {
		t.Errorf("got %v", got)
	}
}

func TestCompletions(t *testing.T) {
	g := gametest.PlaySized(t, game.Freestyle, 11, "h1 h8")
	for typed, want := range map[string]string{
		"H":    "h2 h3 h4 h5 h6 h7 h9 h10 h11",
		"8":    "a8 b8 c8 d8 e8 f8 g8 i8 j8 k8",
		"5 C":  "c5",
		"h1":   "h1 h10 h11",
		"z":    "",
		"pass": "",
	} {
		if got := strings.Join(values(Completions(g, typed)), " "); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

func TestAltTextTellsThePositionWithinItsLimit(t *testing.T) {
	const want = "Gomoku board, 15 by 15. Last move: white a7. Forbidden for black: h8. " +
		"Stones of black: g8 h7 h9 i8. Stones of white: a1 a3 a5 a7."
	if got := board(t, gametest.Play(t, game.Renju, "g8 a1 i8 a3 h7 a5 h9 a7"), BoardOptions{}).File.Alt; got != want {
		t.Errorf("got %q", got)
	}
	full := gametest.Crowded(t, game.Freestyle, game.MaxSize, 0, 0)
	for i := 0; full.Len() < 300; i++ {
		if next, err := full.Play(game.Point{Col: i * 7 % 20, Row: i * 7 / 20 % 20}); err == nil && !next.Over() {
			full = next
		}
	}
	if got := board(t, full, BoardOptions{}).File.Alt; utf8.RuneCountInString(got) > maxAlt || !strings.Contains(got, "Last move") {
		t.Errorf("got %q", got)
	}
}

func TestControlsSurviveEncoding(t *testing.T) {
	want := Control{KeepPlaying, subject.FromKey(math.MaxUint64), math.MaxUint32, true, true, "commands"}
	if got, ok := DecodeControl(want.Encode()); !ok || got != want || len(want.Encode()) > chat.MaxControlData {
		t.Errorf("%q gives %+v, %v", want.Encode(), got, ok)
	}
	// Messages already posted hold this form.
	if got, _ := DecodeControl("g:undo:12:3"); got != (Control{Intent: Intent(match.Undo), Subject: subject.OfMatch(12), Position: 3}) {
		t.Errorf("got %+v", got)
	}
	for _, data := range []string{"", "g:undo:12", "x:undo:12:3", "g:undo:twelve:3", "g:undo:12:-3"} {
		if _, ok := DecodeControl(data); ok {
			t.Errorf("%q was accepted", data)
		}
	}
}
