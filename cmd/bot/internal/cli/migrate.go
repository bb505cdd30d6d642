package cli

import (
	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/host"
	"gomokubot/storage"
)

func (p Program) migrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate URL",
		Short: "Copy the games from their file to an empty PostgreSQL database",
		Long: "Copy the games from their file to an empty PostgreSQL database, and verify the copy.\n" +
			"Stop the bot first. To keep the password out of the URL, set PGPASSWORD.",
		Example: "  gomoku-bot migrate --db gomoku.db postgres://gomoku@localhost/gomoku",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().String("db", "", "copy from this `file` (default GOMOKU_DB, or gomoku.db)")
	cmd.RunE = p.withHost(func(h *host.Host, args []string) error {
		path, url := h.Settings.Storage.Path, args[0]
		switch {
		case !storage.IsURL(url):
			return usagef("the target must be a URL that starts with postgres://")
		case storage.IsURL(path):
			return usagef("the games are in PostgreSQL already: name a file with --db")
		}
		return host.Migrate(cmd.OutOrStdout(), path, url)
	})
	return cmd
}
