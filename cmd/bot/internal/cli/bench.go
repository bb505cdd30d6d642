package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/ai"
	"gomokubot/cmd/bot/internal/tool"
	"gomokubot/internal/config"
)

const (
	benchDepth  = 14
	tacticsTime = 300 * time.Millisecond
	// noTimeLimit stands for none in a level, which always has one.
	noTimeLimit = 365 * 24 * time.Hour
)

func (p Program) benchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Search fixed positions, and print a repeatable node count and the speed",
		Args:  cobra.NoArgs,
	}
	depth := cmd.Flags().Int("depth", benchDepth, "the plies to search")
	profile := cmd.Flags().String("cpuprofile", "", "write a CPU profile to this `file`")
	cmd.RunE = func(*cobra.Command, []string) error {
		// The settings are ignored, so that a node count says only which engine this is.
		level, err := config.Override(ai.Levels()[strongestLevel], "threads=1", fmt.Sprintf("depth=%d", *depth))
		if err != nil {
			return usagef("--depth: %w", err)
		}
		level.Time = noTimeLimit
		return tool.Bench(cmd.Context(), cmd.OutOrStdout(), level, *profile)
	}
	cmd.AddCommand(tacticsCommand(), p.loadCommand())
	return cmd
}

func tacticsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tactics FILE",
		Short: "Count the positions of a file in which the engine plays a winning move",
		Long: `Count the positions of a file in which the engine plays a winning move. Each line is like

  {"rule":"renju","moves":"h8 i9 ...","winning":["f11","c12"],"complete":true}

where "complete" says that no other move wins, and "size" may be given too.`,
		Args: cobra.ExactArgs(1),
	}
	addDifficultyFlags(cmd)
	cmd.Flags().Duration("time", tacticsTime, "the limit for a position")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		levels := ai.Levels()
		changeLevels(levels, func(l *ai.Level) { l.Time = tacticsTime })
		level, err := chosenLevel(cmd, levels, "time")
		if err != nil {
			return err
		}
		return tool.Tactics(cmd.Context(), cmd.OutOrStdout(), level, args[0])
	}
	return cmd
}
