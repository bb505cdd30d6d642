package telegram

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// RunLocally makes it a Bot API server in --local mode: it saves a file that is asked for,
// names its absolute path, and serves no download.
func (s *Server) RunLocally() {
	folder := filepath.Join(s.tb.TempDir(), strings.ReplaceAll(s.Token, ":", "~"), "documents")
	s.update(func() { s.folder = folder })
}

func (s *Server) getFile(c call) (any, *refusal) {
	id := c.fields["file_id"]
	file, ok := s.files[id]
	if !ok {
		return nil, badRequest("invalid file_id")
	}
	path := "documents/" + id
	if s.folder != "" {
		path = filepath.Join(s.folder, id)
		if err := errors.Join(os.MkdirAll(s.folder, 0o700), os.WriteFile(path, file.Data, 0o600)); err != nil {
			return nil, violation("the stand-in cannot save the file: %v", err)
		}
	}
	return object{"file_id": id, "file_unique_id": id, "file_size": len(file.Data), "file_path": path}, nil
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	file := read(s, func() *File { return s.files[r.PathValue("id")] })
	if file == nil || r.PathValue("bot") != "bot"+s.Token || read(s, func() bool { return s.folder != "" }) {
		http.NotFound(w, r)
		return
	}
	_, _ = w.Write(file.Data) // the bot may have read enough
}
