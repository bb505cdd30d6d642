package train

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// crowdedGroup has a position for either side under every rule, and returns their boards too.
func crowdedGroup(t *testing.T) (c *Group, boards []*board.Board) {
	t.Helper()
	c = &Group{syllabus: newSyllabus(game.Rules())}
	for i := range 4 * len(game.Rules()) {
		rule := game.Rules()[i/4]
		b := board.From(eval.Default(rule), gametest.Crowded(t, rule, 15, 8+i, uint64(i)), 0)
		moves := b.AppendCandidates(nil)
		c.Add(b, Lesson{Value: 0.7, HasValue: true, Best: moves[i%len(moves)], Moves: moves})
		boards = append(boards, b)
	}
	return c, boards
}

// scrambled returns weights of which every one matters.
func scrambled(random *rand.Rand) *network.Weights {
	w := untrained(random)
	for i, weight := range w.All() {
		if weight == 0 {
			w.All()[i] = float32(0.1 * random.NormFloat64())
		}
	}
	return w
}

func TestTheEngineComputesWhatWasTrained(t *testing.T) {
	gametest.SkipIfShort(t)
	c, boards := crowdedGroup(t)
	weights := scrambled(rand.New(rand.NewPCG(1, 1)))
	for set := range weights.Heads {
		weights.Heads[set].DoubtBias = [2]float32{-1, -1.5} // or most doubts would be at their bound
	}
	stored, err := network.Decode(weights.Encode())
	if err != nil {
		t.Fatal(err)
	}
	m, state, largest := newModel(weights, c.syllabus.lines), new(network.State), 0
	for i, b := range boards {
		m.forward(&c.samples[i])
		state.Reset(network.Compile(eval.Default(b.Rule()), stored), b)
		if got, want := state.Evaluate(b), float64(m.odds)*eval.Scale; math.Abs(float64(got)-want) > 3 {
			t.Errorf("position %d: the value is %d, but was trained as %.1f", i, got, want)
		}
		down, up := state.Doubts(b)
		for way, got := range [2]int{network.Down: down, network.Up: up} {
			if want := eval.Scale * math.Exp(min(float64(m.doubts[way]), 0)); math.Abs(float64(got)/want-1) > 0.06 {
				t.Errorf("position %d: doubt %d is %d, but was trained as %.1f", i, way, got, want)
			}
		}
		largest = max(largest, state.Evaluate(b)-b.Evaluate(), b.Evaluate()-state.Evaluate(b))

		moves := b.AppendCandidates(nil)
		orders := make([]int32, len(moves))
		state.Rate(orders, b, moves)
		b.AddOrders(orders, moves)
		for j, got := range orders {
			if want := float64(m.moveOdds[j]) * eval.OrderScale; math.Abs(float64(got)+0.5-want) > 0.75 { // the engine rounds down
				t.Errorf("position %d: %v has the order %d, but was trained as %.1f", i, moves[j], got, want)
			}
		}
	}
	if largest < 30 {
		t.Errorf("corrections of at most %d are too small to tell anything", largest)
	}
}

// Nudging all of a field's weights along their slopes must change the loss as those foretell.
func TestTheSlopesAreThoseOfTheLoss(t *testing.T) {
	gametest.SkipIfShort(t)
	c, _ := crowdedGroup(t)
	weights := scrambled(rand.New(rand.NewPCG(2, 2)))
	m := newModel(weights, c.syllabus.lines)
	for i := range c.samples {
		m.learn(&c.samples[i])
	}
	m.splitLines()
	for _, name := range []string{"Features", "Crowd", "Hidden", "Best", "Second", "SecondBias", "Value", "Doubt", "DoubtBias", "Move", "MoveBias"} {
		direction := new(network.Weights)
		if name == "Features" {
			direction.Features = m.slopes.Features
		} else {
			for set := range direction.Heads {
				reflect.ValueOf(&direction.Heads[set]).Elem().FieldByName(name).Set(reflect.ValueOf(m.slopes.Heads[set]).FieldByName(name))
			}
		}
		slope := math.Sqrt(float64(dotGo(direction.All(), direction.All())))
		const step = 0.002
		lossAt := func(distance float64) float64 {
			moved := new(*weights)
			addScaledGo(moved.All(), direction.All(), float32(distance/slope))
			loss := newModel(moved, c.syllabus.lines).meanLoss(c.samples)
			if strings.HasPrefix(name, "Doubt") {
				return loss.Doubt * float64(c.Len())
			}
			return (valueWeight*loss.Value + loss.Move) * float64(c.Len())
		}
		if measured := (lossAt(step) - lossAt(-step)) / (2 * step); !(math.Abs(measured/slope-1) < 0.03) {
			t.Errorf("%s: the slope is %.4f, but the loss changes by %.4f", name, slope, measured)
		}
	}
}

func TestTheKernelsAgreeWithPlainGo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	// Small whole numbers leave nothing to round.
	vectors := func() (v [6]vector) {
		for i := range len(v) * network.Channels {
			v[i/network.Channels][i%network.Channels] = float32(random.IntN(9) - 4)
		}
		return v
	}
	lines, others := vectors(), vectors()
	points, scales := []point{{[4]uint16{0, 1, 2, 3}, 1}, {[4]uint16{5, 5, 5, 5}, 0}, {[4]uint16{4, 0, 4, 2}, 1}}, []float32{2, 0, -3}
	if got, want := dot(lines[0][:], lines[1][:]), dotGo(lines[0][:], lines[1][:]); got != want {
		t.Errorf("dot gives %v, want %v", got, want)
	}

	got, want := others, others
	addScaled(got[0][:16], lines[0][:16], 3)
	addScaledGo(want[0][:16], lines[0][:16], 3)
	keepWhere(&got[5], &lines[0], &lines[1])
	keepWhereGo(&want[5], &lines[0], &lines[1])
	gather(got[:2], got[2:5], lines[:], points, 1)
	if gatherGo(want[:2], want[2:5], lines[:], points, 1); got != want {
		t.Errorf("addScaled, keepWhere and gather give %v, want %v", got, want)
	}

	outputs := want
	scatter(got[:], points, outputs[2:5], lines[:], &lines[3], scales)
	if scatterGo(want[:], points, outputs[2:5], lines[:], &lines[3], scales); got != want {
		t.Errorf("scatter gives %v, want %v", got, want)
	}
}
