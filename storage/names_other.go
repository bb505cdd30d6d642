//go:build !unix

package storage

import (
	"io/fs"
	"os"
)

// isNameless is always false on Windows, which refuses to delete an open database.
func isNameless(fs.FileInfo) bool { return false }

// copyOwner leaves it to the folder, from which a file on Windows takes its permissions.
func copyOwner(*os.File, fs.FileInfo) {}
