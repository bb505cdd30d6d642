package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gomokubot/ai"
	"gomokubot/cmd/bot/internal/tool"
	"gomokubot/game"
	"gomokubot/internal/config"
)

func addDatabaseFlag(cmd *cobra.Command) {
	cmd.Flags().String("db", "", "the database: a `file` or a postgres:// URL (default GOMOKU_DB, or gomoku.db)")
}

// boardFlags are --rule and --size.
type boardFlags struct {
	rule game.Rule
	size int
}

func (f *boardFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().TextVar(&f.rule, "rule", game.Freestyle, "the `rule`: freestyle, standard, renju, caro, omok or caro6")
	cmd.Flags().IntVar(&f.size, "size", game.DefaultSize, "lines on the board, 9 to 20")
}

// position plays a move list from the command line, where a mistake is a wrong call.
func (f *boardFlags) position(list string) (game.Game, error) {
	g, err := game.New(f.rule, f.size)
	if err != nil {
		return g, usagef("--size: %w", err)
	}
	g, err = tool.Position(f.rule, f.size, list)
	if err != nil {
		return g, usagef("--moves: %w", err)
	}
	return g, nil
}

func findLevel(levels map[string]ai.Level, name string) (ai.Level, error) {
	level, ok := levels[name]
	if !ok {
		return level, usagef("there is no level %q: use one of %s", name, strings.Join(slices.Sorted(maps.Keys(levels)), ", "))
	}
	return level, nil
}

// strongestLevel is what the tools play at unless told otherwise.
const strongestLevel = "master"

func addDifficultyFlags(cmd *cobra.Command) {
	cmd.Flags().String("difficulty", strongestLevel, "the `level`, with any changes, such as hard,nodes=5000")
	cmd.Flags().Int("threads", 1, "how many CPUs a search uses")
}

// chosenLevel is the tunedLevel of --difficulty. It has one thread unless the call asks for more.
func chosenLevel(cmd *cobra.Command, levels map[string]ai.Level, flags ...string) (ai.Level, error) {
	changeLevels(levels, func(l *ai.Level) { l.Threads = 1 })
	return tunedLevel(cmd, levels, cmd.Flag("difficulty").Value.String(), append(flags, "threads")...)
}

func changeLevels(levels map[string]ai.Level, change func(*ai.Level)) {
	for name, level := range levels {
		change(&level)
		levels[name] = level
	}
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
