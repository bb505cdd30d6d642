package view

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	"gomokubot/render"
	"gomokubot/storage"
)

// threatPainter keeps the threats that it is asked to draw.
type threatPainter struct {
	Painter
	drawn []game.Threat
}

func (p *threatPainter) PNG(_ game.Game, picture render.Options) ([]byte, error) {
	p.drawn = picture.Threats
	return nil, nil
}

// warnedBoard shows a position in which Ann has a side, and returns its words, its alt text and what is marked.
func warnedBoard(t *testing.T, g game.Game, ann game.Color, guest match.Player, profile storage.Profile) (words, alt string, marked []game.Threat) {
	t.Helper()
	m, err := match.New(match.Proposal{ID: 1, Place: match.Place{Server: "s"}, Host: match.Player{User: "ann"}, Guest: guest, Color: ann, Game: g}, time.Time{})
	if err == nil && !guest.IsAI() {
		m, err = m.Apply(match.Action{Verb: match.Accept, By: guest}, time.Time{})
	}
	if err != nil {
		t.Fatal(err)
	}
	var message chat.Message
	painter := &threatPainter{}
	options := BoardOptions{Painter: painter, PadSize: 5, Profile: profile, Ladder: []string{"easy", "level2", "level3", "medium"}}
	if message, err = (View{Printer: text.English()}).Board(m, options); err != nil {
		t.Fatal(err)
	}
	for _, span := range message.Text {
		words += span.Value
	}
	if message.File != nil {
		alt = message.File.Alt
	}
	return words, alt, painter.drawn
}

const whiteHasAThree = "a1 g7 a3 h7 a5 i7"

func TestWhoIsWarned(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, whiteHasAThree)
	for _, c := range []struct {
		guest      match.Player
		preference string
		want       bool
	}{
		{match.Player{Level: "easy"}, "", true},
		{match.Player{Level: "level3"}, "", true},
		{match.Player{Level: "medium"}, "", false},
		{match.Player{Level: "adaptive"}, "", false},
		{match.Player{Level: "easy"}, Off, false},
		{match.Player{Level: "medium"}, On, true},
		{match.Player{User: "bob"}, "", false},
		{match.Player{User: "bob"}, On, false},
	} {
		words, alt, marked := warnedBoard(t, g, game.Black, c.guest, storage.Profile{Warnings: c.preference})
		if strings.Contains(words, "open three, g7 to i7") != c.want || strings.Contains(alt, "open three, g7 to i7") != c.want || len(marked) > 0 != c.want {
			t.Errorf("%+v: got %q, %q and %v", c, words, alt, marked)
		}
	}
	if words, _, marked := warnedBoard(t, g, game.White, match.Player{Level: "easy"}, storage.Profile{}); len(marked) > 0 {
		t.Errorf("Ann is warned of her own three: %q", words)
	}
}

func TestAWarningSaysWhatToDo(t *testing.T) {
	for moves, want := range map[string]string{
		whiteHasAThree:                         "has an open three, g7 to i7. Block it.",
		"f7 g7 a3 h7 a5 i7 a7 k7":              "has a four, g7 to k7. Block at j7.",
		whiteHasAThree + " a7 j7":              "has a four, g7 to j7. You cannot block",
		whiteHasAThree + " a7 i8 a9 i9":        "has more than one open three. You cannot block",
		"a1 g7 a3 h7 a5 j7 a7 i8 a9 i9 c1 i10": "has more than one open three. Block at i7.",
		"c3 g7 c4 h7 c5 i7":                    "g7 to i7. But you have one too",
		"c3 g7 c4 h7 c5 i7 c6 j7":              "g7 to j7. But you can win right now, at c2.",
	} {
		words, _, _ := warnedBoard(t, gametest.Play(t, game.Freestyle, moves), game.Black, match.Player{Level: "easy"}, storage.Profile{})
		if lines := strings.Split(words, "\n"); len(lines) != 3 || !strings.Contains(lines[1], want) {
			t.Errorf("%s: got %q, want %q", moves, words, want)
		}
	}
}

func TestATextBoardExplainsItsStarsAndBars(t *testing.T) {
	profile := storage.Profile{Preferences: storage.Preferences{Theme: TextTheme}}
	words, _, _ := warnedBoard(t, gametest.Play(t, game.Freestyle, whiteHasAThree), game.Black, match.Player{Level: "easy"}, profile)
	for _, want := range []string{"*O*O(O)", "|", "between stars", "between the bars"} {
		if !strings.Contains(words, want) {
			t.Errorf("no %q in:\n%s", want, words)
		}
	}
}

func TestABlockIsFoundWheneverAnyMoveIsOne(t *testing.T) {
	gametest.SkipIfShort(t)
	seen := map[bool]int{}
	for _, rule := range game.Rules() {
		for seed := range uint64(40) {
			random, g := rand.New(rand.NewPCG(seed, uint64(rule))), gametest.PlaySized(t, rule, 10, "")
			for range 50 {
				next, err := g.Play(game.Point{Col: random.IntN(10), Row: random.IntN(7) + 3*(g.Len()%2)})
				if err != nil || next.Over() {
					continue
				}
				g = next
				threats, own := g.Threats(g.Turn().Opponent()), g.Threats(g.Turn())
				if len(threats) == 0 || len(own) > 0 && own[0].IsFour() {
					continue
				}
				want := slices.ContainsFunc(g.Legal(), func(p game.Point) bool {
					after, _ := g.Play(p)
					return !slices.ContainsFunc(after.Threats(after.Turn()), func(left game.Threat) bool { return left.IsFour() || !threats[0].IsFour() })
				})
				if seen[want]++; (len(blocksOf(g, threats[0])) > 0) != want {
					t.Fatalf("%v after %v: want %v", rule, g.Moves(), want)
				}
			}
		}
	}
	if min(seen[true], seen[false]) < 100 {
		t.Errorf("too few threats came about: %v", seen)
	}
}

func TestAHostsOwnLevelDoesNotMoveTheWarnedSteps(t *testing.T) {
	options := BoardOptions{Ladder: []string{"easy", "level3", "medium", "level5"}} // level2 is the host's own
	for level, want := range map[string]bool{"easy": true, "level2": false, "level3": true, "medium": false} {
		m, err := match.New(match.Proposal{
			Host: match.Player{User: "ann"}, Guest: match.Player{Level: level}, Game: gametest.Play(t, game.Freestyle, whiteHasAThree),
		}, time.Time{})
		if got := len(warnedThreats(m, options)) > 0; err != nil || got != want {
			t.Errorf("%s: warned is %v, with error %v", level, got, err)
		}
	}
}
