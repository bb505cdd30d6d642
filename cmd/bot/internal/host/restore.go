package host

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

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

// Restore makes a backup the database, once it is verified. A file that was there is kept; PostgreSQL must be empty.
func (h *Host) Restore(out io.Writer, content io.Reader) error {
	path, folder, install := h.Settings.Storage.Path, h.Settings.Backup.Folder, restoreToURL
	if !storage.IsURL(path) {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		folder, install = filepath.Dir(path), restoreToFile
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	draft := filepath.Join(folder, "backup-being-restored")
	if err := backup.Save(draft, content); err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft) }()
	found, err := verifyBackup(draft)
	if err != nil && len(found.Damage) == 0 {
		return errors.New("that is no whole backup of this or an earlier version, so nothing was changed. Name another, or check it with doctor --db FILE")
	}
	if err := install(out, draft, path); err != nil {
		return err
	}
	fmt.Fprintf(out, "Restored %d live and %d finished games to %s. Now start the bot.\n", found.Live, found.Finished, storage.Redact(path))
	if n := len(found.Damage); n > 0 {
		fmt.Fprintf(out, "Damaged records: %d. The bot sets each aside when it meets it.\n", n)
	}
	return nil
}

func restoreToFile(out io.Writer, draft, path string) error {
	if database, err := openReadable(path); err == nil {
		_, inUse := database.(runningBot)
		if err := database.Close(); err != nil {
			return err
		}
		if inUse {
			return fmt.Errorf("a bot is using %s, so nothing was changed. Stop it first", path)
		}
	}
	if exists(path) {
		kept := path + ".before-restore-" + time.Now().UTC().Format("20060102-150405.000")
		if err := os.Rename(path, kept); err != nil {
			return err
		}
		fmt.Fprintf(out, "The database that was there is now %s. It holds players' data, so delete it once all is well.\n", kept)
	}
	return os.Rename(draft, path)
}

func restoreToURL(_ io.Writer, draft, url string) error {
	source, err := storage.OpenReadOnly(draft)
	if err != nil {
		return err
	}
	defer source.Close()
	return copyToEmpty(source, url)
}
