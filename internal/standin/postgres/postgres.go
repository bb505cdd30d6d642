// Package postgres gives tests a throw-away PostgreSQL cluster, on a Unix socket in a folder of its own.
package postgres

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Password is in every URL, so that tests can look for it where it should not be. The server asks for none.
const Password = "pgtest-secret"

// keeper runs the server until its own input ends, and then clears up. As the
// test process holds the other end, nothing is left behind even if that is killed.
const keeper = `
cd "$2" || exit
trap 'cd / && rm -rf "$2"' EXIT
trap '' INT PIPE
"$1/initdb" --pgdata data --username bot --auth trust --locale C --encoding UTF8 --no-sync >&2 || exit
"$1/pg_ctl" start --pgdata data --log log --options "-k '$2' -c listen_addresses= -c fsync=off -c shared_buffers=32MB -c max_connections=200" >&2 ||
	{ cat log >&2; exit 1; }
echo ready
cat >/dev/null
"$1/pg_ctl" stop --pgdata data --mode immediate >/dev/null 2>&1
`

var errMissing = errors.New("PostgreSQL is not installed")

// cluster serves all of a process's tests.
type cluster struct {
	programs, folder string
	// input is kept from the garbage collector, which would close it.
	input *os.File

	mu        sync.Mutex
	databases int
}

var shared = sync.OnceValues(start)

// New returns the URL of an empty database. Without PostgreSQL it skips the test,
// unless the environment variable CI is set.
func New(t testing.TB) string {
	t.Helper()
	c, err := shared()
	if errors.Is(err, errMissing) && os.Getenv("CI") == "" {
		t.Skipf("skipped: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.databases++
	name := fmt.Sprint("test", c.databases)
	Exec(t, c.url("postgres"), "CREATE DATABASE "+name)
	return c.url(name)
}

// Exec runs SQL in a database that New has made, and returns what it prints.
func Exec(t testing.TB, url, sql string) string {
	t.Helper()
	c, _ := shared()
	out, err := exec.Command(filepath.Join(c.programs, "psql"), "--no-psqlrc", "--tuples-only", "--no-align", "--command", sql, url).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", sql, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (c *cluster) url(database string) string {
	return "postgres://bot:" + Password + "@/" + database + "?port=5432&host=" + url.QueryEscape(c.folder)
}

func start() (*cluster, error) {
	programs, err := findPrograms()
	if err != nil {
		return nil, err
	}
	// Not TMPDIR: a socket's path must be short, and another user may have to reach it.
	folder, err := os.MkdirTemp("/tmp", "pgtest")
	if err != nil {
		return nil, err
	}
	command := []string{"sh", "-c", keeper, "keeper", programs, folder}
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		if out, err := exec.Command("chown", "nobody", folder).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("chown: %w: %s", err, out)
		}
		command = append([]string{"runuser", "-u", "nobody", "--"}, command...)
	}
	inputEnd, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer inputEnd.Close()
	var log bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr, cmd.Env = inputEnd, &log, append(os.Environ(), "PGPORT=5432")
	output, err := cmd.StdoutPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		return nil, err
	}
	if _, err := output.Read(make([]byte, 1)); err != nil {
		err = cmd.Wait()
		return nil, fmt.Errorf("cannot start PostgreSQL: %w\n%s", err, &log)
	}
	return &cluster{programs: programs, folder: folder, input: input}, nil
}

// findPrograms looks where Debian keeps them, and then on the PATH.
func findPrograms() (string, error) {
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1]), nil
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil || runtime.GOOS == "windows" {
		return "", errMissing
	}
	return filepath.Dir(initdb), nil
}
