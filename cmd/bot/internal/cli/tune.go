package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"gomokubot/ai/coach"
	"gomokubot/ai/tune"
)

func tuneCommand() *cobra.Command {
	weights := tune.Options{}
	cmd := &cobra.Command{
		Use:     "tune -o FILE",
		Short:   "Fit the engine's weights from its own play",
		Example: "  gomoku-bot tune -o ai/internal/eval/weights.json\n  gomoku-bot tune book -o ai/internal/book/book.txt",
		Args:    cobra.NoArgs,
	}
	output := cmd.PersistentFlags().StringP("output", "o", "", "the `file` to write")
	cobra.CheckErr(cmd.MarkPersistentFlagRequired("output"))
	cmd.Flags().IntVar(&weights.Generations, "generations", 5, "how often to play and then fit")
	cmd.Flags().IntVar(&weights.Games, "games", 4000, "games in the last generation; each earlier one plays half as many")
	cmd.Flags().IntVar(&weights.Nodes, "nodes", 5000, "nodes to search for each move")
	cmd.Flags().Uint64Var(&weights.Seed, "seed", 1, "the seed of the openings")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if min(weights.Generations, weights.Games, weights.Nodes) < 1 || weights.Games > maxTuningGames {
			return usagef("--generations, --games and --nodes must be at least 1, and --games at most %d", maxTuningGames)
		}
		weights.Progress = cmd.ErrOrStderr()
		return writeResult(*output, func() ([]byte, error) { return tune.Weights(cmd.Context(), weights) })
	}
	cmd.AddCommand(tuneGamesCommand(output), tuneNetworkCommand(output), tuneMarginsCommand(output), tuneBookCommand(output), tunePuzzlesCommand(output))
	return cmd
}

func tuneGamesCommand(output *string) *cobra.Command {
	options := tune.GamesOptions{}
	cmd := &cobra.Command{Use: "games -o FILE", Short: "Play games for the neural network to learn from", Args: cobra.NoArgs}
	cmd.Flags().IntVar(&options.Games, "games", 10_000, "how many games")
	cmd.Flags().IntVar(&options.Nodes, "nodes", 2500, "nodes to search for each move")
	cmd.Flags().BoolVar(&options.Linear, "linear", false, "play without the network, as a first generation does")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the seed of the openings; give each file its own")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if min(options.Games, options.Nodes) < 1 || options.Games > maxTuningGames {
			return usagef("--games must be from 1 to %d, and --nodes at least 1", maxTuningGames)
		}
		return writeResult(*output, func() ([]byte, error) { return tune.Games(cmd.Context(), options) })
	}
	return cmd
}

// maxTuningGames bounds a file, which is held in memory until it is complete.
const maxTuningGames = 1_000_000

func tuneNetworkCommand(output *string) *cobra.Command {
	options := tune.NetworkOptions{}
	cmd := &cobra.Command{
		Use:     "network -o FILE GAMES...",
		Short:   "Fit the neural network to files of games, the newest last",
		Example: "  gomoku-bot tune games -o first.games\n  gomoku-bot tune network -o ai/internal/network/network.bin first.games",
	}
	cmd.Flags().IntVar(&options.Epochs, "epochs", 8, "how often to pass over the positions")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the seed of the first weights and of the order of the positions")
	cmd.RunE = func(cmd *cobra.Command, files []string) error {
		if len(files) == 0 {
			return usagef("name the files to learn from, which `gomoku-bot tune games -o FILE` makes")
		}
		if options.Epochs < 1 {
			return usagef("--epochs must be at least 1")
		}
		options.Files, options.Progress = files, cmd.ErrOrStderr()
		return writeResult(*output, func() ([]byte, error) { return tune.Network(cmd.Context(), options) })
	}
	return cmd
}

func tuneMarginsCommand(output *string) *cobra.Command {
	options := tune.MarginsOptions{}
	cmd := &cobra.Command{Use: "margins -o FILE", Short: "Tune how boldly the search with the network prunes", Args: cobra.NoArgs}
	cmd.Flags().IntVar(&options.Rounds, "rounds", 250, "how many rounds of 16 games")
	cmd.Flags().IntVar(&options.Nodes, "nodes", 4000, "nodes to search for each move")
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "the seed of the openings and the trials")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if min(options.Rounds, options.Nodes) < 1 {
			return usagef("--rounds and --nodes must be at least 1")
		}
		options.Progress = cmd.ErrOrStderr()
		return writeResult(*output, func() ([]byte, error) { return tune.Margins(cmd.Context(), options) })
	}
	return cmd
}

func tuneBookCommand(output *string) *cobra.Command {
	options := tune.BookOptions{}
	cmd := &cobra.Command{Use: "book -o FILE", Short: "Make the opening book by searching", Args: cobra.NoArgs}
	cmd.Flags().IntVar(&options.Stones, "stones", 4, "the most stones in a position of the book")
	cmd.Flags().IntVar(&options.Nodes, "nodes", 500_000, "nodes to search for each position")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if min(options.Stones, options.Nodes) < 1 {
			return usagef("--stones and --nodes must be at least 1")
		}
		options.Progress = cmd.ErrOrStderr()
		return writeResult(*output, func() ([]byte, error) { return tune.Book(cmd.Context(), options) })
	}
	return cmd
}

func tunePuzzlesCommand(output *string) *cobra.Command {
	cmd := &cobra.Command{Use: "puzzles -o FILE", Short: "Mine puzzles from the engine's own games", Args: cobra.NoArgs}
	each := cmd.Flags().Int("each", 130, "how many of each difficulty")
	seed := cmd.Flags().Uint64("seed", 1, "the seed of the games")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *each < 1 {
			return usagef("--each must be at least 1")
		}
		return writeResult(*output, func() ([]byte, error) { return coach.Mine(cmd.Context(), *each, *seed) })
	}
	return cmd
}

// writeResult finds out that a file cannot be written before the long work, not
// after, and leaves the path as it is until there is something to put there.
func writeResult(path string, work func() ([]byte, error)) error {
	if tune.HoldsGames(path) {
		return usagef("%s holds games, which would be lost: give -o another file, or remove that one first", path)
	}
	if err := checkWritable(path); err != nil {
		return err
	}
	data, err := work()
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("interrupted, so nothing was written to %s", path)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

func checkWritable(path string) error {
	_, statErr := os.Lstat(path)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	file.Close()
	if errors.Is(statErr, os.ErrNotExist) {
		return os.Remove(path)
	}
	return nil
}
