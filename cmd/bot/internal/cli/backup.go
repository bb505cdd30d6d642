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
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("to name the backup, write -o FILE")
			}
			return nil
		},
	}
	addDatabaseFlag(cmd)
	output := cmd.Flags().StringP("output", "o", "", "write this new `file`, or a dated one in this folder (default backup.folder)")
	cmd.RunE = p.withHost(func(h *host.Host, _ []string) error {
		if *output == "-" {
			return usagef("a backup is verified after it is written, so it cannot go to standard output: name a file, or write ./- for one of that name")
		}
		return h.Backup(cmd.OutOrStdout(), *output)
	})
	return cmd
}
