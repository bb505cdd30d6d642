package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/host"
	"gomokubot/storage"
)

func (p Program) restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Make a backup the database, while the bot is stopped",
		Long: "Make a backup the database, while the bot is stopped. The backup is verified first, and a data file\n" +
			"that was there is kept under another name. A PostgreSQL database must be empty.\n\n" +
			"FILE may be - for standard input. Without it, the backups are listed.",
		Example: "  gomoku-bot restore\n  gomoku-bot restore backups/scheduled-20270101-040000.db",
		Args:    cobra.MaximumNArgs(1),
	}
	addDatabaseFlag(cmd)
	cmd.RunE = p.withHost(func(h *host.Host, args []string) error {
		choices := "There are none in " + h.Settings.Backup.Folder
		if backups := h.Backups(); len(backups) > 0 {
			choices = "There are these:\n  " + strings.Join(backups, "\n  ")
		}
		switch {
		case len(args) == 0:
			return usagef("name the backup to restore, or - for standard input. %s", choices)
		case args[0] == "-":
			return h.RestoreFrom(cmd.OutOrStdout(), cmd.InOrStdin())
		}
		if info, err := os.Stat(args[0]); err != nil || info.IsDir() {
			return fmt.Errorf("cannot read a backup file at %s. %s", storage.Redact(args[0]), choices)
		}
		return h.Restore(cmd.OutOrStdout(), args[0])
	})
	return cmd
}
