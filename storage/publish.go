package storage

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// draftInfix is in the name of a file that is not yet whole.
const draftInfix = ".new-"

// publish builds a file under another name, so that a crash leaves either all of it or none.
func publish(path string, build func(draft string) error, move func(draft, path string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+draftInfix+"*")
	if err != nil {
		return errors.Unwrap(err) // the draft's name would only confuse
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	// While the draft is open here, a commit to it would wait in vain for its lease.
	if err := errors.Join(draft.Close(), build(draft.Name())); err != nil {
		return err
	}
	built, err := os.OpenFile(draft.Name(), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(built.Sync(), built.Close()); err != nil {
		return err
	}
	if err := move(draft.Name(), path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync() // not every system can sync a folder
		_ = folder.Close()
	}
}

// moveUnlessTaken fails with fs.ErrExist rather than replace a file, as a rename would.
func moveUnlessTaken(from, to string) error {
	err := os.Link(from, to)
	if err == nil {
		_ = os.Remove(from) // a second name does no harm
		return nil
	}
	if _, err := os.Lstat(to); err == nil {
		return fs.ErrExist
	}
	return os.Rename(from, to) // the file system has no links
}
