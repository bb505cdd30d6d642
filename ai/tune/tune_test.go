package tune

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/book"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/train"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func TestSamplesAddUpAsTheEngineDoes(t *testing.T) {
	random, weights := rand.New(rand.NewPCG(1, 1)), new(eval.Weights)
	for set := range weights {
		for _, weight := range weights[set].All() {
			*weight = float32(random.IntN(7) - 3) // whole numbers, so that rounding hides nothing
		}
	}
	for _, rule := range game.Rules() {
		tables := eval.Compile(rule, weights)
		for seed := range uint64(10) {
			b := board.From(tables, gametest.Crowded(t, rule, 15, 5+int(seed), seed), 0)
			s := observe(b, train.Lesson{Moves: (&replay{Board: b}).movesToRank()})
			if got := int(s.score(&weights[s.set])); got != b.Evaluate() {
				t.Errorf("%v, seed %d: the score is %d, but the engine's is %d", rule, seed, got, b.Evaluate())
			}
			for i, move := range (&replay{Board: b}).movesToRank() {
				var order float32
				if s.moves[i].eachTerm(&weights[s.set], func(weight *float32) { order += *weight }); int(order) != b.Order(move) {
					t.Errorf("%v, seed %d: %v has the order %v, but the engine's is %d", rule, seed, move, order, b.Order(move))
				}
			}
		}
	}
}

func TestFittingPredictsGamesThatItHasNotSeen(t *testing.T) {
	gametest.SkipIfShort(t)
	samples, err := playWith(t.Context(), eval.Untrained(), 40, 300, 1)
	if err != nil {
		t.Fatal(err)
	}
	seen, unseen := samples[:len(samples)*3/4], samples[len(samples)*3/4:]
	blank := new(eval.Weights)
	before, after := meanLoss(blank, unseen), meanLoss(fit(blank, seen, rand.New(rand.NewPCG(1, 1))), unseen)
	if math.Abs(before.value-math.Ln2) > 1e-6 || after.value >= before.value || after.move >= 0.9*before.move {
		t.Errorf("the loss went from %+v to %+v", before, after)
	}
}

func TestTheSameOptionsGiveTheSameWeights(t *testing.T) {
	run := func(seed uint64) []byte {
		data, err := Weights(t.Context(), Options{Generations: 1, Games: 4, Nodes: 200, Seed: seed, Progress: io.Discard})
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	if first := run(1); !bytes.Equal(first, run(1)) || bytes.Equal(first, run(2)) {
		t.Error("the weights should depend on the seed, and on nothing else")
	}
}

func TestBookCoversTheFirstMovesOfEveryTunedRule(t *testing.T) {
	data, err := Book(t.Context(), BookOptions{Stones: 1, Nodes: 5000, Progress: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	made, err := book.Parse(string(data))
	for _, rule := range tunedRules {
		if moves := made.Moves(gametest.Play(t, rule, "h8")); err != nil || len(moves) < 4 {
			t.Errorf("%v: got %v, %v", rule, moves, err)
		}
	}
}

func TestAnInterruptedRunDoesNotFinishItsGames(t *testing.T) {
	const nodes = 1 << 29 // minutes for each search
	for name, run := range map[string]func(context.Context) ([]byte, error){
		"games": func(ctx context.Context) ([]byte, error) { return Games(ctx, GamesOptions{Games: 1, Nodes: nodes}) },
		"margins": func(ctx context.Context) ([]byte, error) {
			return Margins(ctx, MarginsOptions{Rounds: 1, Nodes: nodes})
		},
		"openings": func(ctx context.Context) ([]byte, error) {
			return Openings(ctx, OpeningsOptions{Count: 1, Nodes: nodes})
		},
		"weights": func(ctx context.Context) ([]byte, error) {
			return Weights(ctx, Options{Generations: 1, Games: 1, Nodes: nodes})
		},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		if _, err := run(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", name, err)
		}
		cancel()
	}
}
