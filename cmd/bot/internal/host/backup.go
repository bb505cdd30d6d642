package host

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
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

// verifyBackup also fails over single damaged records, which a restore accepts.
func verifyBackup(path string) (storage.Report, error) {
	store, found, err := openChecked(path)
	if err != nil {
		return found, err
	}
	defer store.Close()
	if n := len(found.Damage); n > 0 {
		return found, fmt.Errorf("%s holds damaged records (%d), so keep your older backups, and run doctor", path, n)
	}
	return found, nil
}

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

// keepBackupOfLostFile takes the latest backup out of the rotation, or the backups of a new, empty file would replace it.
func (h *Host) keepBackupOfLostFile() {
	const warning = "there is no data file, but there are backups, so the bot starts with no games. To get them back, stop it and run restore"
	if kept, err := h.backupSchedule().KeepLatest(); err != nil {
		h.logger.Warn(warning, "error", err)
	} else if kept != "" {
		h.logger.Warn(warning, "backup", kept)
	}
}
