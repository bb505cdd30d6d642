package cli

import (
	"context"

	"github.com/spf13/cobra"

	"gomokubot/ai/coach"
	"gomokubot/ai/tune"
	"gomokubot/cmd/bot/internal/tool"
	"gomokubot/game"
)

const (
	// maxTuningGames bounds a file, which is held in memory until it is complete.
	maxTuningGames = 1_000_000
	// maxFittedGames bounds the games behind the weights, at more than any machine's memory holds.
	maxFittedGames = 1_000_000_000
)

func tuneCommand() *cobra.Command {
	weights := tune.Options{}
	cmd := &cobra.Command{
		Use:     "tune -o FILE",
		Short:   "Fit the engine's weights from its own play",
		Example: "  gomoku-bot tune -o ai/internal/eval/weights.json\n  gomoku-bot tune book -o ai/internal/book/book.txt",
		Args:    cobra.NoArgs,
	}
	cmd.PersistentFlags().StringP("output", "o", "", "the `file` to write")
	cobra.CheckErr(cmd.MarkPersistentFlagRequired("output"))
	cmd.Flags().IntVar(&weights.Generations, "generations", 5, "how often to play and then fit")
	cmd.Flags().IntVar(&weights.Games, "games", 4000, "games in the last generation; each earlier one plays half as many")
	cmd.Flags().IntVar(&weights.Nodes, "nodes", 5000, "nodes to search for each move")
	cmd.Flags().Uint64Var(&weights.Seed, "seed", 1, "the seed of the openings")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		weights.Progress = cmd.ErrOrStderr()
		return writeTuned(cmd, tune.Weights, weights)
	}
	cmd.AddCommand(tuneGamesCommand(), tuneNetworkCommand(), tuneMarginsCommand(), tuneOpeningsCommand(), tuneBookCommand(), tunePuzzlesCommand())
	return cmd
}

func tuneGamesCommand() *cobra.Command {
	options := tune.GamesOptions{}
	cmd := &cobra.Command{Use: "games -o FILE", Short: "Play games for the neural network to learn from", Args: cobra.NoArgs}
	cmd.Flags().IntVar(&options.Games, "games", 10_000, "how many games")
	cmd.Flags().IntVar(&options.Nodes, "nodes", 2500, "nodes to search for each move")
	cmd.Flags().Func("rule", "play only this `rule`, and not a mix of freestyle, standard and renju", func(name string) error {
		options.Rule = new(game.Rule)
		return options.Rule.UnmarshalText([]byte(name))
	})
	cmd.Flags().BoolVar(&options.Linear, "linear", false, "play without the network, as a first generation does")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the seed of the openings; give each file its own")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return writeTuned(cmd, tune.Games, options) }
	return cmd
}

func tuneNetworkCommand() *cobra.Command {
	options := tune.NetworkOptions{}
	cmd := &cobra.Command{
		Use:     "network -o FILE GAMES...",
		Short:   "Fit the neural network to files of games, the newest last",
		Example: "  gomoku-bot tune games -o first.games\n  gomoku-bot tune network -o ai/internal/network/network.bin first.games",
	}
	cmd.Flags().BoolVar(&options.Adapt, "adapt", false, "start from the general network, and not from nothing")
	cmd.Flags().IntVar(&options.Epochs, "epochs", 8, "how often to pass over the positions")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the seed of the first weights and of the order of the positions")
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if len(files) == 0 {
			return usagef("name the files to learn from, which `gomoku-bot tune games -o FILE` makes")
		}
		options.Files, options.Progress = files, cmd.ErrOrStderr()
		return writeTuned(cmd, tune.Network, options)
	}
	return cmd
}

func tuneMarginsCommand() *cobra.Command {
	options := tune.MarginsOptions{}
	cmd := &cobra.Command{Use: "margins -o FILE", Short: "Tune how boldly the search with the network prunes", Args: cobra.NoArgs}
	cmd.Flags().IntVar(&options.Rounds, "rounds", 250, "how many rounds of 16 games")
	cmd.Flags().IntVar(&options.Nodes, "nodes", 4000, "nodes to search for each move")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the seed of the openings and the trials")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options.Progress = cmd.ErrOrStderr()
		return writeTuned(cmd, tune.Margins, options)
	}
	return cmd
}

func tuneOpeningsCommand() *cobra.Command {
	options := tune.OpeningsOptions{}
	cmd := &cobra.Command{Use: "openings -o FILE", Short: "Find even openings for the arena", Args: cobra.NoArgs}
	cmd.Flags().IntVar(&options.Count, "count", 200, "how many openings")
	cmd.Flags().TextVar(&options.Rule, "rule", game.Freestyle, "the `rule` under which they are even")
	cmd.Flags().IntVar(&options.Nodes, "nodes", 50_000, "nodes to judge each by")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the seed of the openings")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return writeTuned(cmd, tune.Openings, options) }
	return cmd
}

func tuneBookCommand() *cobra.Command {
	options := tune.BookOptions{}
	cmd := &cobra.Command{Use: "book -o FILE", Short: "Make the opening book by searching", Args: cobra.NoArgs}
	cmd.Flags().IntVar(&options.Stones, "stones", 4, "the most stones in a position of the book")
	cmd.Flags().IntVar(&options.Nodes, "nodes", 500_000, "nodes to search for each position")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		options.Progress = cmd.ErrOrStderr()
		return writeTuned(cmd, tune.Book, options)
	}
	return cmd
}

func tunePuzzlesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "puzzles -o FILE", Short: "Mine puzzles from the engine's own games", Args: cobra.NoArgs}
	each := cmd.Flags().Int("each", 130, "how many of each difficulty")
	seed := cmd.Flags().Uint64("seed", 1, "the seed of the games")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return writeTuned(cmd, func(ctx context.Context, each int) ([]byte, error) { return coach.Mine(ctx, each, *seed) }, *each)
	}
	return cmd
}

// writeTuned checks the counts that the command has, and writes what work makes to the file that -o names.
func writeTuned[Options any](cmd *cobra.Command, work func(context.Context, Options) ([]byte, error), options Options) error {
	most := maxTuningGames
	if cmd.Name() == "tune" {
		most = maxFittedGames
	}
	for _, name := range []string{"generations", "games", "nodes", "epochs", "rounds", "stones", "each", "count"} {
		switch count, absent := cmd.Flags().GetInt(name); {
		case absent == nil && count < 1:
			return usagef("--%s must be at least 1", name)
		case (name == "games" || name == "count") && count > most:
			return usagef("--%s must be at most %d", name, most)
		}
	}
	path := cmd.Flag("output").Value.String()
	if tune.HoldsGames(path) {
		return usagef("%s holds games, which would be lost: give -o another file, or remove that one first", path)
	}
	return tool.WriteResult(path, func() ([]byte, error) { return work(cmd.Context(), options) })
}
