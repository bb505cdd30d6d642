package cli

import (
	"cmp"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gomokubot/ai/gomocup"
	"gomokubot/cmd/bot/internal/host"
)

// arguments returns what follows the program's name. Tournament managers start
// a file named pbrain-* with nothing after it, so that stands for the engine command.
func arguments(commandLine []string) []string {
	if len(commandLine) == 1 && strings.HasPrefix(strings.ToLower(filepath.Base(commandLine[0])), "pbrain-") {
		return []string{"engine"}
	}
	return commandLine[1:]
}

func (p Program) engineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "engine",
		Short:   "Play by the Gomocup protocol on standard input and output",
		Example: `  printf 'START 15\nINFO timeout_turn 500\nTURN 7,7\n' | gomoku-bot engine`,
		Args:    cobra.NoArgs,
	}
	addDifficultyFlags(cmd)
	cmd.RunE = p.withHost(func(h *host.Host, _ []string) error {
		level, err := chosenLevel(cmd, h.Settings.AI.Levels)
		if err != nil {
			return err
		}
		options := gomocup.Options{Level: level, Seed: cmp.Or(h.Settings.AI.Seed, rand.Uint64()), Version: h.Version}
		return gomocup.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), options)
	})
	return cmd
}
