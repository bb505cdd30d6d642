//go:build !unix

package storage

import "io/fs"

// isNameless is never so on Windows, which refuses to delete an open database.
func isNameless(fs.FileInfo) bool { return false }
