package cli

import (
	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/host"
)

func (p Program) healthCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "health", Short: "Ask the running bot whether it is well; it needs monitor.listen", Args: cobra.NoArgs}
	cmd.RunE = p.withHost(func(h *host.Host, _ []string) error { return h.Health(cmd.Context(), cmd.OutOrStdout()) })
	return cmd
}
