package cli

import (
	"fmt"
	"os"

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
			"FILE may be - for standard input. Without it, the backups are listed with their games.",
		Example: "  gomoku-bot restore\n  gomoku-bot restore backups/scheduled-20270101-040000.db",
		Args:    cobra.MaximumNArgs(1),
	}
	addDatabaseFlag(cmd)
	cmd.RunE = p.withHost(func(h *host.Host, args []string) error {
		switch {
		case len(args) == 0:
			return usagef("name the backup to restore, or - for standard input. %s", h.DescribeBackups())
		case args[0] == "-":
			return h.RestoreFrom(cmd.OutOrStdout(), cmd.InOrStdin())
		}
		if info, err := os.Stat(args[0]); err != nil || info.IsDir() {
			return fmt.Errorf("cannot read a backup file at %s. %s", storage.Redact(args[0]), h.DescribeBackups())
		}
		return h.Restore(cmd.OutOrStdout(), args[0])
	})
	return cmd
}
