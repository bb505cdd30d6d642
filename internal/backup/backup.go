// Package backup keeps copies of the database in a folder.
package backup

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Save writes a file that appears whole or not at all.
func Save(path string, content io.Reader) error {
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = io.Copy(draft, content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

const (
	// The names sort by time. Only those of the schedule are ever deleted.
	manualName    = "gomoku-20060102-150405.db"
	scheduledName = "scheduled-20060102-150405.db"
	retryPause    = 10 * time.Minute
)

// Name returns the file's name for a backup that someone has asked for.
func Name(now time.Time) string { return now.UTC().Format(manualName) }

// Schedule makes backups, and deletes its own but the latest few.
type Schedule struct {
	Folder string
	Every  time.Duration
	Keep   int
	// Source writes a backup to a path, whole or not at all. It makes the folder if that is missing.
	Source func(path string) error
	// Verify finds damage in a backup. While it does, no older one is deleted.
	Verify func(path string) error
	Logger *slog.Logger
}

// Run keeps to the schedule until ctx ends. It goes by the files, so that a restart neither skips a backup nor adds one.
func (s Schedule) Run(ctx context.Context) {
	for wait := time.Until(last(s.past()).Add(s.Every)); ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(wait, s.Every)):
		}
		path := filepath.Join(s.Folder, time.Now().UTC().Format(scheduledName))
		if err := s.Source(path); err != nil {
			wait = retryPause
			s.Logger.Error("a backup failed, and will be tried again", "file", path, "error", err)
			continue
		}
		wait = s.Every
		if err := s.Verify(path); err != nil {
			s.Logger.Error("a backup is not sound", "error", err)
			continue
		}
		s.Logger.Info("made a backup", "file", path)
		if err := s.rotate(); err != nil {
			s.Logger.Warn("an old backup was not deleted", "error", err)
		}
	}
}

// made lists the schedule's backups, the oldest first.
func (s Schedule) made() (times []time.Time) {
	for _, f := range List(s.Folder) {
		if f.scheduled {
			times = append(times, f.Made)
		}
	}
	return times
}

// past is made, without those that a wrong clock has dated in the future. They would pass for the latest.
func (s Schedule) past() []time.Time { return slices.DeleteFunc(s.made(), time.Now().Before) }

func last(times []time.Time) time.Time {
	if len(times) == 0 {
		return time.Time{}
	}
	return times[len(times)-1]
}

// Latest returns when the last scheduled backup was made, or the zero time. One dated in the future counts only if there is no other.
func (s Schedule) Latest() time.Time { return cmp.Or(last(s.past()), last(s.made())) }

// KeepLatest gives the last scheduled backup a name that the schedule never deletes, and returns its path, or "" if there is none.
func (s Schedule) KeepLatest() (path string, err error) {
	at := s.Latest()
	if at.IsZero() {
		return "", nil
	}
	path = filepath.Join(s.Folder, Name(at))
	return path, os.Rename(filepath.Join(s.Folder, at.Format(scheduledName)), path)
}

// rotate deletes the oldest backups, and the drafts that a crash has left.
func (s Schedule) rotate() (err error) {
	stale, _ := fs.Glob(os.DirFS(s.Folder), "scheduled-*.new-*")
	times := s.past()
	for _, at := range times[:max(len(times)-s.Keep, 0)] {
		stale = append(stale, at.Format(scheduledName))
	}
	for _, name := range stale {
		err = errors.Join(err, os.Remove(filepath.Join(s.Folder, name)))
	}
	return err
}
