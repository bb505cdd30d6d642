package coach

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestHintsNameTheirReason(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, c := range []struct {
		rule   game.Rule
		moves  string
		points string
		reason Reason
	}{
		{game.Freestyle, "h8 a1 i8 a3 j8 a5 k8 g8", "l8", MakesFive},
		{game.Freestyle, "h8 g8 i8 a3 j8 a5 k8", "l8", BlocksFour},
		{game.Freestyle, "h8 a1 i8 a3 j8 a5", "g8 k8", MakesOpenFour},
		{game.Freestyle, "h8 h9 i8 i9 j8", "g8 k8", BlocksThree},
		{game.Freestyle, "h8 g8 i8 a1 j8 a3 k9 o1 k10 o3", "k8", MakesFourThree},
		{game.Freestyle, "g8 a1 i8 a3 h7 o1 h9 o3", "h8", MakesTwoThrees},
		{game.Freestyle, "e8 d8 f8 a1 g8 a3 h5 h4 h6 o1 h7", "h8 i8 h9", StopsFork},
	} {
		hint, err := Suggest(t.Context(), gametest.Play(t, c.rule, c.moves))
		if err != nil || hint.Reason != c.reason || !slices.Contains(strings.Fields(c.points), hint.Point.String()) {
			t.Errorf("%s: got %+v, %v; want %s at %s", c.moves, hint, err, c.reason, c.points)
		}
	}
}

func TestAHintIsNeverForbidden(t *testing.T) {
	gametest.SkipIfShort(t)
	g := gametest.Play(t, game.Renju, "g8 a1 i8 a3 h7 a5 h9 a7")
	hint, err := Suggest(t.Context(), g)
	if _, illegal := g.Play(hint.Point); err != nil || illegal != nil {
		t.Errorf("got %+v: %v, %v", hint, err, illegal)
	}
}

func TestAReviewNamesTheMoveThatAllowedTheWinAndItsLineWins(t *testing.T) {
	gametest.SkipIfShort(t)
	for seed := range uint64(4) {
		g, lost := thrownGame(t, seed)
		review, err := ReviewGame(t.Context(), g, ReviewOptions{Nodes: 5000})
		if err != nil || len(review.Chances) != g.Len()+1 || lost && review.Chances[g.Len()] != map[game.Color]float64{game.Black: 1}[g.Winner()] {
			t.Fatalf("seed %d: got %+v, %v", seed, review, err)
		}
		for _, m := range review.Moments {
			if m.Better == g.Moves()[m.Move-1] || (m.WinIn > 0) == (m.Verdict == LostGround) {
				t.Errorf("seed %d: got %+v", seed, m)
			}
		}
	}

	g := gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1 k8 g8 l8")
	review, _ := ReviewGame(t.Context(), g, ReviewOptions{})
	i := slices.IndexFunc(review.Moments, func(m Moment) bool { return m.Move == 6 })
	if i < 0 || review.Moments[i].Verdict != AllowedWin || review.Moments[i].WinIn != 2 {
		t.Fatalf("got %+v", review.Moments)
	}
	shown, err := game.New(game.Freestyle, g.Size(), slices.Concat(g.Moves()[:6], review.Moments[i].Line)...)
	if err != nil || shown.Winner() != game.Black {
		t.Errorf("the line %v does not win: %v", review.Moments[i].Line, err)
	}
}

func TestKeysIgnoreTurnsAndOrder(t *testing.T) {
	key := func(list string) uint64 { return Key(gametest.Play(t, game.Freestyle, list)) }
	if key("h8 i9 g9") != key("i9 g9 h8") || key("h8 i9 g9") == key("h8 i9 g7") || key("h8 i9") == key("i9 h8") {
		t.Error("mirror images must share a key, and other positions must not")
	}
	const stored = 0x1434825004eb1664
	if got := key("h8 i9 g9"); got != stored {
		t.Errorf("keys are stored, but this one has changed to %#x", got)
	}
}

func TestRevealsOnlyWhatIsNearALiveGame(t *testing.T) {
	live := gametest.Play(t, game.Freestyle, "h8 i9 g9 i7 i8 j8 g8")
	for list, want := range map[string]bool{
		"h8 i9 g9 i7 i8 j8 g8":                     true,
		"h8 g9 i9 g7 g8 f8 i8 a1 a2 a3":            true,
		"h8 i9 g9 i7 i8":                           true,
		"i8 j8 g8 i7 h8 i9 g9 a1":                  true,
		"h9 i10 g10 i8 i9 j9 g9":                   true,
		"a1 o1 a3 o3 a15 o15 h8 i9 g9 i7 i8 j8 g8": true,
		"h7 h6 f7 f6 j6 k7 h8 i9 g9 i7 i8 j8 g8":   false,
		"h8 i9 g9 i7 a1 a2 a3 a4":                  false,
	} {
		if got := Reveals(gametest.Play(t, game.Freestyle, list), live); got != want {
			t.Errorf("%s: got %v", list, got)
		}
	}
	reveals := func(list, live string) bool {
		return Reveals(gametest.Play(t, game.Freestyle, list), gametest.Play(t, game.Freestyle, live))
	}
	if reveals("h8 i9", "h8") || !reveals("h8 i9 g7 a1 a15 o1", "h8 i9 g7") {
		t.Error("one stone tells nothing, and padding must not hide a swap2 opening")
	}
}

func TestAReviewLooksAgainBeforeItBlames(t *testing.T) {
	gametest.SkipIfShort(t)
	// A quick search takes 6. f8 for a defence, and misses that 14. h9 keeps the win.
	for list, wrong := range map[string]func(Moment) bool{
		"i8 h9 g8 k10 i7 i9 g9 h8 h10 g7 f6 f8 h6 k11 j10 k9 k8 j11 l11 l9 j9 k12 k13 i10 l13 i12 h13 m8": func(m Moment) bool { return m.Holds && m.Better.String() == "f8" },
		"h11 j8 k8 h8 j9 i10 k9 i9 k7 k10 j10 i11 i12 h9 g10 i8 i7 g8 f8 f7 e6 j11":                       func(m Moment) bool { return m.Move == 14 },
	} {
		if review, _ := ReviewGame(t.Context(), gametest.Play(t, game.Freestyle, list), ReviewOptions{}); slices.ContainsFunc(review.Moments, wrong) {
			t.Errorf("got %+v", review.Moments)
		}
	}
}

func TestEveryPuzzleIsDistinctAndProved(t *testing.T) {
	gametest.SkipIfShort(t)
	seen, shortest, longest := map[uint64]bool{}, 100, 0
	for number := range PuzzleCount() {
		p := PuzzleAt(number)
		if seen[Key(p.Game)] || p.Difficulty() != Difficulties()[number%len(Difficulties())] || prove(p.Game) == 0 {
			t.Errorf("puzzle %d is a repeat, out of order or unproved: %v", number, p)
		}
		seen[Key(p.Game)], shortest, longest = true, min(shortest, p.WinIn), max(longest, p.WinIn)
	}
	if len(seen) < 500 || shortest != 2 || longest < 10 {
		t.Errorf("there are %d puzzles, with wins in %d to %d", len(seen), shortest, longest)
	}
}

// solve follows the shown solution against the defence, and returns how many moves it took.
func solve(tb testing.TB, number int) (moves int) {
	tb.Helper()
	for g := PuzzleAt(number).Game; ; {
		line, err := Solution(tb.Context(), g)
		if len(line) == 0 {
			tb.Errorf("puzzle %d has no solution after %d moves: %v", number, moves, err)
			return moves
		}
		moves++
		if g, _ = g.Play(line[0]); g.Over() {
			return moves
		}
		defence, err := Defend(tb.Context(), g)
		if !defence.StillLost {
			tb.Errorf("puzzle %d refuses move %d of its own solution: %v", number, moves, err)
			return moves
		}
		g, _ = g.Play(defence.Line[0])
	}
}

func TestPuzzlesCanBeSolvedAgainstTheDefence(t *testing.T) {
	for number := range 2 {
		if moves := solve(t, number); moves != PuzzleAt(number).WinIn {
			t.Errorf("puzzle %d took %d moves, not %d", number, moves, PuzzleAt(number).WinIn)
		}
	}
}

// BenchmarkSolveEveryPuzzle fails if one cannot be played to its end.
func BenchmarkSolveEveryPuzzle(b *testing.B) {
	longer := 0
	for b.Loop() {
		for number := range PuzzleCount() {
			if solve(b, number) > PuzzleAt(number).WinIn {
				longer++
			}
		}
	}
	b.ReportMetric(float64(longer), "longer-than-stated")
}

func TestTheDefenceAcceptsEveryWinningMoveAndRefutesOthers(t *testing.T) {
	gametest.SkipIfShort(t)
	data, err := os.ReadFile("../testdata/tactics.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	tried := 0
	for line := range bytes.Lines(data) {
		var c struct {
			Rule    game.Rule
			Moves   string
			Plies   int
			Winning []string
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		for _, move := range c.Winning {
			if c.Plies > 11 {
				break
			}
			tried++
			if defence, _ := Defend(t.Context(), gametest.Play(t, c.Rule, c.Moves+" "+move)); !defence.StillLost {
				t.Errorf("%s: %s is refused", c.Moves, move)
			}
		}
	}
	defence, _ := Defend(t.Context(), gametest.Play(t, game.Freestyle, "a1 h8 a3 i8 a5 j8 o15"))
	if tried == 0 || defence.StillLost || len(defence.Line) != 3 {
		t.Errorf("tried %d; a move that loses got %+v", tried, defence)
	}
}

func TestTheAdaptiveOpponentFollowsResultsWithinItsScale(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1 k8 g8 l8")
	var up, down Adaptive
	for range 100 {
		up, down = up.After(g, game.White, game.Black), down.After(g, game.Black, game.Black)
	}
	if drawn := (Adaptive{}).After(g, game.White, game.None); up.Strength() != 1 || down.Strength() != 0 || drawn.Shift != 0 || len(up.Lost) != mostRemembered {
		t.Errorf("got strengths %v and %v, and %d remembered", up.Strength(), down.Strength(), len(up.Lost))
	}
}

// The strength and the seed are held, so that only the memory of the line can make the difference.
func TestARepeatedWinningLineStopsWorking(t *testing.T) {
	gametest.SkipIfShort(t)
	for seed := range uint64(5) {
		won := playOut(t, gametest.Play(t, game.Freestyle, "h8"), fixed(t, "master", 5000), adapting(t, Adaptive{}), seed)
		if won.Winner() != game.Black {
			t.Fatalf("seed %d: master lost", seed)
		}
		learned := Adaptive{Lost: Adaptive{}.After(won, game.White, game.Black).Lost}
		if naive, wary := followsFor(t, won, Adaptive{}, seed), followsFor(t, won, learned, seed); naive != won.Len() || wary > 6 {
			t.Errorf("seed %d: of %d moves, it repeats %d without its memory and %d with it", seed, won.Len(), naive, wary)
		}
	}
}

// followsFor counts the moves of a game that come about again when black repeats theirs.
func followsFor(t *testing.T, g game.Game, a Adaptive, seed uint64) int {
	for n := 1; n < g.Len(); n += 2 {
		if p, _ := adapting(t, a)(g.Undo(g.Len()-n), seed<<10+uint64(n)); p != g.Moves()[n] {
			return n
		}
	}
	return g.Len()
}
