package config

import (
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestEveryKeyOfTheExampleCanBeAVariable(t *testing.T) {
	// Each number is changed, so that a variable that is ignored shows.
	example := switchedOff.ReplaceAllString(read(t, examplePath), "$1")
	example = regexp.MustCompile(`(?m)^(\w+ = "?)[1-9]\d*`).ReplaceAllString(example, "${1}13")
	example = strings.NewReplacer(`listen = ""`, `listen = ":1"`, `url = ""`, `url = "https://a.example"`, "= false", "= true").Replace(example)
	env, table := environment{}, ""
	for line := range strings.Lines(example) {
		if name, value, isSetting := strings.Cut(line, " = "); isSetting && line[0] != '#' {
			env["GOMOKU_"+strings.ToUpper(table+"_"+name)] = value
		} else if line[0] == '[' {
			table = strings.ReplaceAll(strings.Trim(line, "[]\n"), ".", "_")
		}
	}
	want := mustLoad(t, example, nil)
	if reflect.DeepEqual(want.Limits, defaults().Limits) {
		t.Fatal("the example was not changed")
	}
	wantConfig(t, mustLoad(t, "", env), want)
}

func TestAVariableChangesALevelOfTheFile(t *testing.T) {
	c := mustLoad(t, "[ai.levels.my-club]\ndepth = 5\nnodes = 7", environment{"GOMOKU_AI_LEVELS_MY_CLUB_DEPTH": "2"})
	if level := c.AI.Levels["my-club"]; level.Depth != 2 || level.Nodes != 7 || len(c.AI.Levels) != len(defaults().AI.Levels)+1 {
		t.Errorf("got %+v", c.AI.Levels)
	}
}

func TestATimeMayBeInDays(t *testing.T) {
	if every := mustLoad(t, "", environment{"GOMOKU_BACKUP_EVERY": "7d"}).Backup.Every; every != 7*24*time.Hour {
		t.Errorf("got %v", every)
	}
}

func TestAWrongVariableIsNamedWithTheWayOut(t *testing.T) {
	for variable, want := range map[string]string{
		"GOMOKU_BACKUP_EVERY=24":                  `GOMOKU_BACKUP_EVERY must be a time with its unit, such as "24h"`,
		"GOMOKU_BACKUP_EVERY=5s":                  `GOMOKU_BACKUP_EVERY must be at least "1m"`,
		"GOMOKU_STORAGE_KEEP_GAMES_DAYS=90d":      "GOMOKU_STORAGE_KEEP_GAMES_DAYS must be a whole number from 0",
		"GOMOKU_DISCORD_OWN_SHARDS=2":             "GOMOKU_DISCORD_OWN_SHARDS counts from 0",
		"GOMOKU_AI_LEVELS_HARD_TIME_LIMIT=2":      "GOMOKU_AI_LEVELS_HARD_TIME_LIMIT must be a time",
		"GOMOKU_AI_LADDER_CLUB_DEPTH=2":           "GOMOKU_AI_LADDER_CLUB_DEPTH: [ai.ladder.NAME] changes one of easy",
		"GOMOKU_AI_LEVELS_HARD_SLIP_CHANCE=0.5":   "GOMOKU_AI_ variables, ai.levels.hard has a slip_chance above 0, so it needs a slip_width",
		"DISCORD_TOKEN_FILE=" + secret:            "DISCORD_TOKEN_FILE names a file that cannot be read",
		"GOMOKU_TELEGRAM_TOKEN=" + secret + " ok": "GOMOKU_TELEGRAM_TOKEN must be the token",
	} {
		name, value, _ := strings.Cut(variable, "=")
		if _, err := load(t, "", environment{name: value}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), secret) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAVariableWithoutEffectIsPointedOut(t *testing.T) {
	c := mustLoad(t, "", environment{
		"GOMOKU_DB": "short.db", "GOMOKU_STORAGE_PATH": "long.db", "GOMOKU_BACKUP_EVRY": "24h", "GOMOKU_WEB_PORT": "80", "discord_token": secret,
		"GOMOKU_KEEP_GAMES_DAYS": "30", "GOMOKU_TEST_DATA": "data", "HOME": "/home",
	})
	want := []string{
		"GOMOKU_STORAGE_PATH has no effect, since GOMOKU_DB is set too: keep one",
		"GOMOKU_BACKUP_EVRY is no setting: did you mean GOMOKU_BACKUP_EVERY?",
		"GOMOKU_KEEP_GAMES_DAYS is no setting, since it lacks the table: write a name such as GOMOKU_STORAGE_KEEP_GAMES_DAYS",
		"GOMOKU_WEB_PORT is no setting: see docs/hosts/settings.md",
		"discord_token is no setting: did you mean DISCORD_TOKEN?",
	}
	if c.Storage.Path != "short.db" || !reflect.DeepEqual(c.Ignored, want) {
		t.Errorf("got %s, %q", c.Storage.Path, c.Ignored)
	}
}

func TestATokenFromAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	inFile, inEnvironment := "discord.token_file = '"+path+"'", environment{"DISCORD_TOKEN_FILE": path}
	for _, content := range []string{secret, secret + "\n", "\uFEFFBot " + secret + "\r\n", "\xff\xfe" + strings.Join(strings.Split(secret+"\r\n", ""), "\x00") + "\x00"} {
		write(t, path, content)
		if a, b := mustLoad(t, inFile, nil), mustLoad(t, "discord.token = 'other'", inEnvironment); a.Discord.Token != secret || b.Discord.Token != secret {
			t.Errorf("%q: got %q and %q", content, a.Discord.Token, b.Discord.Token)
		}
	}
	if c := mustLoad(t, inFile, environment{"DISCORD_TOKEN": "variable"}); c.Discord.Token != "variable" {
		t.Errorf("the file beats the environment: %q", c.Discord.Token)
	}
	if _, err := load(t, inFile+"\ndiscord.token = 'other'", nil); err == nil || !strings.Contains(err.Error(), "line 2: discord.token is set, and so is") {
		t.Errorf("with both, got %v", err)
	}
	for _, content := range []string{"\n", "DISCORD_TOKEN=" + secret, `"` + secret + `"`, secret + "\nmore", strings.Repeat("a", maxTokenBytes+1)} {
		write(t, path, content)
		if _, err := load(t, inFile, nil); err == nil || !strings.Contains(err.Error(), "line 1: discord.token_file names a file that holds no token") {
			t.Errorf("%.30q: got %v", content, err)
		}
	}
}

func TestATokenInTheEnvironmentBeatsAFileNamedThere(t *testing.T) {
	c := mustLoad(t, "", environment{"DISCORD_TOKEN": secret, "DISCORD_TOKEN_FILE": "unread"})
	want := []string{"DISCORD_TOKEN_FILE has no effect, since DISCORD_TOKEN is set too: keep one"}
	if c.Discord.Token != secret || !reflect.DeepEqual(c.Ignored, want) {
		t.Errorf("got %q, %q", c.Discord.Token, c.Ignored)
	}
}
