package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/record"
)

type analyzeFlags struct {
	board      boardFlags
	difficulty difficultyFlags
	moves      string
	lines      int
	json       bool
}

func analyzeCommand() *cobra.Command {
	var flags analyzeFlags
	cmd := &cobra.Command{
		Use:     "analyze --moves LIST",
		Short:   "Print the best moves of a position, with their scores and lines",
		Example: `  gomoku-bot analyze --moves "h8 i9 g7" --time 5s --lines 5`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("give the position with --moves, such as --moves %q", strings.Join(args, " "))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return analyze(cmd, flags) },
	}
	flags.board.addTo(cmd)
	flags.difficulty.addTo(cmd)
	f := cmd.Flags()
	f.StringVar(&flags.moves, "moves", "", "the `list` of moves, black's first")
	f.Duration("time", 0, "the most time to take (default: the level's)")
	f.Int("depth", 0, "the most plies to search (default: the level's)")
	f.IntVar(&flags.lines, "lines", 3, "how many moves to show")
	f.BoolVar(&flags.json, "json", false, "print one line of JSON")
	return cmd
}

func analyze(cmd *cobra.Command, flags analyzeFlags) error {
	g, err := flags.board.position(flags.moves)
	switch {
	case err != nil:
		return err
	case g.Over():
		return usagef("--moves: %w: leave out the last move", game.ErrOver)
	case flags.lines < 1:
		return usagef("--lines must be 1 or more")
	}
	settings, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	level, err := flags.difficulty.level(cmd, settings.AI.Levels, "time", "depth")
	if err != nil {
		return err
	}

	engine := ai.NewEngine(0)
	engine.Prepare(g, level)
	started := time.Now()
	analysis, err := engine.Analyze(cmd.Context(), g, level, min(flags.lines, len(g.Legal())))
	if err != nil {
		return err
	}
	report := newAnalysisReport(g, analysis, time.Since(started))
	if flags.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	}
	report.print(cmd.OutOrStdout())
	return nil
}

type analysisReport struct {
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

func newAnalysisReport(g game.Game, analysis ai.Analysis, took time.Duration) analysisReport {
	report := analysisReport{Turn: g.Turn(), Depth: analysis.Depth, Nodes: analysis.Nodes, Milliseconds: took.Milliseconds()}
	for _, line := range analysis.Lines {
		shown := lineReport{Move: line.Moves[0], Forced: line.Forced, Moves: line.Moves}
		if analysis.Depth > 0 || line.Forced != 0 {
			shown.Score, shown.Chance = new(line.Score), new(line.Chance())
		}
		report.Lines = append(report.Lines, shown)
	}
	return report
}

func (r analysisReport) print(out io.Writer) {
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
		return fmt.Sprintf("%+d (%.0f%%)", *l.Score, *l.Chance*100)
	}
}
