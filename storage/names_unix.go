//go:build unix

package storage

import (
	"io/fs"
	"syscall"
)

// isNameless reports whether the system counts no name for a file.
func isNameless(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 0
}
