package cli

import (
	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/tool"
	"gomokubot/game/record"
)

func inspectCommand() *cobra.Command {
	var board boardFlags
	cmd := &cobra.Command{
		Use:   "inspect [FILE...]",
		Short: "Judge each game in record files, or each move list on standard input, as one line of JSON",
		Example: `  echo "g8 a1 i8 a3 h7 a5 h9 a7" | gomoku-bot inspect --rule renju
  gomoku-bot inspect match.sgf final.psq`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if _, err := board.position(""); err != nil {
				return err
			}
			defaults := record.Defaults{Rule: board.rule, Size: board.size, RuleGiven: cmd.Flags().Changed("rule")}
			if len(paths) > 0 {
				return tool.InspectFiles(paths, defaults, cmd.OutOrStdout())
			}
			return tool.Inspect(defaults, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	board.addTo(cmd)
	return cmd
}
