package tool

import (
	"errors"
	"fmt"
	"os"
	"runtime/pprof"
)

// Profile does the work, and writes its CPU profile unless the path is empty.
func Profile(path string, work func() error) (err error) {
	if path == "" {
		return work()
	}
	file, err := os.Create(path)
	if err != nil {
		return fmt.Errorf("cannot write the profile: %w", err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	return work()
}
