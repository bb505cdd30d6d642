package coach_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/coach"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// lostGame plays two levels against each other, from three stones at random. The loser
// resigns every third game, up to four moves before the five.
func lostGame(tb testing.TB, seed uint64) (g game.Game, loser game.Color) {
	random := rand.New(rand.NewPCG(seed, 12))
	var levels [2]ai.Level
	for i := range levels {
		levels[i] = ai.Levels()[[]string{"easy", "medium", "hard", "master"}[random.IntN(4)]]
		levels[i].Nodes, levels[i].Time, levels[i].MemoryMB = 2000, time.Hour, 1
	}
	g, _ = game.New(game.Rules()[random.IntN(len(game.Rules()))], game.DefaultSize)
	for !g.Over() {
		p := game.Point{Col: 5 + random.IntN(5), Row: 5 + random.IntN(5)}
		if g.Len() >= 3 {
			p, _ = ai.Choose(tb.Context(), g, levels[g.Len()%2], random.Uint64())
		}
		g, _ = g.Play(p) // a taken point leaves it as it was
	}
	loser = g.Winner().Opponent()
	if seed%3 == 0 {
		g = g.Undo(1 + random.IntN(4))
	}
	return g, loser
}

// judge finds the move that lost a game with the engine alone.
type judge struct {
	testing.TB
	engine *ai.Engine
}

// judgeNodes is ten times a review's longest search, and a hundred times its usual one.
const judgeNodes = 100 * coach.DefaultReviewNodes

func (j judge) search(g game.Game, lines int) []ai.Line { return j.searchWith(g, lines, judgeNodes) }

func (j judge) searchWith(g game.Game, lines, nodes int) []ai.Line {
	level := ai.Levels()["master"]
	level.Nodes, level.Time, level.Network, level.Solver = nodes, time.Hour, false, true
	analysis, err := j.engine.Analyze(j.Context(), g, level, lines)
	if err != nil {
		j.Fatal(err)
	}
	return analysis.Lines
}

// losingMove walks back from the end to the loser's last move from a position that was not lost. It
// returns 0 unless that move is proved to lose, and another is proved to win or withstands the search.
func (j judge) losingMove(g game.Game, loser game.Color) int {
	if g.Turn() == loser {
		if !g.Over() && j.search(g, 1)[0].Forced >= 0 {
			return 0
		}
		g = g.Undo(1)
	} else if j.search(g, 1)[0].Forced <= 0 {
		return 0
	}
	for ; g.Len() > 2; g = g.Undo(2) {
		before := g.Undo(1)
		if guess := j.searchWith(before, 1, judgeNodes/10)[0]; j.withstands(before, guess) {
			return g.Len() // which saves a long search for a move to try
		}
		best := j.search(before, 1)[0]
		if best.Forced < 0 {
			continue
		}
		if best.Forced > 0 || j.withstands(before, best) {
			return g.Len()
		}
		// The solver proves only wins, so it may see from a move earlier that all was lost.
		attack, _ := before.Last()
		if won := j.search(before.Undo(1), 1)[0]; won.Forced > 0 && won.Moves[0] == attack {
			continue
		}
		lines := j.search(before, 4)
		if slices.ContainsFunc(lines, func(l ai.Line) bool { return j.withstands(before, l) }) {
			return g.Len()
		}
		if len(lines) == 4 && lines[3].Forced >= 0 {
			return 0
		}
	}
	return 0
}

func (j judge) withstands(g game.Game, line ai.Line) bool {
	g, _ = g.Play(line.Moves[0])
	return line.Forced >= 0 && (g.Over() || j.search(g, 1)[0].Forced <= 0)
}

// BenchmarkLosingMove takes 200 lost games. Of those in which the judge proves which move
// lost, it reports in how many the review names that move, and in how many it names it first.
func BenchmarkLosingMove(b *testing.B) {
	var games, proved, named, first float64
	for b.Loop() {
		for seed := uint64(0); games < 200; seed++ {
			g, loser := lostGame(b, seed)
			if loser == game.None {
				continue
			}
			games++
			move := judge{b, ai.NewEngine(seed)}.losingMove(g, loser)
			if move == 0 {
				continue
			}
			proved++
			review, err := coach.ReviewGame(b.Context(), g, coach.ReviewOptions{})
			if err != nil {
				b.Fatal(err)
			}
			switch place := slices.IndexFunc(review.Moments, func(m coach.Moment) bool { return m.Move == move }); {
			case place == 0:
				first++
				named++
			case place > 0:
				named++
			default:
				b.Logf("seed %d: move %d is not named", seed, move)
			}
		}
	}
	b.ReportMetric(proved, "proved")
	b.ReportMetric(100*named/proved, "%named")
	b.ReportMetric(100*first/proved, "%first")
}

// In these games the win that follows a person's defence is longer than the one that was proved.
func TestAWinIsNeverSaidToBeShorterThanItsLine(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, seed := range []uint64{9298, 9400, 9422, 9474} {
		g, _ := lostGame(t, seed)
		review, err := coach.ReviewGame(t.Context(), g, coach.ReviewOptions{Nodes: 300})
		if err != nil || len(review.Moments) == 0 {
			t.Fatalf("got %+v, %v", review, err)
		}
		for _, m := range review.Moments {
			if m.WinIn > 0 && len(m.Line) >= 2*m.WinIn || m.LossIn > 0 && len(m.Refutation) >= 2*m.LossIn {
				t.Errorf("game %d: got %+v", seed, m)
			}
		}
	}
}
