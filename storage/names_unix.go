//go:build unix

package storage

import (
	"io/fs"
	"os"
	"syscall"
)

// isNameless reports whether the system counts no name for a file.
func isNameless(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 0
}

// copyOwner gives a file another's owner and group, if this process may.
func copyOwner(file *os.File, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}
