package cli

import (
	"fmt"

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
			fmt.Fprintln(cmd.ErrOrStderr(), "Writing a file named -. A backup cannot go to standard output, since it is read back to verify it.")
		}
		return h.Backup(cmd.OutOrStdout(), *output)
	})
	return cmd
}
