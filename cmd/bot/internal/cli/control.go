package cli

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

	"gomokubot/internal/backup"
	"gomokubot/storage"
)

// A database file admits one process, so backup and doctor ask the running bot
// to do their reading, over a socket beside the file that only its owner can use.

func controlPath(database string) string { return database + ".sock" }

func scratchPath(database string) string { return database + ".copying" }

// serveControl needs the database's lock, which shows that an old socket is a dead or a halted bot's.
func serveControl(store *storage.Store, database string) (stop func(), err error) {
	path := controlPath(database)
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSocket != 0 {
		_ = os.Remove(path) // Listen says why, if this fails
	}
	if err := os.RemoveAll(scratchPath(database)); err != nil { // a crash may have left a whole copy
		return nil, err
	}
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		return nil, err
	}
	own, statErr := os.Lstat(path)
	if err := errors.Join(statErr, os.Chmod(path, 0o600)); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	stopServing := serveHTTP(listener, controlHandler(store, database))
	return func() {
		// If the file has been replaced, the socket may by now be a new bot's.
		current, err := os.Lstat(path)
		listener.SetUnlinkOnClose(err == nil && os.SameFile(own, current))
		stopServing()
	}, nil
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

// readable is a database, open here or in the running bot.
type readable interface {
	Check() (storage.Report, error)
	Backup(path string) error
	Close() error
}

// reach asks a running bot first, since only that knows whether the file at the path
// is the one that it uses. It fails with os.ErrNotExist rather than make a new file.
func reach(database string) (readable, error) {
	isFile := !storage.IsURL(database) && storage.Redact(database) == database
	if isFile && isListening(database) {
		return runningBot{database}, nil
	}
	if _, err := os.Stat(database); err != nil && isFile {
		return nil, fmt.Errorf("no database: %w. Name one with --db or GOMOKU_DB", err)
	}
	store, err := storage.Open(database)
	if errors.Is(err, storage.ErrLocked) {
		return runningBot{database}, nil
	} else if err != nil {
		return nil, err
	}
	return store, nil
}

func isListening(database string) bool {
	connection, err := net.Dial("unix", controlPath(database))
	if err != nil {
		return false
	}
	connection.Close()
	return true
}

type runningBot struct{ database string }

func (r runningBot) get(route string, read func(io.Reader) error) error {
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", controlPath(r.database))
	}}}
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
