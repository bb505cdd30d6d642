package telegram

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyTheBotsFolderOfALocalServerIsRead(t *testing.T) {
	api, err := newAPI("1:secret", "http://127.0.0.1:1")
	root := t.TempDir()
	folder := filepath.Join(root, "1~secret")
	err = errors.Join(err, os.Mkdir(folder, 0o700),
		os.WriteFile(filepath.Join(folder, "game"), []byte("h8 i9"), 0o600), os.WriteFile(filepath.Join(root, "other"), []byte("x"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := api.readLocal(filepath.Join(folder, "game"), 2); err != nil || string(data) != "h8" {
		t.Errorf("got %q, %v", data, err)
	}
	for _, path := range []string{filepath.Join(root, "other"), folder + "/../other"} {
		if _, err := api.readLocal(path, 2); !errors.Is(err, errOutsideFiles) {
			t.Errorf("%s gave %v", path, err)
		}
	}
	_, err = api.readLocal(filepath.Join(root, "unshared", "1~secret", "game"), 2)
	if words := api.explain("download a file", err).Error(); !strings.Contains(words, "--local") || strings.Contains(words, "secret") {
		t.Errorf("got %s", words)
	}
}
