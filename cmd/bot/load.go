package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/internal/load"
)

// loadEnv is empty, except in the tests, whose binary needs to be told to act as the program.
var loadEnv []string

func loadCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "load",
		Short: "Play many games against a copy of the bot, and print its speed, CPU and memory",
		Long: "Play many games against a copy of the bot, and print its speed, CPU and memory.\n\n" +
			"The copy talks to a stand-in for Discord on loopback, has the default settings, and keeps its\n" +
			"games in a temporary folder. It gets none of your tokens. CPU and memory are read on Linux only.",
		Args: cobra.NoArgs,
	}
	options := load.Options{Env: loadEnv}
	cmd.Flags().IntVar(&options.Games, "games", 10_000, "how many games are live")
	cmd.Flags().IntVar(&options.Rate, "rate", 200, "moves a second between members")
	cmd.Flags().DurationVar(&options.Time, "time", 30*time.Second, "how long to play without the AI, and again with it")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		switch {
		case options.Rate < 1 || options.Time <= 0:
			return usagef("--rate and --time must be above zero")
		case options.Games < 2*options.Rate:
			return usagef("--games must be at least twice --rate, or the players would move faster than the bot allows")
		}
		if options.Program, err = os.Executable(); err != nil {
			return err
		}
		options.Progress = cmd.ErrOrStderr()
		report, err := load.Run(cmd.Context(), options)
		if err != nil {
			return err
		}
		return report.Write(cmd.OutOrStdout())
	}
	return cmd
}
