package cli

import (
	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/host"
	"gomokubot/cmd/bot/internal/tool"
)

func (p Program) runCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "run", Short: "Run the bot; it needs DISCORD_TOKEN, TELEGRAM_TOKEN or both", Args: cobra.NoArgs}
	addDatabaseFlag(cmd)
	profile := cmd.Flags().String("cpuprofile", "", "write a CPU profile to this `file` when the bot stops")
	cmd.RunE = p.withHost(func(h *host.Host, _ []string) error {
		return tool.Profile(*profile, func() error { return h.Run(cmd.Context()) })
	})
	return cmd
}
