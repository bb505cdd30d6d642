//go:build unix

package e2e

import (
	"cmp"
	"syscall"
)

// limitFiles fails this process's writes past a size, or with 0 lifts that limit.
func limitFiles(size uint64) {
	var limit syscall.Rlimit
	err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)
	limit.Cur = cmp.Or(size, limit.Max)
	if err := cmp.Or(err, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)); err != nil {
		panic(err)
	}
}
