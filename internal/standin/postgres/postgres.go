// Package postgres gives tests a throw-away PostgreSQL cluster, on a Unix socket in a folder of its own.
package postgres

import (
	"bytes"
	"errors"
	"fmt"
	"io"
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
// Each line of input is "start" or a mode of stopping, and is answered once that is done.
const keeper = `
cd "$2" || exit
trap 'cd / && rm -rf "$2"' EXIT
trap '' INT PIPE
"$1/initdb" --pgdata data --username bot --auth trust --locale C --encoding UTF8 --no-sync >&2 || exit
while read -r order; do
	case $order in
	start) "$1/pg_ctl" start --pgdata data --log log --options "-k '$2' -c listen_addresses= -c fsync=off -c shared_buffers=32MB -c max_connections=200" ;;
	*) "$1/pg_ctl" stop --pgdata data --mode "$order" ;;
	esac </dev/null >&2 || { tail log >&2; break; }
	echo
done
"$1/pg_ctl" stop --pgdata data --mode immediate >/dev/null 2>&1
`

var errMissing = errors.New("PostgreSQL is not installed")

// cluster is a server and its keeper.
type cluster struct {
	programs, folder string
	keeper           *exec.Cmd
	orders           io.WriteCloser
	answers          io.Reader
	log              bytes.Buffer

	mu        sync.Mutex
	databases int
}

// shared serves all of a process's tests that leave the server running.
var shared = sync.OnceValues(start)

// New returns the URL of an empty database. Without PostgreSQL it skips the test,
// unless the environment variable CI is set.
func New(t testing.TB) string {
	t.Helper()
	c := need(t, shared)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.databases++
	name := fmt.Sprint("test", c.databases)
	Exec(t, c.url("postgres"), "CREATE DATABASE "+name)
	return c.url(name)
}

func need(t testing.TB, get func() (*cluster, error)) *cluster {
	t.Helper()
	c, err := get()
	if errors.Is(err, errMissing) && os.Getenv("CI") == "" {
		t.Skipf("skipped: %v", err)
	} else if err != nil {
		t.Fatal(err)
	}
	return c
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
	c := &cluster{programs: programs, folder: folder, keeper: exec.Command(command[0], command[1:]...)}
	c.keeper.Stderr, c.keeper.Env = &c.log, append(os.Environ(), "PGPORT=5432")
	orders, inErr := c.keeper.StdinPipe()
	answers, outErr := c.keeper.StdoutPipe()
	if err := errors.Join(inErr, outErr, c.keeper.Start()); err != nil {
		return nil, err
	}
	c.orders, c.answers = orders, answers
	return c, c.order("start")
}

func (c *cluster) order(line string) error {
	fmt.Fprintln(c.orders, line) // a keeper that has gone gives no answer either
	if _, err := c.answers.Read(make([]byte, 1)); err != nil {
		err = errors.Join(err, c.keeper.Wait())
		return fmt.Errorf("PostgreSQL failed at %q: %w\n%s", line, err, &c.log)
	}
	return nil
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
