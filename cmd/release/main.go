// Command release builds the archives of a release into a folder. Run it in the repository's root.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"
)

const program = "./cmd/bot"

func main() {
	folder := flag.String("o", "dist", "the `folder` for the archives")
	targets := flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64", "the systems to build for")
	flag.Parse()
	if err := release(*folder, strings.Split(*targets, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(folder string, targets []string) error {
	version, committed, err := describeCheckout()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for _, name := range targets {
		system, arch, _ := strings.Cut(name, "/")
		root, files := fmt.Sprintf("gomoku-bot-%s-%s-%s", version, system, arch), archive{fstest.MapFS{}, committed}
		if err := (target{system, arch}).fill(files, root, version); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		var packed bytes.Buffer
		extension, err := files.pack(&packed, system)
		if err != nil {
			return err
		}
		path := filepath.Join(folder, root+extension)
		if err := os.WriteFile(path, packed.Bytes(), 0o644); err != nil {
			return err
		}
		fmt.Println(path)
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(packed.Bytes()), root+extension)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// describeCheckout returns the commit's name and time.
func describeCheckout() (version string, committed time.Time, err error) {
	if version, err = output(exec.Command("git", "describe", "--tags", "--always", "--dirty")); err != nil {
		return "", committed, err
	}
	date, err := output(exec.Command("git", "log", "-1", "--format=%cI"))
	if err != nil {
		return "", committed, err
	}
	committed, err = time.Parse(time.RFC3339, date)
	return version, committed.UTC(), err
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(cmd.Args[:2], " "), err)
	}
	return strings.TrimSpace(string(out)), nil
}
