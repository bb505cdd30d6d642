package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"gomokubot/bot/discord"
	"gomokubot/storage"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the bot on Discord; it needs DISCORD_TOKEN",
		Args:  cobra.NoArgs,
	}
	path := cmd.Flags().String("db", "", "keep the games in this `file` (default GOMOKU_DB, or gomoku.db)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return run(cmd, *path) }
	return cmd
}

func run(cmd *cobra.Command, path string) error {
	settings, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	ctx, logger := cmd.Context(), newLogger(cmd, settings.Log.Level)
	// The token comes first, so that a call without one leaves no file behind.
	platform, err := discord.Connect(ctx, discord.Options{Token: settings.Discord.Token, APIURL: settings.Discord.APIURL, Logger: logger})
	if ctx.Err() != nil {
		return nil //nolint:nilerr // told to stop while waiting for Discord
	} else if err != nil {
		return err
	}
	path = cmp.Or(path, settings.Storage.Path)
	store, err := storage.Open(path)
	if err != nil {
		return err
	}
	defer store.Close()
	logger.Info("starting", "version", version(), "database", path)

	b := newBot(settings, store, logger)
	b.Attach(discord.Name, platform)
	defer start(ctx, b)()
	return platform.Serve(ctx, b)
}
