package arena

import (
	"context"
	"slices"
	"testing"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/internal/refdata"
)

// beginner is Greedy with one weakness. Like Greedy, it shares no code with the engine.
type beginner struct {
	greedySeat
	// worth rates a point for the side to move.
	worth func(g game.Game, p game.Point) int
	// careless makes one move in five a random one within two lines of the last.
	careless bool
}

var beginners = []struct {
	name string
	beginner
}{
	{"careless", beginner{worth: greedyWorth, careless: true}},
	{"sees-no-diagonals", beginner{worth: func(g game.Game, p game.Point) int {
		return 10*shapesAt(g, p, g.Turn(), straight) + 9*shapesAt(g, p, g.Turn().Opponent(), straight)
	}}},
	{"blocks-no-diagonals", beginner{worth: func(g game.Game, p game.Point) int {
		return 10*shapesAt(g, p, g.Turn(), directions) + 9*shapesAt(g, p, g.Turn().Opponent(), straight)
	}}},
	{"blocks-only-fours", beginner{worth: func(g game.Game, p game.Point) int {
		worth := 10 * shapesAt(g, p, g.Turn(), directions)
		if shapesAt(g, p, g.Turn().Opponent(), directions) == fiveScore {
			worth += 9 * fiveScore
		}
		return worth
	}}},
}

var straight = directions[:2]

func (b beginner) player(name string) Player {
	return Player{Name: name, Time: ample, newSeat: func() seat { return new(b) }}
}

func (b *beginner) move(_ context.Context, g game.Game) (game.Point, error) {
	if b.careless && b.random.IntN(5) == 0 {
		last := g.Moves()[g.Len()-1]
		nearby := slices.DeleteFunc(g.Legal(), func(p game.Point) bool {
			return max(p.Col-last.Col, last.Col-p.Col, p.Row-last.Row, last.Row-p.Row) > 2
		})
		if len(nearby) > 0 {
			return nearby[b.random.IntN(len(nearby))], nil
		}
	}
	return b.best(g, b.worth), nil
}

// BenchmarkBeginners plays each beginner against the four lowest levels. Its score
// must fall with every level, and be between 30 and 70% at one of them.
func BenchmarkBeginners(b *testing.B) {
	empty, _ := game.New(game.Freestyle, game.DefaultSize)
	openings, err := ParseOpenings(string(refdata.Read(b, "openings.txt")), empty)
	if err != nil {
		b.Fatal(err)
	}
	levels := ai.Levels()
	for _, each := range beginners {
		b.Run(each.name, func(b *testing.B) {
			var scores []float64
			for i, name := range ai.Ladder(levels)[:4] {
				level := levels[name]
				level.Time = ample // these levels stop at their depth, and a busy machine must not stop them sooner
				match := Match{Players: [2]Player{each.player(each.name), Level(name, level)}, Openings: openings, Pairs: 500, Seed: 2027}
				result, _ := match.Play(b.Context(), func(Record, Result) error { return nil })
				scores = append(scores, 100*result.score())
				b.ReportMetric(scores[i], "%/"+name)
				if i > 0 && scores[i] >= scores[i-1] {
					b.Errorf("the score does not fall at %s: %.1f", name, scores)
				}
			}
			if !slices.ContainsFunc(scores, func(score float64) bool { return 30 <= score && score <= 70 }) {
				b.Errorf("no level is an even match: %.1f", scores)
			}
		})
	}
}
