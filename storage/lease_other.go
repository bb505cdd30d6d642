//go:build !linux

package storage

import "os"

// fileLease does nothing, since only Linux has leases. Windows itself refuses to truncate a mapped file.
type fileLease struct{}

func (*fileLease) take(*os.File) (release func()) { return func() {} }
