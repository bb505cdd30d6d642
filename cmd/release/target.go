package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// target is a system to build for.
type target struct{ system, arch string }

func (t target) goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.arch)
	return output(cmd)
}

// fill adds the target's files to an archive, in the folder root.
func (t target) fill(files archive, root, version string) error {
	binary, err := t.build(version)
	if err != nil {
		return err
	}
	notices, err := t.notices()
	if err != nil {
		return err
	}
	name := "gomoku-bot"
	if t.system == "windows" {
		name += ".exe"
	}
	files.add(root+"/"+name, binary, 0o755)
	files.add(root+"/NOTICES.txt", notices, 0o644)
	paths, _ := filepath.Glob("docs/*/*")
	paths = append(paths, "README.md", "config.example.toml")
	if t.system == "linux" {
		paths = append(paths, recipes...)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if bytes.HasPrefix(data, []byte("#!")) {
			mode = 0o755
		}
		files.add(root+"/"+strings.Replace(filepath.ToSlash(path), "deploy/archive.", "", 1), data, mode)
	}
	return nil
}

// recipes are named one by one, since deploy can also hold a host's .env. The archive's Dockerfile goes to its top.
var recipes = []string{
	"deploy/archive.Dockerfile", "deploy/compose.yaml", "deploy/example.env",
	"deploy/gomoku-admin", "deploy/gomoku-bot.service", "deploy/gomoku-bot-health.service", "deploy/gomoku-bot-health.timer",
}

func (t target) build(version string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	path := filepath.Join(scratch, "binary")
	if _, err := t.goTool("build", "-trimpath", "-ldflags=-s -w -X main.released="+version, "-o", path, program); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

var noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)

// moreNotices are those that a module keeps elsewhere than at its top.
var moreNotices = map[string]string{
	"github.com/golang/freetype": "licenses/ftl.txt",
	"golang.org/x/image":         "font/gofont/ttfs/README",
}

// notices gathers the licences of Go and of every module in the target's binary. It fails if one has none.
func (t target) notices() ([]byte, error) {
	list, err := t.goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}={{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	folders := map[string]string{}
	if folders["Go"], err = t.goTool("env", "GOROOT"); err != nil {
		return nil, err
	}
	for line := range strings.Lines(list) {
		if module, folder, ok := strings.Cut(strings.TrimSpace(line), "="); ok {
			folders[module] = folder
		}
	}
	notices := []byte("Gomoku Bot holds the software below. Portions are copyright © The FreeType Project (www.freetype.org).\n")
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		paths, _ := filepath.Glob(filepath.Join(folders[module], "*"))
		paths = slices.DeleteFunc(paths, func(path string) bool {
			info, err := os.Stat(path)
			return err != nil || info.IsDir() || !noticeName.MatchString(info.Name())
		})
		if more, ok := moreNotices[strings.Fields(module)[0]]; ok {
			paths = append(paths, filepath.Join(folders[module], more))
		}
		if len(paths) == 0 {
			return nil, fmt.Errorf("found no licence for %s", module)
		}
		for _, path := range paths {
			words, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			notices = fmt.Appendf(notices, "\n===== %s: %s =====\n\n%s", module, filepath.Base(path), words)
		}
	}
	return notices, nil
}
