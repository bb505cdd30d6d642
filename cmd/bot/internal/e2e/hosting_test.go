package e2e

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	pgtest "gomokubot/internal/standin/postgres"
)

// tool runs a command in the bot's folder, with the bot's settings.
func (w *world) tool(token string, wantStatus int, args ...string) string {
	w.Helper()
	cmd := w.command(token)
	cmd.Args = append(cmd.Args, args...)
	out, err := cmd.CombinedOutput()
	if exitStatus(err) != wantStatus || token != "" && strings.Contains(string(out), token) {
		w.Fatalf("%v ended with %v:\n%s", args, err, out)
	}
	return string(out)
}

func TestABackupOfTheRunningBotCanBeRestored(t *testing.T) {
	w := newWorld(t)
	inOrder(t, w.tool("", 1, "backup"), "no database", "--db")
	w.start()
	w.duel(w.channel, "", "h8 i9 g7")
	inOrder(t, w.tool("", 1, "backup", "-o", "gomoku.db"), "replaces nothing")
	saved, summary, _ := strings.Cut(w.tool("", 0, "backup"), "\n")
	inOrder(t, summary, "verified 1 live and 0 finished games from gomoku.db")
	w.public(w.bob.Run(w.channel, "/move point:a1"))
	inOrder(t, w.tool("", 1, "restore", saved), "a bot is using gomoku.db", "Stop it first")
	w.kill()

	inOrder(t, w.tool("", 2, "restore"), "name the backup", saved)
	inOrder(t, w.tool("", 1, "restore", "missing.db"), "cannot read", saved)
	for _, noBackup := range []string{"config.toml", "-"} {
		inOrder(t, w.tool("", 1, "restore", noBackup), "not a whole backup", "nothing was changed")
	}
	inOrder(t, w.tool("", 1, "restore", "gomoku.db"), "the database itself")
	const mistyped = "postgre://bot:hunter2@db/games"
	for _, args := range [][]string{{"--db", "backups", saved}, {"--db", mistyped, saved}, {mistyped}, {"backups"}} {
		if out := w.tool("", 1, append([]string{"restore"}, args...)...); strings.Contains(out, "hunter2") || !strings.Contains(out, "cannot re") {
			t.Errorf("%v: got %s", args, out)
		}
	}
	w.configure("telegram.token_file = 'gone'")
	inOrder(t, w.tool("", 1, "run"), "telegram.token_file names a file that cannot be read")
	inOrder(t, w.tool("", 0, "restore", saved), "is now gomoku.db.before-restore-", "Restored 1 live and 0 finished games")
	inOrder(t, w.tool("", 1, "doctor"), "PROBLEM  tokens", "cannot be read", "gomoku.db.before-restore-", "Delete it")
	w.configure(testConfig)
	w.tool("", 0, "backup", "-o", "stopped.db")
	w.start()
	w.public(w.bob.Run(w.channel, "/move point:o15"), "Move 4: white played o15")
	inOrder(t, w.tool("", 1, "doctor", "--db", "stopped.db"), "1 live and 0 finished games, all sound")
}

func TestALostDataFileIsNoticedAndItsLastBackupKept(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "", "h8")
	w.tool("", 0, "backup", "-o", "backups/scheduled-20260101-040000.db")
	w.stop()
	if err := os.Remove(filepath.Join(w.folder, "gomoku.db")); err != nil {
		t.Fatal(err)
	}
	inOrder(t, w.tool(w.discord.Token, 1, "doctor"), "PROBLEM  database: gomoku.db is missing", "Run restore")
	w.configure("backup = { every = '24h', keep = 1 }\n" + testConfig)
	w.start()
	w.discord.Wait("a backup of the new file", func() bool { w.settle(); return strings.Contains(w.log.text(), "made a backup") })
	w.stop()
	inOrder(t, w.log.text(), "there is no data file", "gomoku-20260101-040000.db")
	inOrder(t, w.tool("", 0, "restore", "backups/gomoku-20260101-040000.db"), "Restored 1 live")
}

func TestABackupIsRestoredToAnEmptyPostgreSQLOnly(t *testing.T) {
	w := running(t)
	board := w.duel(w.channel, "", "h8")
	w.tool("", 0, "backup", "-o", "saved.db")
	w.stop()
	w.usePostgres(pgtest.New(t))
	inOrder(t, w.tool("", 0, "restore", "saved.db"), "Restored 1 live")
	w.start()
	w.public(w.bob.Press(board, "i9"), "Move 2")
	inOrder(t, w.tool("", 1, "restore", "saved.db"), "not empty", "Nothing was changed")
}

func TestRatingsOutlastTheGamesThatAHostDoesNotKeep(t *testing.T) {
	w := newWorld(t)
	w.configure("storage.keep_games_days = 30\n" + testConfig)
	w.start()
	w.duel(w.channel, "", "h8 a1 i8 a3 j8 a5 k8 a7 l8")
	ranked := w.ann.Run(w.channel, "/gomoku leaderboard").Wait().Text()
	w.pass(29 * 24 * time.Hour)
	if moves := w.moves(w.ann, w.channel); len(moves) != 9 {
		t.Errorf("the game has the moves %v", moves)
	}
	w.pass(2 * 24 * time.Hour)
	w.discord.Wait("the game to be deleted", func() bool { w.settle(); return strings.Contains(w.log.text(), "deleted finished games") })
	inOrder(t, w.tool(w.discord.Token, 0, "doctor"), "0 live and 0 finished games, all sound")
	if now := w.ann.Run(w.channel, "/gomoku leaderboard").Wait().Text(); now != ranked || !strings.Contains(now, w.ann.ID) {
		t.Errorf("the leaderboard was %q, and is %q", ranked, now)
	}
	w.private(w.ann.Run(w.channel, "/gomoku stats"), "1 won")
}

func TestDoctorSaysWhatToMend(t *testing.T) {
	w := newWorld(t)
	inOrder(t, w.tool("", 1, "doctor"), "ok       settings", "PROBLEM  tokens", "DISCORD_TOKEN", "will be made", "none are scheduled")
	inOrder(t, w.tool("not-the-token", 1, "doctor", "--db", "nowhere/games.db"), "PROBLEM  Discord", "Reset Token", "PROBLEM  database", "make the folder")
	inOrder(t, w.tool(w.discord.Token, 0, "doctor"), "Invite link", "note     Discord's commands: none are registered yet", "first start registers them")
	w.start()
	w.duel(w.channel, "", "h8")
	inOrder(t, w.tool(w.discord.Token, 0, "doctor"), "registered and current", "1 live and 0 finished games")
	if out := w.tool("", 1, "doctor", "--db", "host=db password=hunter2"); strings.Contains(out, "hunter2") || !strings.Contains(out, "connection string") {
		t.Errorf("got %s", out)
	}
	w.configure("backup = { every = '24h', folder = 'config.toml/x' }")
	inOrder(t, w.tool(w.discord.Token, 1, "doctor"), "PROBLEM  backups", "backup.folder", "that is a file")
	w.configure("[log]\nlevl = 1")
	inOrder(t, w.tool(w.discord.Token, 1, "doctor"), "PROBLEM  settings", "line 2", "did you mean level")
}

func TestDoctorChecksTelegramsToken(t *testing.T) {
	w := newTgWorld(t)
	for token, want := range map[string]string{w.telegram.Token: "ok       Telegram", "1:wrong": "BotFather"} {
		cmd := w.command(token)
		cmd.Args = append(cmd.Args, "doctor")
		out, _ := cmd.Output()
		inOrder(t, string(out), want)
	}
}

func TestDoctorSaysWhatTelegramsMiniAppLacks(t *testing.T) {
	w := newTgWorld(t)
	check := func(url, want string) {
		t.Helper()
		cmd := w.command(w.telegram.Token)
		cmd.Args, cmd.Env = append(cmd.Args, "doctor"), append(cmd.Env, "GOMOKU_WEB_URL="+url, "GOMOKU_WEB_LISTN=:1")
		out, _ := cmd.Output()
		inOrder(t, string(out), "GOMOKU_WEB_LISTN is no setting: did you mean GOMOKU_WEB_LISTEN?", "inline mode", want)
	}
	check("http://127.0.0.1:1", "only over HTTPS")
	check("https://127.0.0.1:1", "make web.url the bot's main Mini App")
	w.telegram.EnableMainApp()
	check("https://127.0.0.1:1", "ok       Telegram's Mini App")
	check("", "web.url is not set")
}

// monitored is the monitor of one process.
type monitored struct {
	*world
	address string
}

// monitored returns that of the process that was started last.
func (w *world) monitored() monitored {
	w.Helper()
	found := regexp.MustCompile(`metrics.{1,12}address.{1,3}(127\.0\.0\.1:\d+)`).FindAllStringSubmatch(w.log.text(), -1)
	if found == nil {
		w.Fatal("the log names no address on loopback")
	}
	return monitored{w, found[len(found)-1][1]}
}

// await polls a route until it has the status and the words.
func (m monitored) await(route string, status int, words ...string) {
	m.Helper()
	var body []byte
	for end, polls := time.Now().Add(30*time.Second), time.Tick(20*time.Millisecond); time.Now().Before(end); <-polls {
		response, err := http.Get("http://" + m.address + route)
		if err != nil {
			m.Fatal(err)
		}
		body, _ = io.ReadAll(response.Body)
		if response.Body.Close(); response.StatusCode == status && regexp.MustCompile("(?s)"+strings.Join(words, ".*")).Match(body) {
			return
		}
	}
	m.Fatalf("%s gives %s", route, body)
}

func TestHealthMetricsLogsAndScheduledBackups(t *testing.T) {
	w := newWorld(t)
	w.configure("log.format = 'json'\nmonitor.listen = ':0'\nbackup.every = '24h'\n" + testConfig)
	w.start()
	w.duel(w.channel, "", "h8")
	w.private(w.ann.Run(w.channel, "/move point:h9"))
	if first, _, _ := strings.Cut(w.log.text(), "\n"); !json.Valid([]byte(first)) {
		t.Error("the log is not JSON")
	}
	await := w.monitored().await
	inOrder(t, w.tool("", 1, "health"), "no bot answers", "Read its log")
	w.configure("")
	inOrder(t, w.tool("", 1, "health"), "GOMOKU_MONITOR")
	w.configure("monitor.listen = '" + w.monitored().address + "'")
	await("/healthz", http.StatusOK, "ok")
	inOrder(t, w.tool("", 0, "health"), "ok")
	await("/metrics", http.StatusOK, "go_goroutines", `api_calls_total{platform="discord",result="2xx"}`, `\ngomoku_last_backup_timestamp_seconds [1-9]`,
		"\ngomoku_live_games 1", `request_seconds_count{outcome="done",platform="discord"} 3`, `request_seconds_count{outcome="refused",platform="discord"} 1`)
	w.discord.Inject(discordtest.Fault{Route: discordtest.OpenSocket, Status: http.StatusBadGateway, Times: discordtest.Always})
	w.discord.CutGateway()
	await("/healthz", http.StatusServiceUnavailable, "not connected to discord")
	inOrder(t, w.tool("", 1, "health"), "not well: not connected to discord")
}

func TestLimitsRefusePolitelyAndLift(t *testing.T) {
	w := newWorld(t)
	w.configure("[limits]\nplayer_commands = 4\nserver_commands = 9\nplayer_games = 1\nserver_games = 2")
	w.start()
	other, elsewhere := w.discord.NewTextChannel(), w.discord.NewOtherGuildChannel()
	w.public(w.ann.Run(w.channel, "/gomoku start"))
	w.private(w.ann.Run(other, "/gomoku find"), "You have as many games")
	w.public(w.bob.Run(w.channel, "/gomoku start"))
	w.private(w.eve.Run(other, "/gomoku find"), "There are as many games")
	w.public(w.eve.Run(elsewhere, "/gomoku find"))

	refused := func(user *discordtest.User, words string) bool {
		for range 20 {
			if says(words)(user.Run(w.channel, "/gomoku stats").Wait()) {
				return true
			}
		}
		return false
	}
	if !refused(w.ann, "more than I can take from you") || !refused(w.discord.NewUser("dan"), "must slow down") {
		t.Error("a flood of commands was let through")
	}
	w.private(w.eve.Run(elsewhere, "/gomoku stats"), "No rated games")
	w.pass(time.Minute)
	w.public(w.ann.Run(w.channel, "/move point:h8"))
}

func TestBackupAndDoctorNameTheFileOfALocalGame(t *testing.T) {
	w := newWorld(t)
	if out := w.tool("", 1, "doctor"); strings.Contains(out, "--db") {
		t.Errorf("with no other file, got %s", out)
	}
	w.tool("", 0, "play")
	inOrder(t, w.tool("", 1, "backup"), "no database", "--db gomoku-play.db")
	_, out := w.launch("demo", "--listen", "127.0.0.1:0")
	if _, err := out.ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	inOrder(t, w.tool("", 1, "backup"), "no database", "--db gomoku-demo.db")
	inOrder(t, w.tool("", 1, "doctor"), "gomoku.db will be made", "--db gomoku-demo.db")
}
