package storage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// watchInterval is how soon an idle bot notices what has happened to its file.
	watchInterval = 500 * time.Millisecond
	// walkShare keeps the walks to a twentieth of the time, on a file whose date keeps changing.
	walkShare = 20

	rescuedSuffix = ".rescued-"
	rescuedTime   = "20060102-150405"
)

// Watch blocks until the store is closed, and then returns nil, or until its file fails.
// Then it saves what the store still holds, and returns an ErrHalted that says where.
//
// Transactions fail without Watch too, but nothing is saved before Close.
func (s *Store) Watch() error {
	f, ok := s.backend.(*boltFile)
	if !ok {
		return nil
	}
	ticks := time.NewTicker(watchInterval)
	defer ticks.Stop()
	for nextWalk := time.Now(); ; {
		select {
		case <-f.closed:
			return nil
		case <-f.guard.alarm:
		case <-ticks.C:
		}
		err := f.guard.check()
		if began := time.Now(); err == nil && began.After(nextWalk) && f.guard.takeDoubt() {
			err = f.verify()
			nextWalk = began.Add(walkShare * time.Since(began))
		}
		if errors.Is(err, ErrHalted) {
			return f.rescue()
		}
	}
}

// Rescued lists the files in which Watch or Close has saved the games of the file at path.
func Rescued(path string) (saved []string) {
	return beside(LinkTarget(path), func(ending string) bool {
		stamp, found := strings.CutPrefix(ending, rescuedSuffix)
		_, err := time.Parse(rescuedTime, stamp)
		return found && err == nil
	})
}

// verify walks the whole file while writers go on, and halts the store if it is damaged.
func (f *boltFile) verify() error {
	f.mu.Lock()
	tx, err := f.begin(false) // it keeps the head's pages from being reused
	head, _ := f.guard.ownHead()
	f.mu.Unlock()
	if err != nil {
		return err
	}
	defer end(tx)
	if _, err = verifyFile(f.guard.file, head); errors.Is(err, ErrDamaged) {
		return f.guard.haltDamaged(err)
	}
	return err
}

// rescue saves what a halted store holds, unless it has done so, and returns an error that says what happened and what to do.
func (f *boltFile) rescue() error {
	f.rescuing.Lock()
	defer f.rescuing.Unlock()
	h := *f.guard.halted.Load()
	if f.rescued {
		return &h
	}
	remedy, err := f.save(h.cause)
	if err != nil {
		remedy = fmt.Sprintf("Its games could not be saved (%v). Mend that before you stop the bot, which will then try again", err)
	}
	h.remedy, f.rescued = remedy, err == nil
	f.guard.halted.Store(&h)
	return &h
}

// save writes the games of a deleted or replaced file to a new one, and returns what the host should do next.
func (f *boltFile) save(cause error) (remedy string, err error) {
	const lost = "Nothing could be saved from it. Restore a backup, unless you just have, and restart the bot"
	if !errors.Is(cause, errDeleted) && !errors.Is(cause, errReplaced) {
		if errors.Is(cause, errTruncated) && f.verifyHalted() == nil {
			return "Every game is still in it: restart the bot", nil
		}
		return lost, nil
	}
	if err := f.verifyHalted(); errors.Is(err, ErrDamaged) {
		return lost, nil
	} else if err != nil {
		return "", err
	}

	path := LinkTarget(f.guard.path)
	saved := path + rescuedSuffix + time.Now().UTC().Format(rescuedTime)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	if err := publish(saved, f.compact, os.Rename); err != nil {
		return "", explainFull(err)
	}
	if moveUnlessTaken(saved, path) != nil { // the host may have just put a backup there
		return fmt.Sprintf("Its games are saved in %s. Restart the bot to use the file that is in its place, "+
			"or first stop it and move the saved one there", saved), nil
	}
	syncFolder(filepath.Dir(path))
	return "The bot has put it back, with every game: restart the bot", nil
}

// verifyHalted checks that the open file, wherever it is now, still holds this process's last commit.
func (f *boltFile) verifyHalted() error {
	head, intact := f.guard.ownHead()
	if !intact {
		return ErrDamaged
	}
	_, err := verifyFile(f.guard.file, head)
	return err
}

// explain adds the outcome of the rescue to an ErrHalted, for Check and Backup.
// The result is ErrDamaged too if damage is what halted the store.
func (f *boltFile) explain(err error) error {
	if !errors.Is(err, ErrHalted) {
		return err
	}
	err = f.rescue()
	if h := f.guard.halted.Load(); errors.Is(h.cause, ErrDamaged) {
		return fmt.Errorf("%w %s: %w. %s", ErrHalted, h.path, h.cause, h.remedy)
	}
	return err
}
