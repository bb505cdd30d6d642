package host

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gomokubot/internal/backup"
	"gomokubot/storage"
)

// Backups returns the files in the backups' folder.
func (h *Host) Backups() (paths []string) {
	entries, _ := os.ReadDir(h.Settings.Backup.Folder) // without a folder there are none
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".db") {
			paths = append(paths, filepath.Join(h.Settings.Backup.Folder, entry.Name()))
		}
	}
	return paths
}

// RestoreFrom is Restore for a backup that is no file yet.
func (h *Host) RestoreFrom(out io.Writer, content io.Reader) error {
	if err := os.MkdirAll(h.Settings.Backup.Folder, 0o700); err != nil {
		return err
	}
	draft := filepath.Join(h.Settings.Backup.Folder, "standard-input")
	if err := backup.Save(draft, content); err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft) }()
	return h.Restore(out, draft)
}

// Restore makes a backup the database, once it is verified. A file that was there is kept; PostgreSQL must be empty.
func (h *Host) Restore(out io.Writer, from string) error {
	source, found, err := openBackup(from)
	if err != nil {
		return err
	}
	defer source.Close()
	path, kept := h.Settings.Storage.Path, ""
	if storage.IsURL(path) {
		err = copyToEmpty(source, path)
	} else {
		kept, err = source.RestoreTo(path)
	}
	if errors.Is(err, storage.ErrLocked) {
		return fmt.Errorf("a bot is using %s, so nothing was changed. Stop it first", path)
	} else if err != nil {
		return err
	}
	if kept != "" {
		fmt.Fprintf(out, "The database that was there is now %s. It holds players' data, so delete it once all is well.\n", kept)
	}
	if n := len(found.Damage); n > 0 {
		fmt.Fprintf(out, "Damaged records: %d. The bot sets each aside when it meets it.\n", n)
	}
	fmt.Fprintf(out, "Restored %d live and %d finished games to %s. Now start the bot.\n", found.Live, found.Finished, storage.Redact(path))
	return nil
}

func openBackup(path string) (source *storage.Store, found storage.Report, err error) {
	if source, err = storage.OpenReadOnly(path); err == nil {
		if found, err = source.Check(); err != nil {
			_ = source.Close() // err says more
		}
	}
	switch {
	case errors.Is(err, storage.ErrDamaged): // storage's own advice is to restore a backup
		err = fmt.Errorf("%s is no whole backup, so nothing was changed. Name another", path)
	case err != nil:
		err = fmt.Errorf("nothing was changed: %w", err)
	}
	return source, found, err
}
