package tool

import (
	"context"
	"fmt"
	"io"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/record"
)

// Analysis is what Analyze found.
type Analysis struct {
	Turn         game.Color   `json:"turn"`
	Depth        int          `json:"depth"`
	Nodes        int64        `json:"nodes"`
	Milliseconds int64        `json:"time_ms"`
	Lines        []lineReport `json:"lines"`
}

// lineReport has no score or chance if the search ended before it had any.
type lineReport struct {
	Move   game.Point   `json:"move"`
	Score  *int         `json:"score"`
	Chance *float64     `json:"chance"`
	Forced int          `json:"forced"`
	Moves  []game.Point `json:"moves"`
}

// Analyze searches a position for its best moves.
func Analyze(ctx context.Context, g game.Game, level ai.Level, lines int) (Analysis, error) {
	engine := ai.NewEngine(0)
	engine.Prepare(g, level)
	started := time.Now()
	found, err := engine.Analyze(ctx, g, level, min(lines, len(g.Legal())))
	report := Analysis{Turn: g.Turn(), Depth: found.Depth, Nodes: found.Nodes, Milliseconds: time.Since(started).Milliseconds()}
	for _, line := range found.Lines {
		shown := lineReport{Move: line.Moves[0], Forced: line.Forced, Moves: line.Moves}
		if found.Depth > 0 || line.Forced != 0 {
			shown.Score, shown.Chance = new(line.Score), new(line.Chance())
		}
		report.Lines = append(report.Lines, shown)
	}
	return report, err
}

// Print writes the analysis for a person to read.
func (r Analysis) Print(out io.Writer) {
	fmt.Fprintf(out, "For %v, to move: depth %d, %d nodes, %d ms\n", r.Turn, r.Depth, r.Nodes, r.Milliseconds)
	for i, line := range r.Lines {
		fmt.Fprintf(out, "%2d. %-3v  %-17s  %s\n", i+1, line.Move, line.outlook(), record.FormatList(line.Moves))
	}
}

func (l lineReport) outlook() string {
	switch {
	case l.Forced == 1:
		return "wins in 1 ply"
	case l.Forced > 0:
		return fmt.Sprintf("wins in %d plies", l.Forced)
	case l.Forced < 0:
		return fmt.Sprintf("loses in %d plies", -l.Forced)
	case l.Score == nil:
		return "no score yet"
	default:
		return fmt.Sprintf("%+d (%.0f%%)", *l.Score, min(max(*l.Chance*100, 1), 99)) // only a proof is certain
	}
}
