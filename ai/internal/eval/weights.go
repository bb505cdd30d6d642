// Package eval holds the weights that judge positions and order moves, and
// compiles them into the tables that the board reads.
package eval

import (
	"math"

	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// Scale is the score at which the side to move is e times as likely to win as to lose.
const Scale = 200

// Chance turns a score into the side to move's expected result, from 0 to 1.
func Chance(score float64) float64 { return 1 / (1 + math.Exp(-score/Scale)) }

// OrderScale is the lead in order at which a move is e times as likely to be the best.
const OrderScale = 8

// Whose tells the side to move from its opponent.
const (
	Own = iota
	Opponent
)

const (
	pairFeatures = pattern.Shapes * (pattern.Shapes + 1) / 2
	// PointFeatures counts a point's features: each shape, each pair of shapes, and the threat.
	PointFeatures = pattern.Shapes + pairFeatures + pattern.Threats
	// LeastCounted is the weakest threat that Set.Count and Set.Best take notice of.
	LeastCounted = pattern.MakesDoubleTwo
	// MostCounted is the number of points with one threat beyond which more add nothing.
	MostCounted = 3
	// Distances counts the classes of Distance.
	Distances = 8
)

// Set is the weights for one side to move. Position weights are in score, and
// move weights in order.
type Set struct {
	// Point values each empty point by what either side could make on it.
	Point [2][PointFeatures]float32 `json:"point"`
	// Count values having 1 to MostCounted points with a threat.
	Count [2][pattern.Threats][MostCounted + 1]float32 `json:"count"`
	// Best values the strongest threat of the side to move against its opponent's.
	Best [pattern.Threats][pattern.Threats]float32 `json:"best"`

	// Move rates a move by what it makes and by what it takes from the opponent.
	Move [2][PointFeatures]float32 `json:"move"`
	// Near rates a move by its Distance from either side's last stone.
	Near [2][Distances]float32 `json:"near"`
}

// Weights has a Set for the rules that treat the sides alike, and one for each side of renju.
type Weights [3]Set

// SetIndex returns which Set applies when a side is to move.
func SetIndex(rule game.Rule, side pattern.Side) int {
	if rule == game.Renju {
		return 1 + int(side)
	}
	return 0
}

// AppendFeatures lists a point's features. A point far from every stone has
// none, so that the same weights serve boards of every size.
func AppendFeatures(features []int, code pattern.Code, threat pattern.Threat) []int {
	for i := range 4 {
		a := code.Shape(i)
		if a >= pattern.Two {
			features = append(features, int(a))
		}
		for j := range i {
			if low, high := int(min(a, code.Shape(j))), int(max(a, code.Shape(j))); high >= int(pattern.Two) {
				features = append(features, pattern.Shapes+high*(high+1)/2+low)
			}
		}
	}
	if threat != pattern.Nothing {
		features = append(features, threatFeature(threat))
	}
	return features
}

func threatFeature(t pattern.Threat) int { return pattern.Shapes + pairFeatures + int(t) }

// Distance classes how two points lie: 1 to 4 steps along a line, 5 for a
// knight's move, 6 for other points within three steps, and 7 for the rest.
func Distance(across, up int) int {
	across, up = max(across, -across), max(up, -up)
	switch steps := max(across, up); {
	case (across == 0 || up == 0 || across == up) && steps <= 4:
		return steps
	case steps <= 3:
		return steps + 3
	default:
		return Distances - 1
	}
}

// Untrained returns the weights from which tuning starts: longer and more open shapes are worth
// more, and one's own more than the opponent's.
func Untrained() *Weights {
	worth := map[pattern.Shape]float32{
		pattern.Two: 1, pattern.OpenTwo: 3, pattern.WideTwo: 4, pattern.WidestTwo: 5, pattern.Three: 5,
		pattern.OpenThree: 10, pattern.StrongThree: 12, pattern.Four: 10, pattern.OpenFour: 24, pattern.Five: 40,
	}
	combined := map[pattern.Threat]float32{
		pattern.MakesDoubleTwo: 2, pattern.MakesThreePlus: 3, pattern.MakesOpenThreePlus: 6,
		pattern.MakesDoubleThree: 14, pattern.MakesFourPlus: 8, pattern.MakesFourThree: 20, pattern.MakesOpenFour: 20,
	}
	var set Set
	assign := func(feature int, value float32) {
		set.Point[Own][feature], set.Point[Opponent][feature] = 2*value, -1.5*value
		set.Move[Own][feature], set.Move[Opponent][feature] = value, 0.8*value
	}
	for shape, value := range worth {
		assign(int(shape), value)
	}
	for threat, value := range combined {
		assign(threatFeature(threat), value)
	}
	return &Weights{set, set, set}
}
