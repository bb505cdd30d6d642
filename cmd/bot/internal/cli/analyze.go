package cli

import (
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/host"
	"gomokubot/cmd/bot/internal/tool"
	"gomokubot/game"
)

func (p Program) analyzeCommand() *cobra.Command {
	var board boardFlags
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
	}
	board.addTo(cmd)
	addDifficultyFlags(cmd)
	moves := cmd.Flags().String("moves", "", "the `list` of moves, black's first")
	cmd.Flags().Duration("time", 0, "the most time to take (default: the level's)")
	cmd.Flags().Int("depth", 0, "the most plies to search (default: the level's)")
	lines := cmd.Flags().Int("lines", 3, "how many moves to show")
	asJSON := cmd.Flags().Bool("json", false, "print one line of JSON")
	cmd.RunE = p.withHost(func(h *host.Host, _ []string) error {
		g, err := board.position(*moves)
		switch {
		case err != nil:
			return err
		case g.Over():
			return usagef("--moves: %w: leave out the last move", game.ErrOver)
		case *lines < 1:
			return usagef("--lines must be 1 or more")
		}
		level, err := chosenLevel(cmd, h.Settings.AI.Levels, "time", "depth")
		if err != nil {
			return err
		}
		analysis, err := tool.Analyze(cmd.Context(), g, level, *lines)
		if err != nil {
			return err
		}
		if *asJSON {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(analysis)
		}
		analysis.Print(cmd.OutOrStdout())
		return nil
	})
	return cmd
}
