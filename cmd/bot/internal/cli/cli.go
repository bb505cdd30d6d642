// Package cli is the command line: a file for each subcommand.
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
)

// Main runs the program and exits.
func Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(Execute(ctx, arguments(os.Args), os.Stdin, os.Stdout, os.Stderr))
}

// usageError is a wrong call, as opposed to a failure.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Execute runs the program and returns its exit status.
func Execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand()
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

func rootCommand() *cobra.Command {
	root := runCommand()
	root.Use, root.Short, root.Args = "gomoku-bot", "Five-in-a-row in a chat", nil
	root.Long = "Five-in-a-row in a chat. With no command, it runs the bot."
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.HiddenDefaultCmd = true
	root.PersistentFlags().String(configFlag, "", "read settings from this `file` (default config.toml, if there is one)")
	root.AddCommand(
		runCommand(), playCommand(), demoCommand(), renderCommand(), inspectCommand(),
		engineCommand(), arenaCommand(), analyzeCommand(), benchCommand(), tuneCommand(), versionCommand(),
		doctorCommand(), backupCommand(), migrateCommand(),
	)
	return root
}
