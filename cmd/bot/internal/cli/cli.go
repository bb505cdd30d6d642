// Package cli is the command line: a file for each subcommand, which reads its flags and calls the package that does the work.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"gomokubot/cmd/bot/internal/host"
	"gomokubot/internal/clock"
	"gomokubot/internal/config"
)

// Program is the command line.
type Program struct {
	// Version is a release's. Without one, it is taken from the checkout.
	Version string
	// Clock is nil, which is the system's, except in tests.
	Clock *clock.Clock
	// LoadEnv is added to the environment of the bot that bench load starts. Only tests need it.
	LoadEnv []string
}

// Main runs the program and exits.
func (p Program) Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(p.Execute(ctx, arguments(os.Args), os.Stdin, os.Stdout, os.Stderr))
}

// usageError is a wrong call, as opposed to a failure.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Execute runs the program and returns its exit status.
func (p Program) Execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := p.rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	// Whatever fails before a command starts to run is a fault in the call.
	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateRequiredFlags()
		started = err == nil
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintf(stderr, "gomoku-bot: %v\n", err)
	if _, wrongCall := errors.AsType[usageError](err); wrongCall || !started {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

func (p Program) rootCommand() *cobra.Command {
	root := p.runCommand()
	root.Use, root.Short, root.Args = "gomoku-bot", "Five-in-a-row in a chat", nil
	root.Long = "Five-in-a-row in a chat. With no command, it runs the bot."
	root.Version = p.version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.HiddenDefaultCmd = true
	root.PersistentFlags().String("config", "", "read settings from this `file` (default config.toml, if there is one)")
	root.AddCommand(
		p.runCommand(), p.playCommand(), p.demoCommand(), renderCommand(), inspectCommand(),
		p.engineCommand(), p.arenaCommand(), p.analyzeCommand(), p.benchCommand(), tuneCommand(), p.versionCommand(),
		p.doctorCommand(), p.healthCommand(), p.backupCommand(), p.restoreCommand(), p.migrateCommand(),
	)
	return root
}

// newHost reads the settings. A command's --db beats them.
func (p Program) newHost(cmd *cobra.Command) (*host.Host, error) {
	settings, err := config.Load(cmd.Flag("config").Value.String(), os.Environ())
	if database, _ := cmd.Flags().GetString("db"); database != "" {
		settings.Storage.Path, settings.Sources.Database = database, config.Source{Name: "--db", Given: true}
	}
	return &host.Host{Settings: settings, Version: p.version(), Log: cmd.ErrOrStderr(), Clock: p.Clock}, err
}

// withHost makes the RunE of a command that needs the settings.
func (p Program) withHost(run func(h *host.Host, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		h, err := p.newHost(cmd)
		if err != nil {
			return err
		}
		return run(h, args)
	}
}
