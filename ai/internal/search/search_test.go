package search

import (
	"testing"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func setUp(g game.Game) (*board.Board, []board.Pos) {
	b := board.From(eval.Default(g.Rule()), g, 0)
	moves, _ := b.Choices()
	b.Rank(moves)
	return b, moves
}

func selective(nodes int64) Options {
	return Options{Limit: budget.Limit{Nodes: nodes}, Depth: 64, Fours: 24, Selective: true, Lines: 1}
}

func neural(rule game.Rule, nodes int64) Options {
	options := selective(nodes)
	options.Network = network.Default(rule)
	return options
}

func TestSearchingAllocatesNothing(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, rule := range game.Rules() {
		b, moves := setUp(gametest.Play(t, rule, "h8 h9 j10 i9 g9 i7 j9"))
		w := newWorker(NewTable(1 << 20))
		allocations := testing.AllocsPerRun(2, func() {
			for _, options := range [...]Options{selective(20_000), neural(rule, 20_000)} {
				w.reset(b, moves, options)
				w.deepen(1)
			}
		})
		if allocations > 0 || w.depth < 4 {
			t.Errorf("%v: %v allocations to depth %d", rule, allocations, w.depth)
		}
	}
}

// minimax is the search with no window, table or order.
func minimax(b *board.Board, depth, ply int) int {
	if plies := b.WinsIn(); plies > 0 {
		return Win - ply - plies
	}
	moves, lost := b.AppendBlocks(nil)
	threatened := 0
	switch {
	case lost:
		return -Win + ply + 2
	case len(moves) > 0:
		depth++
	case depth == 0:
		return b.Evaluate()
	default:
		if moves, threatened = b.AppendDefences(nil); threatened == 0 {
			moves = b.AppendCandidates(nil)
		}
	}
	best := -Win + ply + threatened
	for _, move := range b.KeepLegal(moves) {
		b.Play(move)
		best = max(best, -minimax(b, depth-1, ply+1))
		b.Undo()
	}
	return best
}

func TestTheFullSearchScoresAsMinimaxDoes(t *testing.T) {
	gametest.SkipIfShort(t)
	compared := 0
	for seed := range uint64(40) {
		g := gametest.Crowded(t, game.Rules()[int(seed)%len(game.Rules())], 9, 6+int(seed%8), seed)
		b, moves := setUp(g)
		if _, forced := b.Choices(); forced || len(moves) <= board.MaxBlocks || b.WinsIn() > 0 {
			continue
		}
		got := New(1<<16).Search(b, moves, Options{Depth: 3, Lines: 1}).Lines[0]
		want := -infinity
		for _, move := range moves {
			b.Play(move)
			want = max(want, -minimax(b, 2, 1))
			b.Undo()
		}
		if compared++; got.Score != want {
			t.Errorf("%v after %v: got %d, want %d", g.Rule(), g.Moves(), got.Score, want)
		}
	}
	if compared < 15 {
		t.Errorf("only %d positions were compared", compared)
	}
}

// The selective search skips most moves, so its wins are checked against the ones that it skipped.
func TestAClaimedWinHoldsAgainstEveryReply(t *testing.T) {
	gametest.SkipIfShort(t)
	claims := 0
	for seed := uint64(0); claims < 32; seed++ {
		g := gametest.Crowded(t, game.Rules()[int(seed)%len(game.Rules())], 11, 12+int(seed%12), seed)
		b, moves := setUp(g)
		s := New(1 << 20)
		options := selective(3000)
		if claims%2 == 0 {
			options = neural(g.Rule(), 3000)
		}
		claim := s.Search(b, moves, options).Lines[0]
		if PliesToEnd(claim.Score) < 7 {
			continue
		}
		claims++
		attacked, _ := g.Play(claim.Moves[0].Point())
		for _, reply := range attacked.Legal() {
			defended, _ := attacked.Play(reply)
			b, moves := setUp(defended)
			if b.WinsIn() == 0 && (defended.Over() || PliesToEnd(s.Search(b, moves, selective(100_000)).Lines[0].Score) <= 0) {
				t.Errorf("%v after %v: %v does not win against %v", g.Rule(), g.Moves(), claim.Moves[0], reply)
			}
		}
	}
}

func TestUnrestRisesWhenTheMoveOrItsScoreChanges(t *testing.T) {
	shareAfter := func(moves []board.Pos, scores []int) (share float64) {
		u := unrest{move: moves[0]}
		for i, move := range moves {
			best := rootMove{score: scores[i]}
			best.moves[0] = move
			share = u.share(&best)
		}
		return share
	}
	level := []int{50, 50, 50, 50}
	settled, early, late := shareAfter([]board.Pos{1, 1, 1, 1}, level), shareAfter([]board.Pos{1, 2, 2, 2}, level), shareAfter([]board.Pos{1, 1, 1, 2}, level)
	if falling := shareAfter([]board.Pos{1, 1, 1, 1}, []int{50, 50, 50, -100}); settled >= early || early >= late || settled >= falling {
		t.Errorf("settled %v, changed early %v, changed late %v, falling %v", settled, early, late, falling)
	}
}

func TestAThriftySearchStopsBetweenTwoDepths(t *testing.T) {
	const limit = 6000
	b, moves := setUp(gametest.Play(t, game.Freestyle, "h8 h9 j10 i9 g9"))
	options := neural(game.Freestyle, limit)
	options.Thrifty = true
	thrifty := New(1<<16).Search(b, moves, options)
	options.Thrifty, options.Depth = false, thrifty.Depth
	if whole := New(1<<16).Search(b, moves, options); thrifty.Nodes >= limit || thrifty.Nodes != whole.Nodes {
		t.Errorf("it took %d nodes, and depth %d takes %d", thrifty.Nodes, thrifty.Depth, whole.Nodes)
	}
}

// A search that ends just after its best move has been refuted leads with a move that has no score of its own.
func TestASearchCutShortNeverCallsALostPositionEven(t *testing.T) {
	gametest.SkipIfShort(t)
	searcher, unscored := New(1<<18), 0
	for seed := uint64(0); unscored < 3 && seed < 400; seed++ {
		b, moves := setUp(gametest.Crowded(t, game.Freestyle, game.DefaultSize, 9, seed))
		last := 0
		for nodes := int64(100); nodes < 2000 && PliesToEnd(last) == 0; nodes += nodes / 8 {
			searcher.Clear()
			score := searcher.Search(b, moves, neural(game.Freestyle, nodes)).Lines[0].Score
			if last < -300 && searcher.workers[0].roots[0].score == 0 {
				if unscored++; score > -100 {
					t.Errorf("seed %d, %d nodes: the score went from %d to %d", seed, nodes, last, score)
				}
			}
			last = score
		}
	}
	if unscored == 0 {
		t.Error("no search ended so")
	}
}
