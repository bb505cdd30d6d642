package cli

import (
	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/host"
)

func (p Program) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "doctor", Short: "Check the settings, the tokens, the commands and the database", Args: cobra.NoArgs}
	addDatabaseFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		return host.Diagnose(cmd.Context(), cmd.OutOrStdout(), func() (*host.Host, error) { return p.newHost(cmd) })
	}
	return cmd
}
