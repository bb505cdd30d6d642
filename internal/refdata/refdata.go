// Package refdata locates the reference data that some tests check against.
// The data holds third-party files, so it is not part of the repository.
package refdata

import (
	"os"
	"path/filepath"
	"testing"
)

const variable = "GOMOKU_TEST_DATA"

// Find returns the path of a reference file. When GOMOKU_TEST_DATA is unset it
// reports false; when the variable is set, a missing file fails the test.
func Find(tb testing.TB, name string) (string, bool) {
	tb.Helper()
	dir := os.Getenv(variable)
	if dir == "" {
		return "", false
	}
	path := filepath.Join(dir, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Fatalf("%s is set, but: %v", variable, err)
	}
	return path, true
}

// Read returns a reference file, or skips the test when there is no reference data.
func Read(tb testing.TB, name string) []byte {
	tb.Helper()
	path, ok := Find(tb, name)
	if !ok {
		tb.Skipf("skipped: set %s to a folder that holds %s", variable, name)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}
