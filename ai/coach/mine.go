package coach

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/budget"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/ai/internal/solver"
	"gomokubot/game"
)

const (
	miningNodes = 150_000
	solverNodes = 10_000
	// mostStones keeps a puzzle readable on a phone.
	mostStones = 60
)

// Mine finds so many puzzles of each difficulty in the engine's own games, at most
// one to a game, and returns them in the form that is shipped.
func Mine(ctx context.Context, each int, seed uint64) ([]byte, error) {
	found, seen := map[Difficulty][]Puzzle{}, map[uint64]bool{}
	for games := uint64(0); ctx.Err() == nil; games++ {
		wanted := slices.MinFunc(Difficulties(), func(a, b Difficulty) int { return len(found[a]) - len(found[b]) })
		if len(found[wanted]) == each {
			var text strings.Builder
			for i := range each {
				for _, difficulty := range Difficulties() {
					fmt.Fprintln(&text, found[difficulty][i])
				}
			}
			return []byte(text.String()), nil
		}
		random := rand.New(rand.NewPCG(seed, games))
		if p, ok := pickPuzzle(ctx, selfPlay(ctx, random), wanted, random); ok && !seen[Key(p.Game)] {
			seen[Key(p.Game)] = true
			found[wanted] = append(found[wanted], p)
		}
	}
	return nil, ctx.Err()
}

// selfPlay plays a quick game, whose small mistakes leave wins to be found.
func selfPlay(ctx context.Context, random *rand.Rand) game.Game {
	rule := []game.Rule{game.Freestyle, game.Freestyle, game.Standard, game.Renju}[random.IntN(4)]
	g, _ := game.New(rule, game.DefaultSize)
	level := ai.Levels()["medium"]
	level.Time, level.Book = time.Hour, false
	engine := ai.NewEngine(random.Uint64())
	for !g.Over() && g.Len() < mostStones {
		p := game.Point{Col: 4 + random.IntN(7), Row: 4 + random.IntN(7)}
		if g.Len() >= 4 {
			p, _ = engine.Choose(ctx, g, level) // the game is not over, so this cannot fail
		}
		g, _ = g.Play(p) // a taken point leaves it as it was
	}
	return g
}

// pickPuzzle returns a position of the game with a win of the wanted length.
func pickPuzzle(ctx context.Context, g game.Game, wanted Difficulty, random *rand.Rand) (Puzzle, bool) {
	for _, back := range random.Perm(min(g.Len()-7, 24)) {
		p := Puzzle{Game: g.Undo(back + 1)}
		if p.WinIn = movesOf(prove(p.Game)); p.WinIn < 2 || p.Difficulty() != wanted {
			continue
		}
		// The solver's win need not be the shortest, and the defence must be able to confirm it.
		analysis, _ := ai.Analyze(ctx, p.Game, puzzler(miningNodes), 1)
		best := analysis.Lines[0]
		if p.WinIn = movesOf(best.Forced); p.WinIn < 2 || p.Difficulty() != wanted {
			continue
		}
		attacked, _ := p.Game.Play(best.Moves[0])
		if reply, _ := ai.Analyze(ctx, attacked, puzzler(miningNodes), 1); reply.Lines[0].Forced < 0 {
			return p, true
		}
	}
	return Puzzle{}, false
}

// prove returns the plies of the solver's win, or 0 if it finds none or the first move is forced.
func prove(g game.Game) int {
	b := board.From(eval.Default(g.Rule()), g, 0)
	if b.Count(b.Turn().Other(), pattern.MakesFive) > 0 {
		return 0
	}
	proof, _ := solver.NewThreats(1<<18).Solve(b, budget.Limit{Nodes: solverNodes})
	return proof.Plies
}
