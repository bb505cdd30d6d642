package discord

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"
)

const filesPath = "/ephemeral-attachments/"

// givenFile is a file that a user gave to a command.
type givenFile struct {
	ID       string `json:"id"`
	Filename string `json:"filename"`
	Size     int    `json:"size"`
	URL      string `json:"url"`
}

// RunWithFile is Run with a file for one more option, which line leaves out.
// The stand-in serves the file itself, on the host of its URL.
//
//	alice.RunWithFile(channel, "/gomoku review", "file", "game.sgf", data)
func (u *User) RunWithFile(c *Channel, line, option, name string, data []byte) *Interaction {
	s := u.server
	s.reporter.Helper()
	f := File{Name: name, Data: slices.Clone(data)}
	s.update(func() {
		f.ID = s.newID()
		s.files[f.ID] = f
	})
	return u.Run(c, line+" "+option+":"+f.ID)
}

// Downloads counts the requests for users' files.
func (s *Server) Downloads() int { return read(s, func() int { return s.downloads }) }

func (s *Server) resolveFile(id string, resolved *resolved) (json.RawMessage, error) {
	f, ok := s.files[id]
	if !ok {
		return nil, errors.New("not a file: use RunWithFile")
	}
	if resolved.Attachments == nil {
		resolved.Attachments = map[string]givenFile{}
	}
	resolved.Attachments[id] = givenFile{id, f.Name, len(f.Data), "http://" + s.host + filesPath + id + "/" + url.PathEscape(f.Name)}
	return quote(id), nil
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Authorization") != "" {
		s.violation("a download", "the file host must not be given the token")
	}
	var f File
	s.update(func() {
		s.downloads++
		f = s.files[r.PathValue("id")]
	})
	if f.ID == "" {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, f.Name, time.Time{}, bytes.NewReader(f.Data))
}
