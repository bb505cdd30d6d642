package storage

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestARestoreFollowsALinkAndKeepsWhatWasThere(t *testing.T) {
	folder := must(filepath.EvalSymlinks(t.TempDir()))
	source, link, target := must(Open(filepath.Join(folder, "backup.db"))), filepath.Join(folder, "link.db"), filepath.Join(folder, "target.db")
	defer source.Close()
	if err := os.Symlink(target, link); err != nil {
		t.Skipf("skipped: %v", err)
	}
	if kept, err := source.RestoreTo(link); kept != "" || err != nil || must(os.Readlink(link)) != target {
		t.Fatalf("to a link that leads nowhere: got %q, %v", kept, err)
	}
	if err := os.WriteFile(target, []byte("damaged"), 0o600); err != nil {
		t.Fatal(err)
	}
	kept := must(source.RestoreTo(link))
	if string(must(os.ReadFile(kept))) != "damaged" || !slices.Equal(Replaced(link), []string{kept}) {
		t.Errorf("kept %s, and lists %v", kept, Replaced(link))
	}
	if err := must(Open(target)).Close(); err != nil {
		t.Error(err)
	}
}
