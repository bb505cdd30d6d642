package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"gomokubot/internal/backup"
	"gomokubot/storage"
)

// A database file admits one process, so backup and doctor ask the running bot
// to do their reading, over a socket beside the file that only its owner can use.

func controlPath(database string) string { return database + ".sock" }

func scratchPath(database string) string { return database + ".copying" }

// serveControl must be called with the database open. Its lock shows that an old socket is a dead or a halted bot's.
func (h *Host) serveControl(database string) error {
	path := controlPath(database)
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSocket != 0 {
		_ = os.Remove(path) // Listen says why, if this fails
	}
	if err := os.RemoveAll(scratchPath(database)); err != nil { // a crash may have left a whole copy
		return err
	}
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		return err
	}
	own, statErr := os.Lstat(path)
	if err := errors.Join(statErr, os.Chmod(path, 0o600)); err != nil {
		return errors.Join(err, listener.Close())
	}
	stopServing := serveHTTP(listener, controlHandler(h.store, database))
	h.stops = append(h.stops, func() {
		// If the file has been replaced, the socket may by now be a new bot's.
		current, err := os.Lstat(path)
		listener.SetUnlinkOnClose(err == nil && os.SameFile(own, current))
		stopServing()
	})
	return nil
}

func controlHandler(store *storage.Store, database string) http.Handler {
	mux := http.NewServeMux()
	handle := func(route string, serve func(io.Writer) error) {
		mux.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) {
			if err := serve(w); err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
			}
		})
	}
	handle("GET /check", func(w io.Writer) error {
		report, err := store.Check()
		if err != nil {
			return err
		}
		return json.NewEncoder(w).Encode(report)
	})
	// The copy is made first and sent after, so that a slow reader holds no transaction open.
	var copying sync.Mutex
	handle("GET /backup", func(w io.Writer) error {
		copying.Lock()
		defer copying.Unlock()
		scratch := scratchPath(database)
		if err := os.MkdirAll(scratch, 0o700); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(scratch) }()
		path := filepath.Join(scratch, "copy.db")
		if err := store.Backup(path); err != nil {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		if _, err := io.Copy(w, file); err != nil {
			panic(http.ErrAbortHandler) // an error's words must not pass for the end of the file
		}
		return nil
	})
	return mux
}

// runningBot is a database that is read through the control socket.
type runningBot struct{ database string }

func (r runningBot) dial() (net.Conn, error) { return net.Dial("unix", controlPath(r.database)) }

func (r runningBot) get(route string, read func(io.Reader) error) error {
	dial := func(context.Context, string, string) (net.Conn, error) { return r.dial() }
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: dial}}
	response, err := client.Get("http://bot" + route)
	if err != nil {
		return fmt.Errorf("another process is using %s, and does not answer (%w): run this as the bot's user, or stop that process", r.database, errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(response.Body)
		return errors.New(strings.TrimSpace(string(reason)))
	}
	return read(response.Body)
}

func (r runningBot) Check() (report storage.Report, err error) {
	err = r.get("/check", func(body io.Reader) error { return json.NewDecoder(body).Decode(&report) })
	return report, err
}

func (r runningBot) Backup(path string) error {
	return r.get("/backup", func(body io.Reader) error { return backup.Save(path, body) })
}

func (runningBot) Close() error { return nil }

func serveHTTP(listener net.Listener, handler http.Handler) (stop func()) {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends when it is closed
	return func() {
		server.Close()
		listener.Close()
	}
}
