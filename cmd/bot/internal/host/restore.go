package host

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"gomokubot/internal/backup"
	"gomokubot/storage"
)

// RestoreFrom is Restore for a stream, which it first saves in the backups' folder.
func (h *Host) RestoreFrom(out io.Writer, content io.Reader) error {
	if err := h.makeBackupFolder(); err != nil {
		return err
	}
	draft := filepath.Join(h.Settings.Backup.Folder, "standard-input")
	if err := backup.Save(draft, content); err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft) }()
	return h.restore(out, draft, "standard input")
}

// Restore makes a backup the database, once it is verified. A file that was there is kept; PostgreSQL must be empty.
func (h *Host) Restore(out io.Writer, from string) error { return h.restore(out, from, from) }

func (h *Host) restore(out io.Writer, from, name string) error {
	if err := h.checkDataPath(); err != nil {
		return fmt.Errorf("cannot restore: %w", err)
	}
	if isSameFile(from, h.Settings.Storage.Path) {
		return fmt.Errorf("%s is the database itself: name a backup", name)
	}
	source, found, err := openChecked(from)
	switch {
	case errors.Is(err, storage.ErrDamaged): // storage's own advice is to restore a backup
		return fmt.Errorf("%s is not a whole backup, so nothing was changed. It may be cut short, compressed or another kind of file: unpack it, or use another", name)
	case err != nil:
		return fmt.Errorf("nothing was changed: %w", err)
	}
	defer source.Close()
	path, kept := h.Settings.Storage.Path, ""
	if storage.IsURL(path) {
		err = copyToEmpty(source, path)
	} else {
		kept, err = source.RestoreTo(path)
	}
	switch {
	case errors.Is(err, storage.ErrLocked):
		return fmt.Errorf("a bot is using %s, so nothing was changed. Stop it first", path)
	case errors.Is(err, storage.ErrNotEmpty):
		return fmt.Errorf("cannot restore to %s: %w. Nothing was changed. Stop the bot, rename that database, and create an empty one in its place", storage.Redact(path), err)
	case err != nil:
		return fmt.Errorf("nothing was restored: %w", err)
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
