package cli

import (
	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/host"
)

func (p Program) backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "backup",
		Short:   "Copy the database to a file, also while the bot runs",
		Example: "  gomoku-bot backup\n  gomoku-bot backup --db gomoku-demo.db\n  gomoku-bot backup -o /mnt/other/gomoku.db",
		Args:    cobra.NoArgs,
	}
	addDatabaseFlag(cmd)
	output := cmd.Flags().StringP("output", "o", "", "write this new `file`, or a dated one in this folder (default backup.folder)")
	cmd.RunE = p.withHost(func(h *host.Host, _ []string) error { return h.Backup(cmd.OutOrStdout(), *output) })
	return cmd
}
