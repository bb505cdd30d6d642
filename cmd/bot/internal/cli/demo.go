package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"gomokubot/bot"
	"gomokubot/bot/web"
	"gomokubot/cmd/bot/internal/host"
)

func (p Program) demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Play in a local browser page, with no token",
		Example: "  gomoku-bot demo\n  gomoku-bot demo --listen localhost:9000",
		Args:    cobra.NoArgs,
	}
	address := cmd.Flags().String("listen", "127.0.0.1:8515", "serve the page on this loopback `address`; port 0 takes a free one")
	path := cmd.Flags().String("db", "", "keep the games in this `file` (default gomoku-demo.db)")
	cmd.RunE = p.withHost(func(h *host.Host, _ []string) error {
		listener, err := listenOnLoopback(*address)
		if err != nil {
			return err
		}
		defer listener.Close()
		h.Settings.Web.URL = web.PageURL(listener) // the host's page serves another database
		return h.RunLocal(cmd.Context(), cmp.Or(*path, host.LocalPath(h.Settings.Storage.Path, "demo")), func(b *bot.Bot) error {
			platform, err := web.New(b)
			if err != nil {
				return err
			}
			b.Attach(web.Name, platform)
			fmt.Fprintf(cmd.OutOrStdout(), "Open http://%s in a browser. Ctrl+C stops the demo, and keeps its games.\n", listener.Addr())
			return platform.Serve(cmd.Context(), listener)
		})
	})
	return cmd
}

// listenOnLoopback refuses other addresses, because the page has no login.
func listenOnLoopback(address string) (net.Listener, error) {
	at, err := netip.ParseAddrPort(strings.Replace(address, "localhost:", "127.0.0.1:", 1))
	if err != nil || !at.Addr().IsLoopback() {
		return nil, usagef("--listen %q: the demo has no login, so give a loopback address and a port, such as 127.0.0.1:9000", address)
	}
	listener, err := net.Listen("tcp", at.String())
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is in use, perhaps by another demo: stop that, or take a free port with --listen 127.0.0.1:0", at)
	}
	return listener, err
}
