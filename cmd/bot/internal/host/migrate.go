package host

import (
	"errors"
	"fmt"
	"io"
	"os"

	"gomokubot/storage"
)

// Migrate copies the games from their file to an empty PostgreSQL database, and prints what it did.
func Migrate(out io.Writer, path, url string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is nothing to copy at %s: %w", storage.Redact(path), errors.Unwrap(err))
	}
	source, report, err := openChecked(path)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := copyToEmpty(source, url); errors.Is(err, storage.ErrNotEmpty) {
		return fmt.Errorf("cannot copy to %s: %w. Nothing was changed. Name a new one", storage.Redact(url), err)
	} else if err != nil {
		return fmt.Errorf("cannot copy to %s: %w", storage.Redact(url), err)
	}
	fmt.Fprintf(out, "Copied and verified %d records: %d live and %d finished games.\n", report.Records, report.Live, report.Finished)
	if n := len(report.Damage); n > 0 {
		fmt.Fprintf(out, "Damaged records, copied as they are: %d. The bot sets each aside when it meets it.\n", n)
	}
	fmt.Fprintln(out, "Now set GOMOKU_DB to the URL that you gave.")
	return nil
}

// copyToEmpty checks the target read-only first, since opening the target for writing would upgrade a database that an older bot is using.
func copyToEmpty(source *storage.Store, url string) error {
	target, err := storage.OpenReadOnly(url)
	if err != nil {
		return err
	}
	if err := errors.Join(target.CheckEmpty(), target.Close()); err != nil {
		return err
	}
	if target, err = storage.Open(url); err != nil {
		return err
	}
	defer target.Close()
	return source.CopyTo(target)
}
