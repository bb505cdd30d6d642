package backup

import (
	"os"
	"path/filepath"
	"slices"
	"time"
)

// File is a backup, whoever made it.
type File struct {
	Path string
	Made time.Time
	Size int64
	// Dated is set if its name is one that the bot gives.
	Dated bool
	// scheduled is set if its name is one that the schedule gives, and so may delete.
	scheduled bool
}

// List returns the .db files in a folder, the oldest first.
func List(folder string) (files []File) {
	entries, _ := os.ReadDir(folder) // no folder, no backups
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(path); err == nil && !info.IsDir() && filepath.Ext(path) == ".db" {
			files = append(files, newFile(path, info))
		}
	}
	slices.SortStableFunc(files, func(a, b File) int { return a.Made.Compare(b.Made) })
	return files
}

// newFile prefers the date in the name, since copying a file changes its own.
func newFile(path string, info os.FileInfo) File {
	f := File{Path: path, Made: info.ModTime(), Size: info.Size()}
	for _, layout := range []string{manualName, scheduledName} {
		if at, err := time.Parse(layout, info.Name()); err == nil {
			f.Made, f.Dated, f.scheduled = at, true, layout == scheduledName
		}
	}
	return f
}
