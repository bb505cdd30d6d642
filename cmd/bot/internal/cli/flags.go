package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/record"
)

// boardFlags are --rule and --size.
type boardFlags struct {
	rule game.Rule
	size int
}

func (f *boardFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().TextVar(&f.rule, "rule", game.Freestyle, "the `rule`: freestyle, standard, renju or caro")
	cmd.Flags().IntVar(&f.size, "size", game.DefaultSize, "lines on the board, 9 to 20")
}

// position plays a move list from the command line, where a mistake is a wrong call.
func (f *boardFlags) position(list string) (game.Game, error) {
	g, err := game.New(f.rule, f.size)
	if err != nil {
		return g, usagef("--size: %w", err)
	}
	moves, err := record.ParseList(list, f.size)
	if err == nil {
		g, err = game.New(f.rule, f.size, moves...)
	}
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
