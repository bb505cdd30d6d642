package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"testing/fstest"
	"time"
)

// archive holds files by their path. All have one time, so that one commit always makes the same bytes.
type archive struct {
	files    fstest.MapFS
	modified time.Time
}

// add also adds the file's folders, which would otherwise be read-only and have no time.
func (a archive) add(name string, data []byte, mode fs.FileMode) {
	a.files[name] = &fstest.MapFile{Data: data, Mode: mode, ModTime: a.modified}
	if folder := path.Dir(name); folder != "." {
		a.add(folder, nil, fs.ModeDir|0o755)
	}
}

// pack writes the archive as the system's users expect it, and returns the extension for that format.
func (a archive) pack(out io.Writer, system string) (extension string, err error) {
	if system == "windows" {
		packer := zip.NewWriter(out)
		return ".zip", errors.Join(packer.AddFS(a.files), packer.Close())
	}
	compressed := gzip.NewWriter(out)
	packer := tar.NewWriter(compressed)
	return ".tar.gz", errors.Join(packer.AddFS(a.files), packer.Close(), compressed.Close())
}
