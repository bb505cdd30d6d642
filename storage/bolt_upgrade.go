package storage

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"
)

// copySuffix ends the name of the copy that an upgrade saves. copyEnding matches it, and a number after it.
const copySuffix = ".format-%d-copy"

var copyEnding = regexp.MustCompile(`^\.format-\d+-copy(-\d+)?$`)

// upgrade saves a copy of a file in an older format, and then changes it in one commit. No other process has the file open.
func (f *boltFile) upgrade() (Upgrade, error) {
	// The format is read again, since another process may have upgraded the file before this one got the lock.
	var from int
	err := f.view(func(r records) (err error) {
		from, err = readFormat(r)
		return err
	})
	if err != nil {
		return Upgrade{}, fmt.Errorf("%w%s", err, advice(err))
	}
	if from == formatVersion {
		return Upgrade{}, nil
	}

	saved, err := f.saveCopy(from)
	if err = explainFull(err); err != nil {
		remedy := "Let the bot write in that folder"
		if errors.Is(err, ErrFull) {
			remedy = fmt.Sprintf("Make room for %d MB", (f.guard.info.Size()+2*growthStep)>>20)
		}
		return Upgrade{}, fmt.Errorf("the upgrade to format %d must first save a copy as %s: %w. The file was not changed. %s, and start again",
			formatVersion, saved, err, remedy)
	}
	if err := f.update(upgradeRecords, urgent); err != nil {
		remedy := "Check the disk"
		if errors.Is(err, ErrFull) {
			remedy = "Make room on it"
		}
		return Upgrade{}, fmt.Errorf("the upgrade to format %d failed: %w. Every game is in the copy %s. %s, and start again",
			formatVersion, err, saved, remedy)
	}
	return Upgrade{From: from, To: formatVersion, Copy: saved}, nil
}

// saveCopy returns the copy's path even if it fails. It keeps a copy that an
// interrupted upgrade has left, or else a bot that is restarted again and again would fill the disk.
func (f *boltFile) saveCopy(format int) (path string, err error) {
	first := LinkTarget(f.guard.path) + fmt.Sprintf(copySuffix, format)
	for _, draft := range beside(first, func(ending string) bool { return strings.Contains(ending, draftInfix) }) {
		_ = os.Remove(draft) // a crash left it, and it only takes room
	}
	for n := 1; ; n++ {
		path = numbered(first, "-", n)
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return path, publish(path, f.copyBytes, moveUnlessTaken)
		case err != nil:
			return path, err
		case info.Mode().IsRegular() && !os.SameFile(info, f.guard.info) && f.hasTwinAt(path, format):
			return path, nil
		}
	}
}

// copyBytes fills an empty file, and gives it the database's mode and owner.
func (f *boltFile) copyBytes(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	own := f.guard.info
	_, err = io.Copy(file, io.NewSectionReader(f.guard.file, 0, own.Size()))
	copyOwner(file, own)
	_ = file.Chmod(own.Mode().Perm()) // not every file system has modes, and the draft's is the strictest
	// The check finds a file that was cut short or overwritten meanwhile.
	return errors.Join(err, file.Close(), f.guard.check())
}

// hasTwinAt reports whether the file at path has the same records.
// The bytes may differ, since a commit that fails may have written to free pages.
func (f *boltFile) hasTwinAt(path string, format int) bool {
	twin, err := checkAndOpen(path, readOnly)
	if err != nil {
		return false
	}
	defer twin.db.Close()
	_ = twin.guard.file.Sync() // the host may have just made it; ours are on disk
	if twin.found.version != format {
		return false
	}
	err = f.view(func(own records) error {
		return twin.view(func(other records) error { return compare(own, other) })
	})
	return err == nil
}

func (f *boltFile) copies() ([]string, error) {
	return beside(LinkTarget(f.guard.path), copyEnding.MatchString), nil
}
