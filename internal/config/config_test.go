package config

import (
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
)

// secret has the three parts of a Discord token.
const secret = "NotARealTokenNotARealToken.Middle.LastPartOfTheMadeUpToken"

type environment map[string]string

func (e environment) list() (environ []string) {
	for name, value := range e {
		environ = append(environ, name+"="+value)
	}
	return environ
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, content string, env environment) (Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "bot.toml")
	write(t, path, content)
	c, err := Load(path, env.list())
	return c, cmp.Or(err, c.TokenError)
}

func mustLoad(t *testing.T, content string, env environment) Config {
	t.Helper()
	c, err := load(t, content, env)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantConfig(t *testing.T, got, want Config) {
	t.Helper()
	got.Sources, want.Sources = Sources{}, Sources{} // the same settings may be given in several ways
	if !reflect.DeepEqual(got, want) {
		t.Errorf("loaded\n%+v\nwant\n%+v", got, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error lacks %q:\n%v", part, err)
		}
	}
}

func TestNoFileIsNeeded(t *testing.T) {
	t.Chdir(t.TempDir())
	got, err := Load("", nil)
	if err != nil {
		t.Fatal(err)
	}
	wantConfig(t, got, Config{
		Storage: Storage{Path: "gomoku.db"},
		AI:      AI{Workers: max(1, runtime.GOMAXPROCS(0)-1), DefaultLevel: "medium", Levels: ai.Levels()},
		Log:     Log{slog.LevelInfo, "text"},
		Discord: Discord{RequestsPerSecond: 40},
		Limits:  Limits{Limit{120, 50, 20 * time.Minute}, Limit{3000, 2000, 2 * time.Hour}},
		Backup:  Backup{Folder: "backups", Keep: 7},
		Web:     Web{Listen: "127.0.0.1:8516"},
	})
}

func TestFindingTheFile(t *testing.T) {
	t.Chdir(t.TempDir())

	if _, err := Load("missing.toml", nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing named file gave %v", err)
	}

	write(t, "config.toml.txt", "")
	_, err := Load("", nil)
	wantError(t, err, "config.toml.txt: rename it to config.toml")

	write(t, "config.toml", "ai.seed = 7")
	write(t, "other.toml", "ai.seed = 8")
	for file, want := range map[string]uint64{"": 7, "other.toml": 8} {
		if c, err := Load(file, nil); err != nil || c.AI.Seed != want {
			t.Errorf("Load(%q) has seed %d, %v; want %d", file, c.AI.Seed, err, want)
		}
	}
}

func TestEveryKeyReachesItsField(t *testing.T) {
	want := Config{
		Discord:  Discord{Platform{Token: secret, APIURL: "http://127.0.0.1:8080/api/v10"}, 8, []int{0, 1, 2, 7}, "0.0.0.0:80", 20},
		Telegram: Platform{Token: "1:a", APIURL: "http://127.0.0.1:8081"},
		Limits:   Limits{Limit{1, 2, time.Minute}, Limit{3, 4, 0}},
		Backup:   Backup{"old", 6 * time.Hour, 3},
		Monitor:  Monitor{"127.0.0.1:9090"},
		Web:      Web{Listen: "127.0.0.1:8516"},
		Storage:  Storage{Path: "games.db"},
		AI:       AI{Workers: 37, Seed: 99, DefaultLevel: "club", LevelIsSet: true, Levels: ai.Levels()},
		Log:      Log{slog.LevelWarn, "json"},
	}
	want.AI.Levels["club"] = ai.Level{
		Algorithm: ai.MCTS, Depth: 6, Candidates: 12, Time: 1500 * time.Millisecond, Nodes: 5000, Fours: 7,
		Selective: true, Network: true, Solver: true, Book: false, Threads: 3, MemoryMB: 48, SlipChance: 1, SlipWidth: 4, MinDelay: 2 * time.Second,
		MissDiagonal: 0.25, MissFar: 0.5,
	}
	wantConfig(t, mustLoad(t, `
[discord]
token = "Bot `+secret+` "
api_url = "http://127.0.0.1:8080/api/v10/"
shards = 8
own_shards = "7, 0-2"
listen = "0.0.0.0:80"
requests_per_second = 20
[telegram]
token = "1:a"
api_url = "http://127.0.0.1:8081"
[limits]
player_commands = 1
player_games = 2
player_ai_time = "1m"
server_commands = 3
server_games = 4
server_ai_time = "0s"
[backup]
folder = "old"
every = "6h"
keep = 3
[monitor]
listen = ":9090"
[storage]
path = "games.db"
[log]
level = "WARN"
format = "JSON"
[ai]
workers = 37
seed = 99
default_level = "Club"
[ai.levels.club]
algorithm = "MCTS"
depth = 6
candidates = 12
time_limit = "1.5s"
nodes = 5000
fours = 7
selective = true
network = true
solver = true
book = false
threads = 3
memory_mb = 48
slip_chance = 1
slip_width = 4
miss_diagonal = 0.25
miss_far = 0.5
min_delay = "2 s"
`, nil), want)
}

func TestEnvironmentBeatsFile(t *testing.T) {
	const file = `
discord = { token = "file", api_url = "http://127.0.0.1:1" }
storage.path = "file.db"`

	want := defaults()
	want.Discord.Platform, want.Storage.Path = Platform{Token: "file", APIURL: "http://127.0.0.1:1"}, "file.db"
	wantConfig(t, mustLoad(t, file, environment{"DISCORD_TOKEN": "", "GOMOKU_DB": " "}), want)

	want.Discord.Platform, want.Storage.Path = Platform{Token: secret, APIURL: "http://127.0.0.1:2"}, `C:\temp\new.db`
	wantConfig(t, mustLoad(t, file, environment{
		"DISCORD_TOKEN":   `"` + secret + "\"\r\n",
		"DISCORD_API_URL": "http://127.0.0.1:2",
		"GOMOKU_DB":       `C:\temp\new.db`,
	}), want)
}

func TestLevelTablesChangeOnlyTheirKeys(t *testing.T) {
	want := defaults()
	easy, medium, added := want.AI.Levels["easy"], want.AI.Levels["medium"], want.AI.Levels["medium"]
	easy.SlipChance, medium.Depth, added.MinDelay = 0, 9, 0
	want.AI.Levels["easy"], want.AI.Levels["medium"], want.AI.Levels["rápido"] = easy, medium, added
	want.AI.Levels["plain"] = ai.Levels()["medium"]

	for name, content := range map[string]string{
		"tables": `
[ai.levels.easy]
slip_chance = 0
[ai.levels.medium]
depth = 9
[ai.levels."rápido"]
min_delay = "0s"
[ai.levels.plain]`,
		"inline and dotted": `
[ai.levels]
easy = { slip_chance = 0.0 }
medium.depth = 9
"rápido".min_delay = "0s"
plain = {}`,
	} {
		t.Run(name, func(t *testing.T) { wantConfig(t, mustLoad(t, content, nil), want) })
	}
}

func TestTheFileHasASizeLimit(t *testing.T) {
	content := "ai.seed = 7 " + strings.Repeat("#", 1<<20-12)
	if c := mustLoad(t, content, nil); c.AI.Seed != 7 {
		t.Errorf("a file of 1 MiB gave the seed %d", c.AI.Seed)
	}
	_, err := load(t, content+"#", nil)
	wantError(t, err, "bot.toml is larger than 1 MiB", "--config")
}
