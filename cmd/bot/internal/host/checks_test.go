package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestALinkIntoAMissingFolderIsNamedBeforeAStart(t *testing.T) {
	var h Host
	h.Settings.Storage.Path = filepath.Join(t.TempDir(), "gomoku.db")
	if err := os.Symlink(filepath.Join("volume", "games.db"), h.Settings.Storage.Path); err != nil {
		t.Skip("skipped: this system makes no links:", err)
	}
	if err := h.checkDataPath(); err == nil || !strings.Contains(err.Error(), "volume, which does not exist") {
		t.Errorf("got %v", err)
	}
}
