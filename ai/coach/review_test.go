package coach

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"gomokubot/ai"
	"gomokubot/ai/internal/book"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// swings is lost by black, who is lost at move 29, wins after 58. f7, and loses again with 61. l13.
const swings = "h8 i6 g7 g8 h7 i7 i9 f6 h9 h6 h10 h11 g6 j9 j8 g11 g10 i10 k8 i8 k10 k11 i11 j12 k7 l6 k6 k9 i4 i13 l10 h12 f10 g12 f13 h14 g15 j14 " +
	"k15 h13 h15 j15 f12 j13 j11 f11 i14 e10 d9 d11 e11 i12 k12 k14 l15 f9 c12 f7 d12 g9 l13 f5 f8 f4 f3 g5 e3 e5 d5 h4 i3 h5 i5 h2 h3 g3 i1 d6"

// neglect has each side leave an open three alone, and then not use its own, again and again.
const neglect = "h8 h2 i8 i2 j8 j2 a15 a13 c15 c13 e15 e13 g15 g13 i15 i13 k15 k13"

func reviewOf(t *testing.T, g game.Game, nodes int) Review {
	t.Helper()
	review, err := ReviewGame(t.Context(), g, ReviewOptions{Nodes: nodes})
	if err != nil || len(review.Moments) == 0 {
		t.Fatalf("got %+v, %v", review, err)
	}
	return review
}

func TestAReviewLeadsWithTheMoveThatLost(t *testing.T) {
	gametest.SkipIfShort(t)
	moments := reviewOf(t, gametest.Play(t, game.Freestyle, swings), 0).Moments
	if m := moments[0]; m.Move != 61 || !m.Lost || m.Verdict != MissedWin || m.LossIn == 0 || len(m.Refutation) == 0 {
		t.Errorf("got %+v", m)
	}
	if !slices.ContainsFunc(moments, func(m Moment) bool { return m.Move == 58 && !m.Lost }) {
		t.Errorf("white's 58 threw a win away too, but got %+v", moments)
	}
}

func TestAGameThatEndsEarlyLeadsWithTheMoveThatLost(t *testing.T) {
	gametest.SkipIfShort(t)
	// Both sides overlook a win in two, and white is the last to do so.
	const list = "h8 h2 i8 i2 j8 j2 a15 a13"
	for _, ending := range []string{"", " k8", " k8 g8"} {
		if m := reviewOf(t, gametest.Play(t, game.Freestyle, list+ending), 1000).Moments[0]; m.Move != 8 || !m.Lost {
			t.Errorf("ending with %q: got %+v", ending, m)
		}
	}
}

func TestNoMoveFromAHopelessPositionIsSaidToLoseOrToHaveABetter(t *testing.T) {
	gametest.SkipIfShort(t)
	moments := reviewOf(t, gametest.Play(t, game.Freestyle, "h8 a1 i8 a3 j8 a5 k8 a7 l8"), 0).Moments
	if len(moments) != 3 || moments[0].Move != 2 || moments[1].Move != 4 {
		t.Fatalf("got %+v", moments)
	}
	// Nothing is shown to last longer than 4. a3, but a block does outlast 6. a5.
	for _, m := range moments {
		if m.Lost != (m.Move == 2) || m.NoBetter != (m.Move == 4) {
			t.Errorf("got %+v", m)
		}
	}
}

func TestTheShortestWinIsShownHoweverTheWinnerWentOn(t *testing.T) {
	gametest.SkipIfShort(t)
	// 9. m2 leaves white the open three j5 k5 l5.
	for _, ending := range []string{"i5 h5 m5", "k3 n1 i5 l2 h5"} {
		moments := reviewOf(t, gametest.Play(t, game.Freestyle, "j6 i6 l4 k5 m3 j5 l3 l5 m2 "+ending), 0).Moments
		i := slices.IndexFunc(moments, func(m Moment) bool { return m.Move == 9 })
		if i < 0 || moments[i].WinIn != 2 || len(moments[i].Line) != 3 {
			t.Errorf("ending with %s: got %+v", ending, moments)
		}
	}
}

func TestChancesComeBackAfterAProofOnlyByTheWinnersSlip(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 a1 i8 a3 o1 a5")
	r := reviewer{game: g, moves: g.Moves(), engine: ai.NewEngine(0), lines: make([]ai.Line, g.Len()+1)}
	for moves, score := range []int{0, -300, 700, 0, 100, -700, 0} {
		r.lines[moves] = ai.Line{Moves: g.Legal()[:1], Score: score}
	}
	// The proof stops at the move that was played. White's reply cannot undo it, but black's next move can.
	r.note(2, ai.Line{Moves: g.Moves()[2:3], Score: 30_000, Forced: 21})
	if got := r.summary(t.Context()).Chances; got[3] != 1 || got[4] != 1 || got[5] != 1 || got[6] != 0.5 {
		t.Errorf("got %v", got)
	}
}

func TestNoMoveThatLosesByForceIsLeftOut(t *testing.T) {
	gametest.SkipIfShort(t)
	g := gametest.Play(t, game.Freestyle, neglect)
	review := reviewOf(t, g, 1000)
	for move := 7; move <= g.Len(); move++ {
		if !slices.ContainsFunc(review.Moments, func(m Moment) bool { return m.Move == move && m.LossIn == 2 }) {
			t.Errorf("move %d is left out", move)
		}
	}

	data, _ := json.Marshal(review)
	var version1 struct{ Moments []Moment }
	var again Review
	if json.Unmarshal(data, &version1) != nil || len(version1.Moments) != 3 || version1.Moments[0].Move != g.Len() {
		t.Errorf("version 1 has room for three moments, and reads %+v", version1)
	}
	for i := range review.Moments {
		review.Moments[i].weight = 0
	}
	if err := json.Unmarshal(data, &again); err != nil || !reflect.DeepEqual(again, review) {
		t.Errorf("read back as %+v, %v", again, err)
	}
}

func TestEverySearchOfAReviewWaitsForItsTurn(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1 k8 g8 l8")
	turns := 0
	_, _ = ReviewGame(t.Context(), g, ReviewOptions{Nodes: 100, Run: func(ctx context.Context, search func(context.Context)) {
		turns++
		cut, cancel := context.WithCancel(ctx)
		cancel()
		search(cut)
		search(ctx)
	}})
	if turns <= g.Len() {
		t.Fatalf("it took %d turns", turns)
	}
	for last := 0; last < turns; last += 1 + turns/8 {
		ctx, cancel := context.WithCancel(t.Context())
		taken := 0
		_, err := ReviewGame(ctx, g, ReviewOptions{Nodes: 100, Run: func(ctx context.Context, search func(context.Context)) {
			if taken++; taken > last {
				cancel()
				return
			}
			search(ctx)
		}})
		if cancel(); taken > last+1 || (err == nil) != (taken <= last) {
			t.Errorf("stopped after %d turns, it took %d and returned %v", last, taken, err)
		}
	}
}

func TestAnInterruptedSearchCostsAReviewNoneOfItsNodes(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 h9 i8")
	r := reviewer{game: g, engine: ai.NewEngine(0)}
	var interrupt context.CancelFunc
	r.Run = func(ctx context.Context, search func(context.Context)) {
		var cut context.Context
		cut, interrupt = context.WithCancel(ctx)
		search(cut)
		search(ctx)
	}
	var nodes []int
	r.judge(t.Context(), func(analyze analyzer) {
		nodes = append(nodes, int(analyze(g, analyst(1000), 1).Nodes))
		interrupt()
	})
	if nodes[0] == 0 || r.spent != nodes[1] {
		t.Errorf("searches of %v nodes were counted as %d", nodes, r.spent)
	}
}

// winsAtOnce lists the points on which a side would make five, by the rules alone.
func winsAtOnce(g game.Game, side game.Color, near game.Point) (points []game.Point) {
	for _, step := range []game.Point{{Col: 1}, {Row: 1}, {Col: 1, Row: 1}, {Col: 1, Row: -1}} {
		for start := -4; start <= 0; start++ {
			var own int
			var empty []game.Point
			for n := start; n < start+5; n++ {
				p := game.Point{Col: near.Col + n*step.Col, Row: near.Row + n*step.Row}
				if min(p.Col, p.Row) < 0 || max(p.Col, p.Row) >= g.Size() {
					break
				}
				if g.At(p) == side || p == near {
					own++
				} else if g.At(p) == game.None {
					empty = append(empty, p)
				}
			}
			if own == 4 && len(empty) == 1 && !slices.Contains(points, empty[0]) {
				points = append(points, empty[0])
			}
		}
	}
	return points
}

// checkDefence fails if the side to move ignores a four, or an open three without making a four, in freestyle.
func checkDefence(t *testing.T, g game.Game, move game.Point) {
	t.Helper()
	attacker := g.Turn().Opponent()
	threats := func(g game.Game) (fives, openFours int) {
		for _, p := range g.Moves() {
			if g.At(p) == attacker {
				fives += len(winsAtOnce(g, attacker, p))
			}
		}
		for _, p := range g.Legal() {
			if len(winsAtOnce(g, attacker, p)) > 1 {
				openFours++
			}
		}
		return fives, openFours
	}
	defended, err := g.Play(move)
	fives, openFours := threats(g)
	fivesLeft, openFoursLeft := threats(defended)
	counters := len(winsAtOnce(g, g.Turn(), move)) > 0
	if err != nil || fives > 0 && fivesLeft == fives || fives == 0 && openFours > 0 && openFoursLeft >= openFours && !counters {
		t.Errorf("after %v, %v is no defence (%v)", g.Moves(), move, err)
	}
}

// checkWin checks each defence in a line that the side to move wins, and reports whether it reaches the five.
func checkWin(t *testing.T, g game.Game, line []game.Point) (whole bool) {
	t.Helper()
	winner := g.Turn()
	for _, move := range line {
		if g.Turn() != winner {
			checkDefence(t, g, move)
		}
		g, _ = g.Play(move)
	}
	return g.Winner() == winner
}

func TestTheMoveThatMadeALongWinEasyIsNamedWithADefence(t *testing.T) {
	gametest.SkipIfShort(t)
	g := PuzzleAt(3).Game // a win in nine or more
	stray := g.Len() + 2
	for !g.Over() {
		move := g.Legal()[0]
		if g.Len()%2 == stray%2 {
			solution, _ := Solution(t.Context(), g)
			move = solution[0]
		}
		g, _ = g.Play(move)
	}
	moments := reviewOf(t, g, 0).Moments
	i := slices.IndexFunc(moments, func(m Moment) bool { return m.Move == stray && m.Verdict == AllowedWin && !m.Lost })
	if i < 0 || naturalDefence(g.Undo(g.Len()-stray+1), moments[i].Better) != moments[i].Better {
		t.Errorf("move %d of %v: got %+v", stray, g.Moves(), moments)
	}
}

func TestTheGameTurnsWhereTheLoserIsLostForGood(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 a1 i8 a3 j8 a5 k8 a7 l8")
	const open, behind, nearlyLost, lost = 0, 300, 500, 1000
	for name, c := range map[string]struct {
		// scores are black's, after each of the first eight moves.
		scores [8]int
		want   int
	}{
		"at once":                          {[8]int{open, lost, lost, lost, lost, lost, lost, lost}, 2},
		"by degrees":                       {[8]int{open, behind, behind, nearlyLost, nearlyLost, lost, lost, lost}, 6},
		"seen only after the reply":        {[8]int{open, open, open, nearlyLost, lost, lost, lost, lost}, 4},
		"after the winner let it slip":     {[8]int{open, lost, behind, lost, lost, lost, lost, lost}, 4},
		"although the estimate wavers":     {[8]int{open, lost, nearlyLost, lost, lost, lost, lost, lost}, 2},
		"although its own move looks good": {[8]int{open, lost, lost, behind, lost, lost, lost, lost}, 2},
	} {
		r := reviewer{game: g, moves: g.Moves(), lines: make([]ai.Line, g.Len()+1)}
		for i, score := range c.scores {
			if i%2 == 0 {
				score = -score
			}
			r.lines[i+1] = ai.Line{Moves: []game.Point{{Col: 14, Row: 14}}, Score: score}
		}
		if got := r.turningMove(game.White); got != c.want {
			t.Errorf("%s: got move %d, want %d", name, got, c.want)
		}
	}
}

func TestABlunderIsNamedEvenIfItWasWonBack(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 a1 i8 a3 o1 a5 o3 c1 o5 c3 m1 e1")
	// Moves 3 and 4 swing the game, and then black slides at 7, 9 and 11.
	named := namedBy(g, 400, 400, -400, 400, 400, 400, 100, 100, -100, -100, -400, -400)
	if !slices.Contains(named, 3) || !slices.Contains(named, 4) || len(named) <= fewMoments {
		t.Errorf("got %v", named)
	}
}

// namedBy returns the moves that a review would name if these were black's scores after each move.
func namedBy(g game.Game, scores ...int) (named []int) {
	r := reviewer{game: g, moves: g.Moves(), lines: make([]ai.Line, g.Len()+1)}
	for i, black := range scores {
		r.lines[i+1] = ai.Line{Moves: []game.Point{{Col: 14, Row: 14}}, Score: black * (2*(i%2) - 1)}
	}
	for _, m := range r.moments() {
		named = append(named, m.Move)
	}
	return slices.Sorted(slices.Values(named))
}

func TestTheMoveThatGaveAwayTheLastSlimChanceIsNamed(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 a1 i8 a3 o1 a5 o3 c1")
	if named := namedBy(g, 0, 700, 700, 750, 750, 1600, 1600, 3000); !slices.Equal(named, []int{2, 6}) {
		t.Errorf("got %v", named)
	}
}

func TestAMoveFromTheBookIsNoMistake(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8")
	inBook, _ := g.Play(book.Default().Moves(g)[0])
	if named := namedBy(inBook, 0, 400); len(named) > 0 {
		t.Errorf("got %v", named)
	}
	if named := namedBy(gametest.Play(t, game.Freestyle, "h8 a1"), 0, 400); !slices.Equal(named, []int{2}) {
		t.Errorf("out of the book, got %v", named)
	}
}

func TestAMoveThatAllowedAWinComesWithTheDefence(t *testing.T) {
	gametest.SkipIfShort(t)
	allowed := slices.DeleteFunc(reviewOf(t, gametest.Play(t, game.Freestyle, swings), 1000).Moments, func(m Moment) bool {
		return m.Verdict != AllowedWin || !m.Holds
	})
	if len(allowed) == 0 || slices.ContainsFunc(allowed, func(m Moment) bool { return len(m.Defence) == 0 || m.Defence[0] != m.Better }) {
		t.Errorf("got %+v", allowed)
	}
}

func TestAReviewsLinesDefendAsAPersonWould(t *testing.T) {
	gametest.SkipIfShort(t)
	g := gametest.Play(t, game.Freestyle, "h8 j7 g7 i9 f6 j8 a1 i7 a3 k7 o15 j9 o13 h7 o11 l7")
	review := reviewOf(t, g, 0)
	if slices.Max(review.Chances[5:]) > 0 {
		t.Errorf("5. f6 is proved to lose, but black's chances are %v", review.Chances)
	}
	for _, m := range review.Moments {
		before, after := g.Undo(g.Len()-m.Move+1), g.Undo(g.Len()-m.Move)
		allowed := m.Refutation
		if m.Verdict == AllowedWin {
			allowed = m.Line
		}
		if m.Verdict == MissedWin {
			checkWin(t, before, m.Line)
		}
		if !checkWin(t, after, allowed) && m.Lost {
			t.Errorf("%v does not end in a win", allowed)
		}
		for _, p := range slices.Concat(m.Line, m.Refutation) {
			if min(p.Col, p.Row) == 0 || max(p.Col, p.Row) == g.Size()-1 {
				t.Errorf("the line of move %d strays to %v", m.Move, p)
			}
		}
	}
}

func TestPuzzlesAndHintsDefendAsAPersonWould(t *testing.T) {
	gametest.SkipIfShort(t)
	for number := range 140 {
		p := PuzzleAt(number)
		if p.Game.Rule() != game.Freestyle || p.WinIn > 5 {
			continue
		}
		solution, _ := Solution(t.Context(), p.Game)
		if !checkWin(t, p.Game, solution) {
			t.Errorf("%v does not end in a win", solution)
		}
		for g := p.Game; len(solution) > 2; solution = solution[2:] {
			g, _ = g.Play(solution[0])
			defence, _ := Defend(t.Context(), g)
			checkDefence(t, g, defence.Line[0])
			hint, _ := Suggest(t.Context(), g)
			checkDefence(t, g, hint.Point)
			g, _ = g.Play(solution[1])
		}
	}
}

// Whatever the engine picks among moves that all lose, the threat is met.
func TestAStrayDefenceIsReplaced(t *testing.T) {
	for _, list := range []string{"h8 a1 i8 a3 j8 a5 k8", "g8 a1 i8 a3 h7 o1 h9 o3 h8", "h8 a1 i8 a3 j8"} {
		g := gametest.Play(t, game.Freestyle, list)
		checkDefence(t, g, naturalDefence(g, gametest.Point(t, "n1")))
	}
}
