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

	"gomokubot/bot/web"
)

func demoCommand() *cobra.Command {
	var address, path string
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Play in a local browser page, with no token",
		Example: "  gomoku-bot demo\n  gomoku-bot demo --listen localhost:9000",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return demo(cmd, address, path) },
	}
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:8515", "serve the page on this loopback `address`; port 0 takes a free one")
	cmd.Flags().StringVar(&path, "db", "", "keep the games in this `file` (default gomoku-demo.db)")
	return cmd
}

func demo(cmd *cobra.Command, address, path string) error {
	listener, err := listenOnLoopback(address)
	if err != nil {
		return err
	}
	defer listener.Close()
	settings, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	db, err := openDatabase(cmp.Or(path, localPath(settings, "demo")), localLogger(cmd, settings))
	if err != nil {
		return err
	}
	defer db.close()

	b := localBot(cmd, settings, db.Store)
	platform, err := web.New(b)
	if err != nil {
		return err
	}
	b.Attach(web.Name, platform)
	defer start(cmd.Context(), b)()
	fmt.Fprintf(cmd.OutOrStdout(), "Open http://%s in a browser. Ctrl+C stops the demo, and keeps its games.\n", listener.Addr())
	return platform.Serve(cmd.Context(), listener)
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
