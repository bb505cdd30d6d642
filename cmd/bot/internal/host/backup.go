package host

import (
	"cmp"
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
	if target == "" {
		if err := h.checkBackupFolder(); err != nil {
			return err
		}
	}
	source, target := h.Settings.Storage.Path, cmp.Or(target, h.Settings.Backup.Folder+"/")
	if info, err := os.Stat(target); err == nil && info.IsDir() || os.IsPathSeparator(target[len(target)-1]) {
		target = filepath.Join(target, backup.Name(time.Now()))
	}
	if _, err := os.Lstat(target); err == nil { // it could be a database that a bot is writing to
		return fmt.Errorf("%s exists, and a backup replaces nothing: name another file, or a folder", target)
	}
	database, err := h.openReadable()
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

func (h *Host) makeBackupFolder() error {
	if err := h.checkBackupFolder(); err != nil {
		return err
	}
	return os.MkdirAll(h.Settings.Backup.Folder, 0o700)
}

func (h *Host) writeScheduledBackup(path string) error {
	if err := h.makeBackupFolder(); err != nil {
		return err
	}
	return h.store.Backup(path)
}

// keepBackupOfLostFile is for a data file that has just been made. If there are backups it warns,
// and takes the latest scheduled one out of the rotation, or the backups of the new file would replace it.
func (h *Host) keepBackupOfLostFile() {
	if !h.hasBackups() {
		return
	}
	details := []any{"database", h.Settings.Storage.Path, "folder", h.Settings.Backup.Folder}
	if kept, err := h.backupSchedule().KeepLatest(); err != nil {
		details = append(details, "error", err)
	} else if kept != "" {
		details = append(details, "backup", kept)
	}
	h.logger.Warn("there is no data file, but there are backups, so the bot starts with no games. "+
		"To get them back, stop it and run restore. If the file is elsewhere, correct "+h.Settings.Sources.Database.String(), details...)
}
