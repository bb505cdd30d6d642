package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/internal/load"
)

// LoadEnv is empty, except in the tests, whose binary needs to be told to act as the program.
var LoadEnv []string

// mostRushing is as many as the stand-in holds in a few hundred megabytes.
const mostRushing = 50_000

func loadCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "load",
		Short: "Play many games against a copy of the bot, and print its speed, CPU and memory",
		Long: "Play many games against a copy of the bot, and print its speed, CPU and memory.\n\n" +
			"The copy talks to a stand-in for Discord on loopback, has the default settings, and keeps its\n" +
			"games in a temporary folder. It gets none of your tokens. CPU and memory are read on Linux only.\n" +
			"--greedy and --rush each measure something else in place of that.",
		Args: cobra.NoArgs,
	}
	options := load.Options{Env: LoadEnv}
	cmd.Flags().IntVar(&options.Games, "games", 10_000, "how many games are live")
	cmd.Flags().IntVar(&options.Rate, "rate", 200, "moves a second between members")
	cmd.Flags().DurationVar(&options.Time, "time", 30*time.Second, "how long to play without the AI, and again with it")
	cmd.Flags().StringVar(&options.Program, "program", "", "measure this `build` of the bot (default this one)")
	greedy := cmd.Flags().StringSlice("greedy", nil,
		"time others' boards, AI moves and reviews without and with a member who is greedy for these `things`: all, or some of "+strings.Join(load.Ways(), ", "))
	rush := cmd.Flags().Int("rush", 0, "have so many `members` start a game at once")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if slices.Equal(*greedy, []string{"all"}) {
			*greedy = load.Ways()
		}
		switch {
		case options.Rate < 1 || options.Time <= 0:
			return usagef("--rate and --time must be above zero")
		case options.Games < 2*options.Rate:
			return usagef("--games must be at least twice --rate, or the players would move faster than the bot allows")
		case slices.ContainsFunc(*greedy, func(way string) bool { return !slices.Contains(load.Ways(), way) }):
			return usagef("--greedy takes all, or some of %s", strings.Join(load.Ways(), ", "))
		case cmd.Flags().Changed("rush") && (*rush < 1 || *rush > mostRushing || len(*greedy) > 0):
			return usagef("--rush takes 1 to %d members, and cannot go with --greedy", mostRushing)
		}
		if options.Program, err = loadProgram(options.Program); err != nil {
			return err
		}
		options.Progress = cmd.ErrOrStderr()
		switch {
		case *rush > 0:
			report, err := load.Rush(cmd.Context(), options, *rush)
			if err != nil {
				return err
			}
			return report.Write(cmd.OutOrStdout())
		case len(*greedy) > 0:
			return compareGreedy(cmd, options, *greedy)
		}
		report, err := load.Run(cmd.Context(), options)
		if err != nil {
			return err
		}
		return report.Write(cmd.OutOrStdout())
	}
	return cmd
}

// loadProgram returns an absolute path, since the bot is run in another folder.
func loadProgram(named string) (string, error) {
	if named == "" {
		return os.Executable()
	}
	return filepath.Abs(named)
}

func compareGreedy(cmd *cobra.Command, options load.Options, ways []string) error {
	var all []load.Comparison
	for _, way := range ways {
		comparison, err := load.Compare(cmd.Context(), options, way)
		if err != nil {
			return err
		}
		all = append(all, comparison)
	}
	return load.WriteComparisons(cmd.OutOrStdout(), all)
}
