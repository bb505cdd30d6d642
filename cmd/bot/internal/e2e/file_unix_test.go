//go:build unix

package e2e

import (
	"bytes"
	"encoding/binary"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	bolt "go.etcd.io/bbolt"

	"gomokubot/storage"
)

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) file(name string) string { return filepath.Join(w.folder, name) }

func (w *world) contents(name string) []byte {
	w.Helper()
	data, err := os.ReadFile(w.file(name))
	w.check(err)
	return data
}

// writeCycle makes a database in which a branch page points at itself.
func (w *world) writeCycle(name string) {
	store, err := storage.Open(w.file(name))
	w.check(err)
	w.check(store.Update(func(tx storage.Tx) (err error) {
		for i := range 2000 {
			err = errors.Join(err, tx.PutNote("test", strconv.Itoa(i), "x"))
		}
		return err
	}))
	w.check(store.Close())
	db, err := bolt.Open(w.file(name), 0o600, nil)
	w.check(err)
	var root uint64
	w.check(errors.Join(db.View(func(tx *bolt.Tx) error { root = uint64(tx.Bucket([]byte("notes")).Root()); return nil }), db.Close()))
	data := w.contents(name)
	binary.NativeEndian.PutUint64(data[int(root)*os.Getpagesize()+24:], root)
	w.check(os.WriteFile(w.file(name), data, 0o600))
}

func TestEveryCommandSaysThatAFileIsDamagedBeforeAnyPlatform(t *testing.T) {
	w := newWorld(t)
	w.writeCycle("gomoku.db")
	before := w.contents("gomoku.db")
	for _, line := range []string{"run", "doctor", "backup", "demo --listen 127.0.0.1:0", "play", "migrate postgres:///games?host=" + t.TempDir()} {
		var out logBuffer
		cmd := w.command(w.discord.Token)
		platform := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, _ *http.Request) {
			if line != "doctor" {
				t.Errorf("%s called the platform", line)
			}
			answer.WriteHeader(http.StatusUnauthorized)
		}))
		cmd.Args = append(append(cmd.Args, strings.Fields(line)...), "--db", "gomoku.db")
		cmd.Env = append(cmd.Env, "DISCORD_API_URL="+platform.URL)
		cmd.Stdout, cmd.Stderr = writerFunc(out.write), writerFunc(out.write)
		if err := cmd.Run(); exitStatus(err) != 1 {
			t.Errorf("%s ended with %v", line, err)
		}
		platform.Close()
		inOrder(t, out.text(), "it is damaged", "Restore it from a backup")
		if line == "doctor" {
			inOrder(t, out.text(), "it is damaged", "PROBLEM  Discord")
		}
	}
	if !bytes.Equal(w.contents("gomoku.db"), before) {
		t.Error("the file was changed")
	}
}

func TestAWrongTokenLeavesNoNewFile(t *testing.T) {
	w := newWorld(t)
	w.configure("backup.every = '24h'")
	expect := func(files int) {
		t.Helper()
		w.tool("not-the-token", 1, "run")
		if found, _ := os.ReadDir(w.folder); len(found) != files {
			t.Errorf("the folder holds %v", found)
		}
	}
	expect(1)
	w.tool("", 0, "play", "--db", "gomoku.db")
	expect(2)
}

// midGame has a backup from after move 1, and a game at move 2. The bot may log errors.
func midGame(t *testing.T) *world {
	t.Helper()
	w := newWorld(t)
	t.Cleanup(func() {
		if w.kill(); !t.Failed() && !strings.Contains(w.log.text(), "DATA RACE") {
			w.log.Reset()
		}
	})
	w.configure("monitor.listen = ':0'\n" + testConfig)
	w.start()
	w.duel(w.channel, "", "h8")
	w.tool("", 0, "backup", "-o", "backup.db")
	w.public(w.bob.Run(w.channel, "/move point:i9"), "Move 2")
	return w
}

// expectHalt checks that no move is shown, and that the log, /healthz and doctor have the words.
func (w *world) expectHalt(words ...string) {
	w.Helper()
	w.private(w.ann.Run(w.channel, "/move point:a1"))
	w.monitored().await("/healthz", http.StatusServiceUnavailable, words...)
	inOrder(w.T, w.tool("", 1, "doctor"), append([]string{"PROBLEM  database"}, words...)...)
	w.check(w.process.Process.Signal(syscall.SIGTERM))
	w.check(w.process.Wait())
	inOrder(w.T, w.log.text(), words...)
}

func TestADeletedFileIsPutBack(t *testing.T) {
	w := midGame(t)
	w.check(os.Remove(w.file("gomoku.db")))
	inOrder(t, w.tool("", 0, "backup", "-o", "late.db"), "1 live")
	w.expectHalt("it was deleted", "put it back", "restart the bot")
	w.start()
	w.public(w.ann.Run(w.channel, "/move point:g7"), "Move 3: black played g7")
}

func TestAReplacedFileIsSavedBesideTheNewOne(t *testing.T) {
	w := midGame(t)
	backup := w.contents("backup.db")
	w.check(os.Rename(w.file("backup.db"), w.file("gomoku.db")))
	w.expectHalt("another file was put in its place", "saved in", "gomoku.db.rescued-")
	if !bytes.Equal(w.contents("gomoku.db"), backup) {
		t.Error("the restored backup was changed")
	}
	inOrder(t, w.tool("", 1, "doctor"), "ok       database", "note     database: gomoku.db.rescued-")
	w.check(os.Rename(storage.Rescued(w.file("gomoku.db"))[0], w.file("gomoku.db")))
	w.start()
	w.public(w.ann.Run(w.channel, "/move point:g7"), "Move 3")
}

func TestABackupCopiedOverTheFileIsLeftWhole(t *testing.T) {
	w := midGame(t)
	w.check(os.WriteFile(w.file("gomoku.db"), w.contents("backup.db"), 0o600))
	w.expectHalt("copied over it", "Restore a backup, unless you just have")
	if !bytes.Equal(w.contents("gomoku.db"), w.contents("backup.db")) {
		t.Error("the restored backup was changed")
	}
	w.start()
	w.public(w.bob.Run(w.channel, "/move point:g7"), "Move 2")
}

func TestATruncatedFileStopsNoRequestOrSignal(t *testing.T) {
	w := midGame(t)
	w.check(os.Truncate(w.file("gomoku.db"), 0))
	w.expectHalt("it was truncated", "Restore a backup")
	inOrder(t, w.tool(w.discord.Token, 1, "run"), "it is damaged")
}

func TestABackupDoesNotHoldAMemberWhoDeletedTheirData(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "", "h8 a1 h9 a2 h10 a3 h11 a4")
	w.public(w.ann.Run(w.channel, "/move point:h12"), "wins")
	w.duel(w.channel, "", "h8 i9")
	w.private(w.ann.Run(w.channel, "/gomoku preferences theme:dark"))
	w.tool("", 0, "backup", "-o", "before.db")
	w.private(w.ann.Press(w.private(w.ann.Run(w.channel, "/gomoku delete-my-data")), "Delete my data"), "deleted")
	w.tool("", 0, "backup", "-o", "after.db")
	holds := func(name, user string) bool { return bytes.Contains(w.contents(name), []byte(user)) }
	if !holds("before.db", w.ann.ID) || holds("after.db", w.ann.ID) || !holds("after.db", w.bob.ID) {
		t.Errorf("the member is in the backup: %t before, and %t after", holds("before.db", w.ann.ID), holds("after.db", w.ann.ID))
	}
}

func TestBackupAndDoctorWorkWhileTheDemoRuns(t *testing.T) {
	w := newWorld(t)
	_, out := w.spawn(w.command(""), "demo", "--listen", "127.0.0.1:0")
	_, err := out.ReadString('\n')
	w.check(err)
	inOrder(t, w.tool("", 0, "backup", "--db", "gomoku-demo.db"), "Copied and verified")
	inOrder(t, w.tool("", 1, "doctor", "--db", "gomoku-demo.db"), "all sound")
}
