//go:build !linux

package storage

import "os"

// fileLease is Linux's alone. Windows itself refuses to truncate a mapped file.
type fileLease struct{}

func (*fileLease) take(*os.File) (release func()) { return func() {} }
