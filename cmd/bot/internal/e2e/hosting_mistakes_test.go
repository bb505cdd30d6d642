package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// failWith runs a command with more variables, and returns its output. It must fail before it has logged anything.
func (w *world) failWith(cmd *exec.Cmd, command string, variables ...string) string {
	w.Helper()
	cmd.Args, cmd.Env = append(cmd.Args, command), append(cmd.Env, variables...)
	out, err := cmd.CombinedOutput()
	if exitStatus(err) != 1 || strings.Contains(string(out), "level=") {
		w.Fatalf("%s with %v ended with %v:\n%s", command, variables, err, out)
	}
	return string(out)
}

func (w *world) fileNames() (names []string) {
	w.Helper()
	if err := fs.WalkDir(os.DirFS(w.folder), ".", func(path string, _ fs.DirEntry, err error) error {
		names = append(names, path)
		return err
	}); err != nil {
		w.Fatal(err)
	}
	return names
}

func (w *world) writeFile(name, content string) {
	w.Helper()
	if err := os.WriteFile(filepath.Join(w.folder, name), []byte(content), 0o600); err != nil {
		w.Fatal(err)
	}
}

func TestAWrongPathOrPortIsNamedAndChangesNothing(t *testing.T) {
	w := newWorld(t)
	w.tool("", 0, "play", "--db", "gomoku.db")
	w.tool("", 0, "backup", "-o", "backups/scheduled-20260101-040000.db")
	w.configure("backup.every = '24h'")
	before, token, taken := w.fileNames(), w.discord.Token, heldPort(t).Addr().String()

	for _, command := range []string{"run", "doctor"} {
		out := w.failWith(w.command(token), command, "GOMOKU_DB=no/dir/x.db")
		if inOrder(t, out, "GOMOKU_DB needs the folder", "does not exist", "correct the setting"); strings.Contains(out, "restore") {
			t.Errorf("%s advises a restore: %s", command, out)
		}
	}
	inOrder(t, w.tool("", 1, "restore", "--db", "no/x.db", "backups/scheduled-20260101-040000.db"), "--db needs the folder no")
	for _, variable := range []string{"GOMOKU_MONITOR", "DISCORD_LISTEN"} {
		inOrder(t, w.failWith(w.command(token), "run", variable+"="+taken, "GOMOKU_DB=new.db"), "give "+variable+" a free port")
	}
	for _, path := range []string{"no/x.db", "backups", "postgre://db/games"} {
		w.configure("[storage]\npath = '" + path + "'")
		for _, command := range []string{"run", "doctor", "backup"} {
			out := w.failWith(w.command(token), command)
			if inOrder(t, out, "config.toml, line 2: storage.path"); strings.Contains(out, "GOMOKU_DB") {
				t.Errorf("%s names another source: %s", command, out)
			}
		}
	}
	if after := w.fileNames(); !slices.Equal(before, after) {
		t.Errorf("the files were %v, and are %v", before, after)
	}
}

func TestALostDataFileIsNoticedWithOnlyBackupsMadeByHand(t *testing.T) {
	const saved = "gomoku-20260101-040000.db"
	w := running(t)
	w.duel(w.channel, "", "h8")
	w.tool("", 0, "backup", "-o", "backups/"+saved)
	w.stop()
	if err := os.Remove(filepath.Join(w.folder, "gomoku.db")); err != nil {
		t.Fatal(err)
	}
	w.configure("backup.every = '24h'\n" + testConfig)
	inOrder(t, w.tool(w.discord.Token, 1, "doctor"), "gomoku.db is missing", "Run restore", "backups: 1 in backups, but none from the schedule")
	w.start()
	w.discord.Wait("a backup of the new file", func() bool { w.settle(); return strings.Contains(w.log.text(), "made a backup") })
	w.stop()
	inOrder(t, w.log.text(), "there is no data file, but there are backups")
	inOrder(t, w.tool(w.discord.Token, 0, "doctor"), "it has no games, but", saved, "run restore")
	inOrder(t, w.tool("", 2, "restore"), saved, "1 live and 0 finished games", "scheduled-", "NO GAMES")
}

func TestABackupFolderThatIsAFileIsNamedAndStopsNoGame(t *testing.T) {
	const problem = "config.toml, line 1: backup.folder needs the folder taken, but that is a file: correct the setting"
	w := newWorld(t)
	w.writeFile("taken", "")
	w.configure("backup = { every = '24h', folder = 'taken' }\n" + testConfig)
	w.start()
	w.duel(w.channel, "", "h8")
	w.discord.Wait("a failed backup", func() bool { w.settle(); return strings.Contains(w.log.text(), "a backup failed") })
	inOrder(t, w.tool(w.discord.Token, 1, "doctor"), "PROBLEM  backups: "+problem)
	inOrder(t, w.failWith(w.command(""), "backup", "GOMOKU_BACKUP_FOLDER=taken"), "GOMOKU_BACKUP_FOLDER needs the folder taken")
	w.stop()
	inOrder(t, w.log.text(), "its backups will fail", problem, "starting", "a backup failed", problem)
	w.log.Reset() // of the error that was wanted
}

func TestAWrongDiscordTokenNamesItsSource(t *testing.T) {
	w := newWorld(t)
	w.writeFile("token", "not.the.token")
	w.configure("discord.token = 'not.the.token'")
	for _, command := range []string{"run", "doctor"} {
		inOrder(t, w.failWith(w.command("not.the.token"), command), "Reset Token", "Put the result in DISCORD_TOKEN\n")
		inOrder(t, w.failWith(w.command(""), command, "DISCORD_TOKEN_FILE=token"), "in the file named by DISCORD_TOKEN_FILE")
		inOrder(t, w.failWith(w.command(""), command), "in config.toml, line 1: discord.token")
	}
}

func TestAWrongTelegramTokenNamesItsSource(t *testing.T) {
	w := newTgWorld(t)
	w.writeFile("token", "1:wrong")
	for _, command := range []string{"run", "doctor"} {
		inOrder(t, w.failWith(w.command("1:wrong"), command), "BotFather", "Put the result in TELEGRAM_TOKEN\n")
		inOrder(t, w.failWith(w.command(""), command, "TELEGRAM_TOKEN_FILE=token"), "in the file named by TELEGRAM_TOKEN_FILE")
	}
}
