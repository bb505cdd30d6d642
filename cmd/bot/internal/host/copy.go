package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"gomokubot/internal/backup"
	"gomokubot/storage"
)

func (h *Host) backupSchedule() backup.Schedule {
	return backup.Schedule{Folder: h.Settings.Backup.Folder, Every: h.Settings.Backup.Every, Keep: h.Settings.Backup.Keep}
}

// Backup copies the database to a new file, or to a dated one in a folder, and prints the copy's path.
// An empty target is the folder of the settings.
func (h *Host) Backup(out io.Writer, target string) error {
	source, target := h.Settings.Storage.Path, cmp.Or(target, h.Settings.Backup.Folder+"/")
	if info, err := os.Stat(target); err == nil && info.IsDir() || os.IsPathSeparator(target[len(target)-1]) {
		target = filepath.Join(target, backup.Name(time.Now()))
	}
	if _, err := os.Lstat(target); err == nil { // it could be a database that a bot is writing to
		return fmt.Errorf("%s exists, and a backup replaces nothing: name another file, or a folder", target)
	}
	database, err := openReadable(source)
	if err != nil {
		return err
	}
	defer database.Close()
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	if err := database.Backup(target); err != nil {
		return err
	}
	fmt.Fprintln(out, target)
	found, err := verifyBackup(target)
	if err != nil {
		return err
	}
	fmt.Fprintf(h.Log, "Copied and verified %d live and %d finished games from %s.\n", found.Live, found.Finished, storage.Redact(source))
	return nil
}

func verifyBackup(path string) (storage.Report, error) {
	store, err := storage.OpenReadOnly(path)
	if err != nil {
		return storage.Report{}, err
	}
	defer store.Close()
	found, err := store.Check()
	if n := len(found.Damage); n > 0 {
		err = fmt.Errorf("%s holds damaged records (%d), so keep your older backups, and run doctor", path, n)
	}
	return found, err
}

// Migrate copies the games from their file to an empty PostgreSQL database, and prints what it did.
func Migrate(out io.Writer, path, url string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is nothing to copy: %w", err)
	}
	source, err := storage.OpenReadOnly(path)
	if err != nil {
		return err
	}
	defer source.Close()
	report, err := source.Check()
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", path, err)
	}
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

// copyToEmpty looks first, since opening the target for writing would upgrade a database that an older bot is using.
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
