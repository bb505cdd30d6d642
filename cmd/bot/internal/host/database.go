package host

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gomokubot/storage"
)

// openStore opens the database, unless it is open. It also starts the control socket, and a watch that logs a failure of the file.
func (h *Host) openStore(path string) error {
	if h.store != nil {
		return nil
	}
	store, err := storage.Open(path)
	if err != nil {
		return err
	}
	h.store = store
	if upgrade, ok := store.Upgraded(); ok { // a warning, since demo and play log nothing less
		h.logger.Warn("upgraded the database. Delete the copy once you will not go back", "from", upgrade.From, "to", upgrade.To, "copy", upgrade.Copy)
	}
	if n := store.DamagedAtOpen(); n > 0 {
		h.logger.Warn("the database holds damaged records. Restore a backup, or each is set aside when the bot meets it", "records", n)
	}
	watched := make(chan error, 1)
	go func() {
		halt := store.Watch()
		if halt != nil {
			h.logger.Error("no game can go on until the bot is restarted", "error", halt)
			h.halted.Store(store)
		}
		watched <- halt
	}()
	h.stops = append(h.stops, func() {
		// Close can report what Watch has not: a file that was lost at the last moment, or saved only now.
		err := store.Close()
		if halt := <-watched; err != nil && (halt == nil || err.Error() != halt.Error()) {
			h.logger.Error("the database was not closed as usual", "error", err)
		}
	})
	if store.Shared() {
		return nil
	}
	if err := h.serveControl(path); err != nil {
		h.logger.Warn("backup and doctor will work only while the bot is stopped", "error", err)
	}
	return nil
}

// readable is a database, open here or in the running bot.
type readable interface {
	Check() (storage.Report, error)
	Backup(path string) error
	Close() error
}

// openReadable asks a running bot first, since only that knows whether the file at the path
// is the one that it uses. It fails with os.ErrNotExist rather than make a new file.
func (h *Host) openReadable() (readable, error) {
	path := h.Settings.Storage.Path
	running := runningBot{path}
	if isFilePath(path) {
		if connection, err := running.dial(); err == nil {
			connection.Close()
			return running, nil
		}
		switch info, err := os.Stat(path); {
		case err != nil:
			return nil, fmt.Errorf("no database: %w. %s", err, cmp.Or(suggestLocal(path), h.howToNameDatabase()))
		case info.IsDir():
			return nil, h.checkDataPath()
		}
	}
	store, err := storage.OpenReadOnly(path)
	switch {
	case errors.Is(err, storage.ErrLocked):
		return running, nil
	case err != nil:
		return nil, h.nameDatabaseSource(err)
	}
	return store, nil
}

// isFilePath is false for a PostgreSQL URL, and for any other connection string.
func isFilePath(path string) bool { return !storage.IsURL(path) && storage.Redact(path) == path }

func (h *Host) howToNameDatabase() string {
	if source := h.Settings.Sources.Database; source.Given {
		return "Put the right path in " + source.String()
	}
	return "Name one with --db or GOMOKU_DB"
}

// nameDatabaseSource adds to an error of storage's, which knows only the path.
func (h *Host) nameDatabaseSource(err error) error {
	if source := h.Settings.Sources.Database; source.Given {
		return fmt.Errorf("%s: %w", source, err)
	}
	return err
}

// openChecked opens a file read-only, and reads every record of it.
func openChecked(path string) (*storage.Store, storage.Report, error) {
	store, err := storage.OpenReadOnly(path)
	if err != nil {
		return nil, storage.Report{}, err
	}
	found, err := store.Check()
	if err != nil {
		store.Close()
		return nil, found, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return store, found, nil
}

// LocalPath names the file of the demo or play command. It is beside the bot's database, which may be in use.
func LocalPath(database, command string) string {
	if storage.IsURL(database) {
		database = "gomoku.db"
	}
	extension := filepath.Ext(database)
	return strings.TrimSuffix(database, extension) + "-" + command + extension
}

// suggestLocal names a file that may be meant in place of a missing database, or returns "".
func suggestLocal(database string) string {
	for _, command := range []string{"demo", "play"} {
		if path := LocalPath(database, command); exists(path) {
			return fmt.Sprintf("The games of `gomoku-bot %s` are in %s: for those, add --db %[2]s", command, path)
		}
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
