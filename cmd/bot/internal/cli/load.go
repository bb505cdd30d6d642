package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/internal/load"
)

// mostRushing is as many as the stand-in holds in a few hundred megabytes.
const mostRushing = 50_000

// mostPages is as many as the bot keeps open for players.
const mostPages = 5000

func (p Program) loadCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "load",
		Short: "Play many games against a copy of the bot, and print its speed, CPU and memory",
		Long: "Play many games against a copy of the bot, and print its speed, CPU and memory.\n\n" +
			"The copy talks to a stand-in for Discord on loopback, has the default settings, and keeps its\n" +
			"games in a temporary folder. It gets none of your tokens. CPU and memory are read on Linux only.\n" +
			"--greedy, --rush and --pages each measure something else in place of that.",
		Args: cobra.NoArgs,
	}
	options := load.Options{Env: p.LoadEnv}
	cmd.Flags().IntVar(&options.Games, "games", 10_000, "how many games are live")
	cmd.Flags().IntVar(&options.Rate, "rate", 200, "moves a second between members")
	cmd.Flags().DurationVar(&options.Time, "time", 30*time.Second, "how long to play without the AI, and again with it")
	cmd.Flags().StringVar(&options.Program, "program", "", "measure this `build` of the bot (default this one)")
	cmd.Flags().BoolVar(&options.Typed, "typed", false, "have members type each move, and not tap it")
	cmd.Flags().StringVar(&options.Profile, "cpuprofile", "", "write the bot's CPU profile to this `file`")
	against := cmd.Flags().String("against", "", "measure this other `build` too, and compare the CPU for a turn")
	greedy := cmd.Flags().StringSlice("greedy", nil,
		"time others' boards, AI moves and reviews without and with a member who is greedy for these `things`: all, or some of "+strings.Join(load.Ways(), ", "))
	rush := cmd.Flags().Int("rush", 0, "have so many `members` start a game at once")
	pages := cmd.Flags().Int("pages", 0, "play without board pages, and then with this `number` open, two to a game")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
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
		case cmd.Flags().Changed("pages") && (*pages < 2 || *pages > mostPages || *pages%2 != 0 || *rush > 0 || len(*greedy) > 0):
			return usagef("--pages takes an even number from 2 to %d, and cannot go with --greedy or --rush", mostPages)
		case (*against != "" || options.Typed) && (*pages > 0 || *rush > 0 || len(*greedy) > 0):
			return usagef("--against and --typed cannot go with --greedy, --rush or --pages")
		}
		options.Out, options.Progress = cmd.OutOrStdout(), cmd.ErrOrStderr()
		switch {
		case *pages > 0:
			return load.Pages(cmd.Context(), options, *pages)
		case *rush > 0:
			return load.Rush(cmd.Context(), options, *rush)
		case len(*greedy) > 0:
			return load.Compare(cmd.Context(), options, *greedy)
		case *against != "":
			return load.Against(cmd.Context(), options, *against)
		}
		return load.Run(cmd.Context(), options)
	}
	return cmd
}
