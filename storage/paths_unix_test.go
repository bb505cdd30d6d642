//go:build unix

package storage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAPathThatLeavesALinkedFolderIsNotTakenForDeleted(t *testing.T) {
	root := t.TempDir()
	check(t, os.MkdirAll(filepath.Join(root, "releases", "3"), 0o700))
	check(t, os.Symlink(filepath.Join("releases", "3"), filepath.Join(root, "current")))
	t.Chdir(filepath.Join(root, "current"))

	s := openAt(t, "../games.db")
	update(t, s, increment)
	check(t, s.Close())
	if got := counter(t, openAt(t, filepath.Join(root, "releases", "games.db"))); got != "1" {
		t.Errorf("a restart finds %q", got)
	}
}

func TestALinkedFileIsMadeAndPutBackWhereTheLinkLeads(t *testing.T) {
	root := t.TempDir()
	link, file := filepath.Join(root, "games.db"), filepath.Join(root, "disk", "games.db")
	check(t, os.Mkdir(filepath.Dir(file), 0o700))
	check(t, os.Symlink(filepath.Join("disk", "games.db"), link))

	s := openAt(t, link)
	update(t, s, increment)
	check(t, os.Remove(file))
	if err := s.Close(); !errors.Is(err, ErrHalted) || !strings.Contains(err.Error(), "has put it back") {
		t.Errorf("got %v", err)
	}
	if got := counter(t, openAt(t, file)); got != "1" {
		t.Errorf("a restart finds %q", got)
	}
}

func TestAFileThatIsDeletedBehindItsMountHaltsTheStore(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	u := newUsed(t)
	check(t, u.Close())
	held := must(os.Open(u.path))
	defer held.Close()

	// Like a bind mount, this path leads to the file even once that is deleted.
	s := openAt(t, fmt.Sprintf("/proc/self/fd/%d", held.Fd()))
	update(t, s, increment)
	check(t, os.Remove(u.path))
	if err := s.Update(increment); !errors.Is(err, ErrHalted) {
		t.Errorf("a write that a restart would lose got %v", err)
	}
}
