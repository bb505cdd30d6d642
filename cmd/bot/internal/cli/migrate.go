package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"gomokubot/storage"
)

func migrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "migrate URL",
		Short: "Copy the games from their file to an empty PostgreSQL database",
		Long: "Copy the games from their file to an empty PostgreSQL database, and verify the copy.\n" +
			"Stop the bot first. To keep the password out of the URL, set PGPASSWORD.",
		Example: "  gomoku-bot migrate --db gomoku.db postgres://gomoku@localhost/gomoku",
		Args:    cobra.ExactArgs(1),
	}
	path := cmd.Flags().String("db", "", "copy from this `file` (default GOMOKU_DB, or gomoku.db)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		return migrate(cmd.OutOrStdout(), cmp.Or(*path, settings.Storage.Path), args[0])
	}
	return cmd
}

func migrate(out io.Writer, path, url string) error {
	switch {
	case !storage.IsURL(url):
		return usagef("the target must be a URL that starts with postgres://")
	case storage.IsURL(path):
		return usagef("the games are in PostgreSQL already: name a file with --db")
	}
	if _, err := os.Stat(path); err != nil { // opening it would make an empty one
		return fmt.Errorf("there is nothing to copy: %w", err)
	}
	source, err := storage.Open(path)
	if err != nil {
		return err
	}
	defer source.Close()
	report, err := source.Check()
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, err)
	}
	target, err := storage.Open(url)
	if err != nil {
		return err
	}
	defer target.Close()

	if err := source.CopyTo(target); errors.Is(err, storage.ErrNotEmpty) {
		return fmt.Errorf("cannot copy to %s: %w. Nothing was changed. Name a new one", storage.Redact(url), err)
	} else if err != nil {
		return fmt.Errorf("cannot copy to %s: %w", storage.Redact(url), err)
	}
	fmt.Fprintf(out, "Copied and verified %d records: %d live and %d finished games.\n", report.Records, report.Live, report.Finished)
	if n := len(report.Damage); n > 0 {
		fmt.Fprintf(out, "Damaged records, copied as they are: %d. The bot sets each aside when it meets it.\n", n)
	}
	fmt.Fprintf(out, "Now point GOMOKU_DB at %s.\n", storage.Redact(url))
	return nil
}
