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
}

// List returns the .db files in a folder, the oldest first.
func List(folder string) (files []File) {
	entries, _ := os.ReadDir(folder) // no folder, no backups
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(path); err == nil && !info.IsDir() && filepath.Ext(path) == ".db" {
			made, dated := madeAt(info)
			files = append(files, File{Path: path, Made: made, Size: info.Size(), Dated: dated})
		}
	}
	slices.SortStableFunc(files, func(a, b File) int { return a.Made.Compare(b.Made) })
	return files
}

// madeAt prefers the date in the name, since copying a file changes its own.
func madeAt(info os.FileInfo) (made time.Time, dated bool) {
	for _, layout := range []string{manualName, scheduledName} {
		if at, err := time.Parse(layout, info.Name()); err == nil {
			return at, true
		}
	}
	return info.ModTime(), false
}
