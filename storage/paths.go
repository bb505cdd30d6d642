package storage

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// lastingPath returns a name for an open file that does not depend on the working folder, if that leads
// to it. It may not: Abs drops ".." without following links, and a folder above may be closed to this user.
func lastingPath(path string, own fs.FileInfo) string {
	absolute, _ := filepath.Abs(path) // Stat fails if this does
	if named, err := os.Stat(absolute); err == nil && os.SameFile(own, named) {
		return absolute
	}
	return path
}

// LinkTarget returns where a symbolic link leads, whether or not a file is there. Any other path is its own target.
func LinkTarget(path string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.EvalSymlinks(filepath.Dir(path)) // the link was just read there
			target = filepath.Join(folder, target)
		}
		path = target
	}
	return path
}

// beside lists the files whose names are that of path and a wanted ending.
func beside(path string, wanted func(ending string) bool) (paths []string) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // no folder, no files
	for _, entry := range entries {
		if ending, found := strings.CutPrefix(entry.Name(), filepath.Base(path)); found && wanted(ending) {
			paths = append(paths, path+ending)
		}
	}
	return paths
}
