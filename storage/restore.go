package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"
)

// replacedSuffix starts the ending of a file that a backup has taken the place of.
const replacedSuffix = ".before-restore-"

// RestoreTo makes the file at path a copy of this database. A file that was there stays under the name that it returns.
// It fails with ErrLocked if a bot is using that file. A crash leaves a whole database at path.
func (s *Store) RestoreTo(path string) (kept string, err error) {
	if err := checkReplaceable(path); err != nil {
		return "", err
	}
	path = LinkTarget(path)
	err = publish(path, s.backend.backup, func(draft, path string) error {
		old, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return os.Rename(draft, path)
		} else if err != nil {
			return err
		}
		kept = path + replacedSuffix + time.Now().UTC().Format("20060102-150405.000")
		if err := os.Link(path, kept); err != nil {
			return fmt.Errorf("the file that is there cannot be kept (%w): move it away first", errors.Unwrap(err))
		}
		if file, err := os.Open(draft); err == nil {
			copyOwner(file, old)
			_ = file.Close() // it was only read
		}
		return os.Rename(draft, path)
	})
	if err != nil {
		return "", fmt.Errorf("cannot restore to %s: %w", path, explainFull(err))
	}
	return kept, nil
}

// checkReplaceable accepts a file that is missing, sound, damaged or too new, but none that it cannot tell to be idle.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	switch {
	case IsURL(path) || isMistakenURL(path):
		return fmt.Errorf("cannot restore to %s: name a file, or write postgres://user:password@host:port/database", Redact(path))
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("cannot restore to %s, which is no file: name the data file, such as gomoku.db", path)
	}
	present, err := OpenReadOnly(path)
	switch {
	case err == nil:
		return present.Close()
	case errors.Is(err, ErrDamaged), errors.Is(err, ErrTooNew):
		return nil
	default:
		return err
	}
}

// Replaced lists the files that RestoreTo has kept beside the one at path.
func Replaced(path string) []string {
	return beside(LinkTarget(path), func(ending string) bool { return strings.HasPrefix(ending, replacedSuffix) })
}
