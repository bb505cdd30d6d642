package coach

import (
	"context"

	"gomokubot/ai"
	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
)

// Reason is why a move is good.
type Reason string

// The reasons, the most pressing first.
const (
	MakesFive       Reason = "makes-five"
	BlocksFour      Reason = "blocks-four"
	MakesOpenFour   Reason = "makes-open-four"
	MakesFourThree  Reason = "makes-four-three"
	MakesTwoThrees  Reason = "makes-two-threes"
	StartsForcedWin Reason = "starts-forced-win"
	BlocksThree     Reason = "blocks-three"
	MakesFour       Reason = "makes-four"
	MakesThree      Reason = "makes-three"
	StopsFork       Reason = "stops-fork"
	Hinders         Reason = "hinders"
	Builds          Reason = "builds"
)

// Hint is a good move and the reason for it.
type Hint struct {
	Point  game.Point
	Reason Reason
	// WinIn is how many moves the win takes at most, if one is proved.
	WinIn int
	// Lost is set if every move is proved to lose, and this one only holds out.
	Lost bool
}

const hintNodes = 300_000

// Suggest returns a hint for the side to move, or game.ErrOver.
func Suggest(ctx context.Context, g game.Game) (Hint, error) {
	if len(g.Stones()) == 0 {
		return Hint{Point: g.Center(), Reason: Builds}, nil
	}
	analysis, err := ai.Analyze(ctx, g, analyst(hintNodes), 1)
	if err != nil {
		return Hint{}, err
	}
	best := analysis.Lines[0]
	if best.Forced < 0 {
		best.Moves = []game.Point{naturalDefence(g, best.Moves[0])}
	}
	return Hint{best.Moves[0], explain(g, best), movesOf(max(best.Forced, 0)), best.Forced < 0}, nil
}

func explain(g game.Game, best ai.Line) Reason {
	b, move := board.From(eval.Default(g.Rule()), g, 0), board.At(best.Moves[0])
	opponent := b.Turn().Other()
	makes, takes := b.Threat(b.Turn(), move), b.Threat(opponent, move)
	// A move can stop a threat without standing on its point, so count them before and after.
	fours, forks, threes := b.Count(opponent, pattern.MakesFive), b.Count(opponent, pattern.MakesOpenFour), straightFours(b, opponent)
	b.Play(move)
	switch wins := best.Forced > 0; {
	case makes == pattern.MakesFive:
		return MakesFive
	case b.Count(opponent, pattern.MakesFive) < fours:
		return BlocksFour
	case makes == pattern.MakesOpenFour:
		return MakesOpenFour
	case makes == pattern.MakesFourThree && wins:
		return MakesFourThree
	case makes == pattern.MakesDoubleThree && wins && g.Rule() != game.Renju && g.Rule() != game.Omok:
		return MakesTwoThrees
	case wins:
		return StartsForcedWin
	case straightFours(b, opponent) < threes:
		return BlocksThree
	case b.Count(opponent, pattern.MakesOpenFour) < forks:
		return StopsFork
	case makes >= pattern.MakesFour:
		return MakesFour
	case makes >= pattern.MakesOpenThree:
		return MakesThree
	case takes == pattern.MakesFourThree || takes == pattern.MakesDoubleThree:
		return StopsFork
	case takes > makes:
		return Hinders
	default:
		return Builds
	}
}

// straightFours counts a side's ways to turn an open three into an open four.
func straightFours(b *board.Board, side pattern.Side) (ways int) {
	for _, p := range b.AppendThreats(nil, side, pattern.MakesOpenFour) {
		for direction := range 4 {
			if b.Code(side, p).Shape(direction) == pattern.OpenFour {
				ways++
			}
		}
	}
	return ways
}
