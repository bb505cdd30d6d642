package storage

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// leaseWait is how long a commit waits to see what a process that has just opened the file will do with it.
const leaseWait = 100 * time.Millisecond

// fileLease makes another process that opens or truncates the file wait for the commit that is running. So a
// backup that is copied over the file arrives between two commits, and gets no part of either.
// Where the system grants no lease, only the checks on both sides of a commit remain.
type fileLease struct {
	// refused keeps a process that only reads the file, for long, from slowing every commit.
	refused bool
}

func (l *fileLease) take(file *os.File) (release func()) {
	set := func(kind int) error {
		_, err := unix.FcntlInt(file.Fd(), unix.F_SETLEASE, kind)
		return err
	}
	err := set(unix.F_WRLCK)
	for waited := time.Duration(0); errors.Is(err, unix.EAGAIN) && !l.refused && waited < leaseWait; waited += time.Millisecond {
		time.Sleep(time.Millisecond)
		err = set(unix.F_WRLCK)
	}
	l.refused = err != nil
	if l.refused {
		return func() {}
	}
	return func() { _ = set(unix.F_UNLCK) } // it fails only if the lease has run out
}
