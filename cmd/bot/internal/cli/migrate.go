package cli

import (
	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/host"
	"gomokubot/storage"
)

const notForUpgrades = "A new version of the bot does not need it: just start the bot, which saves a copy of an older database and upgrades it"

func (p Program) migrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate URL",
		Short: "Copy the games from their file to an empty PostgreSQL database",
		Long: "Copy the games from their file to an empty PostgreSQL database, and verify the copy.\n" +
			"Stop the bot first. To keep the password out of the URL, set PGPASSWORD.\n\n" + notForUpgrades + ".",
		Example: "  gomoku-bot migrate --db gomoku.db postgres://gomoku@localhost/gomoku",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usagef("migrate copies the games from their file to PostgreSQL, and needs the URL of an empty database there.\n%s", notForUpgrades)
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
	}
	cmd.Flags().String("db", "", "copy from this `file` (default GOMOKU_DB, or gomoku.db)")
	cmd.RunE = p.withHost(func(h *host.Host, args []string) error {
		path, url := h.Settings.Storage.Path, args[0]
		switch {
		case !storage.IsURL(url):
			return usagef("the target must be a URL that starts with postgres://")
		case storage.IsURL(path):
			return usagef("the settings name PostgreSQL already: name the file that has the games, as in --db gomoku.db")
		}
		return host.Migrate(cmd.OutOrStdout(), path, url)
	})
	return cmd
}
