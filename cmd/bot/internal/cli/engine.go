package cli

import (
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gomokubot/ai"
	"gomokubot/ai/gomocup"
	"gomokubot/internal/config"
)

// strongestLevel is what the tools play at unless told otherwise.
const strongestLevel = "master"

// arguments returns what follows the program's name. Tournament managers start
// a file named pbrain-* with nothing after it, so that stands for the engine command.
func arguments(commandLine []string) []string {
	if len(commandLine) == 1 && strings.HasPrefix(strings.ToLower(filepath.Base(commandLine[0])), "pbrain-") {
		return []string{"engine"}
	}
	return commandLine[1:]
}

func engineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "engine",
		Short:   "Play by the Gomocup protocol on standard input and output",
		Example: `  printf 'START 15\nINFO timeout_turn 500\nTURN 7,7\n' | gomoku-bot engine`,
		Args:    cobra.NoArgs,
	}
	var difficulty difficultyFlags
	difficulty.addTo(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		settings, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		level, err := difficulty.level(cmd, settings.AI.Levels)
		if err != nil {
			return err
		}
		seed := settings.AI.Seed
		if seed == 0 {
			seed = rand.Uint64()
		}
		return gomocup.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), gomocup.Options{Level: level, Seed: seed, Version: version()})
	}
	return cmd
}

// difficultyFlags are --difficulty and --threads.
type difficultyFlags struct{ text string }

func (f *difficultyFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.text, "difficulty", strongestLevel, "the `level`, with any changes, such as hard,nodes=5000")
	cmd.Flags().Int("threads", 1, "how many CPUs a search uses")
}

// level is like tunedLevel, but has one thread unless the call asks for more.
func (f *difficultyFlags) level(cmd *cobra.Command, levels map[string]ai.Level, flags ...string) (ai.Level, error) {
	single := map[string]ai.Level{}
	for name, level := range levels {
		level.Threads = 1
		single[name] = level
	}
	return tunedLevel(cmd, single, f.text, append(flags, "threads")...)
}

// tunedLevel reads a level such as "hard,nodes=5000". Those of the named flags
// that were given set the level's keys of the same names, unless the text does too.
func tunedLevel(cmd *cobra.Command, levels map[string]ai.Level, text string, flags ...string) (ai.Level, error) {
	parts := strings.Split(text, ",")
	level, err := findLevel(levels, parts[0])
	if err != nil {
		return level, err
	}
	for _, name := range flags {
		if flag := cmd.Flag(name); flag.Changed {
			if level, err = config.Override(level, name+"="+flag.Value.String()); err != nil {
				return level, usagef("--%s: %w", name, err)
			}
		}
	}
	if level, err = config.Override(level, parts[1:]...); err != nil {
		return level, usagef("%s: %w", text, err)
	}
	return level, nil
}
