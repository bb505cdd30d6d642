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
}

// List returns the .db files in a folder, the oldest first.
func List(folder string) (files []File) {
	entries, _ := os.ReadDir(folder) // no folder, no backups
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(path); err == nil && !info.IsDir() && filepath.Ext(path) == ".db" {
			files = append(files, File{Path: path, Made: madeAt(info), Size: info.Size()})
		}
	}
	slices.SortStableFunc(files, func(a, b File) int { return a.Made.Compare(b.Made) })
	return files
}

// madeAt prefers the date in the name, since copying a file changes its own.
func madeAt(info os.FileInfo) time.Time {
	for _, layout := range []string{manualName, scheduledName} {
		if at, err := time.Parse(layout, info.Name()); err == nil {
			return at
		}
	}
	return info.ModTime()
}
