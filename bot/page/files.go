package page

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"gomokubot/bot/internal/text"
)

//go:embed static
var embedded embed.FS

// contentTypes does not ask the system, whose table may be wrong.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".svg": "image/svg+xml", ".json": "application/json",
}

// file is a response that never changes while the process runs.
type file struct {
	contentType, tag  string
	plain, compressed []byte
}

// files compresses the embedded files and the labels, when they are first needed.
var files = sync.OnceValue(func() (all struct {
	shell, rootShell file
	static, words    map[string]file
}) {
	// Errors cannot happen: all of this is in the binary, and is written to memory.
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestCompression)
	pack := func(name string, plain []byte) file {
		var compressed bytes.Buffer
		packer.Reset(&compressed)
		_, _ = packer.Write(plain)
		packer.Close()
		return file{contentTypes[path.Ext(name)], fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(plain)), plain, compressed.Bytes()}
	}
	all.static, all.words = map[string]file{}, map[string]file{}
	entries, _ := embedded.ReadDir("static")
	for _, entry := range entries {
		plain, _ := embedded.ReadFile("static/" + entry.Name())
		all.static[entry.Name()] = pack(entry.Name(), plain)
	}
	const shell = "index.html"
	all.shell = all.static[shell]
	all.rootShell = pack(shell, bytes.ReplaceAll(all.shell.plain, []byte("../../"), nil))
	delete(all.static, shell)
	for _, tag := range text.Languages() {
		plain, _ := json.Marshal(labels(tag))
		all.words[tag] = pack("words.json", plain)
	}
	return all
})

// serveShell gives the same file for every number, and so tells nothing of any game.
func serveShell(w http.ResponseWriter, r *http.Request) error { return files().shell.serve(w, r) }

func serveRootShell(w http.ResponseWriter, r *http.Request) error {
	return files().rootShell.serve(w, r)
}

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	if f, ok := files().static[r.PathValue("name")]; ok {
		return f.serve(w, r)
	}
	return errNotFound
}

func serveWords(w http.ResponseWriter, r *http.Request) error {
	return files().words[text.For(languagesOf(r)...).Language()].serve(w, r)
}

// addSlash leads to where the page's relative addresses work. It is relative too, since a proxy may have cut the path.
func addSlash(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Location", "./"+path.Base(r.URL.EscapedPath())+"/")
	w.WriteHeader(http.StatusTemporaryRedirect)
	return nil
}

func (f file) serve(w http.ResponseWriter, r *http.Request) error {
	header := w.Header()
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", f.tag)
	header.Set("Vary", "Accept-Encoding")
	switch {
	case strings.Contains(r.Header.Get("If-None-Match"), f.tag):
		w.WriteHeader(http.StatusNotModified)
	case strings.Contains(r.Header.Get("Accept-Encoding"), "gzip"):
		header.Set("Content-Encoding", "gzip")
		writeFile(w, f.contentType, f.compressed)
	default:
		writeFile(w, f.contentType, f.plain)
	}
	return nil
}

func writeFile(w http.ResponseWriter, contentType string, data []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	_, _ = w.Write(data) // nobody is left to tell
}
