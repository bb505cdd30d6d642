package conditional

import (
	"flag"
	"math/rand/v2"
	"testing"

	"gomokubot/game"
)

var positions = flag.Int("positions", 400, "how many random positions the brute-force judge sees under each rule")

const judgedSize = 9

// grid is the judge's own board. Of the game it takes only the stones, and which points are forbidden.
type grid [judgedSize][judgedSize]game.Color

func (b *grid) at(col, row int) game.Color {
	if col < 0 || row < 0 || col >= judgedSize || row >= judgedSize {
		return game.None
	}
	return b[col][row]
}

func (b *grid) winsAt(rule game.Rule, c game.Color, col, row int) bool {
	for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
		length, blocked := 1, 0
		for _, way := range []int{1, -1} {
			step := way
			for ; b.at(col+step*d[0], row+step*d[1]) == c; step += way {
				length++
			}
			if b.at(col+step*d[0], row+step*d[1]) == c.Opponent() {
				blocked++
			}
		}
		sixWins := rule == game.Freestyle || rule == game.Caro6 || rule == game.Renju && c == game.White
		if length > 5 && sixWins || length == 5 && (blocked < 2 || rule != game.Caro && rule != game.Caro6) {
			return true
		}
	}
	return false
}

// canWin needs no fouls, since under every rule a winning move is allowed.
func (b *grid) canWin(rule game.Rule, c game.Color) bool {
	for i := range judgedSize * judgedSize {
		if col, row := i/judgedSize, i%judgedSize; b[col][row] == game.None && b.winsAt(rule, c, col, row) {
			return true
		}
	}
	return false
}

// judge tries every move, and every answer to it.
func judge(g game.Game) (verdict string, block game.Point) {
	var b grid
	for i, p := range g.Moves() {
		b[p.Col][p.Row] = []game.Color{game.Black, game.White}[i%2]
	}
	rule, own := g.Rule(), g.Turn()
	if !b.canWin(rule, own.Opponent()) {
		return "no four", block
	}
	if b.canWin(rule, own) {
		return "could win", block
	}
	var answers []game.Point
	verdict = "no answer"
	for i := range judgedSize * judgedSize {
		p := game.Point{Col: i / judgedSize, Row: i % judgedSize}
		if b[p.Col][p.Row] != game.None {
			continue
		}
		b[p.Col][p.Row] = own
		if !b.canWin(rule, own.Opponent()) {
			if _, err := g.Play(p); err == nil {
				answers = append(answers, p)
			} else {
				verdict = "forbidden"
			}
		}
		b[p.Col][p.Row] = game.None
	}
	switch len(answers) {
	case 0:
		return verdict, block
	case 1:
		return "block", answers[0]
	default:
		return "several", block
	}
}

func TestAutoBlockAgreesWithABruteForceJudge(t *testing.T) {
	all := map[string]int{}
	for _, rule := range game.Rules() {
		random, seen := rand.New(rand.NewPCG(16, uint64(rule))), map[string]int{}
		for judged := 0; judged < *positions; {
			g, _ := game.New(rule, judgedSize)
			for ; !g.Over() && judged < *positions; g, _ = g.Play(g.Legal()[random.IntN(len(g.Legal()))]) {
				if g.Len() < 24 { // fours are rare before that
					continue
				}
				verdict, want := judge(g)
				if got, ok := onlyBlock(g); ok != (verdict == "block") || ok && got != want {
					t.Fatalf("%v %v: got %v, %t; the judge says %s, %v", rule, g.Moves(), got, ok, verdict, want)
				}
				judged++
				seen[verdict]++
				all[verdict]++
			}
		}
		if t.Log(rule, seen); seen["block"] == 0 {
			t.Errorf("%v: no position had a block", rule)
		}
	}
	for _, verdict := range []string{"no four", "could win", "no answer", "several"} {
		if all[verdict] == 0 {
			t.Errorf("no position was judged %q", verdict)
		}
	}
}
