package config

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestASourceIsTheVariableOrTheLineThatWon(t *testing.T) {
	got := mustLoad(t, "monitor.listen = ':1'\n[storage]\npath = 'x.db'", environment{"GOMOKU_MONITOR": ":2"}).Sources
	if !strings.HasSuffix(got.Database.String(), "bot.toml, line 3: storage.path") || got.MonitorListen.String() != "GOMOKU_MONITOR" ||
		got.BackupFolder != (Source{Name: "backup.folder"}) {
		t.Errorf("got %#v", got)
	}
}

func TestATokensSourceIsWhatItWasReadFrom(t *testing.T) {
	path := filepath.Join(t.TempDir(), "token")
	write(t, path, secret)
	for _, test := range []struct {
		content string
		env     environment
		want    string
	}{
		{"discord.token = 'a'", nil, "discord.token"},
		{"discord.token_file = '" + path + "'", nil, "discord.token_file"},
		{"discord.token = 'a'", environment{"DISCORD_TOKEN_FILE": path}, "DISCORD_TOKEN_FILE"},
		{"", environment{"DISCORD_TOKEN": "a", "DISCORD_TOKEN_FILE": path}, "DISCORD_TOKEN"},
	} {
		got := mustLoad(t, test.content, test.env).Sources.DiscordToken
		if got.Source.Name != test.want || got.NamesFile != strings.HasSuffix(strings.ToLower(test.want), "_file") {
			t.Errorf("got %#v, want %s", got, test.want)
		}
	}
}

func TestAShardThatDoesNotExistIsToldTheRange(t *testing.T) {
	_, err := load(t, "[discord]\nshards = 2\nown_shards = '5'", nil)
	wantError(t, err, "line 3: discord.own_shards", "0 to 1", "line 2: discord.shards")
}

func TestOnlyTheFileIsToldToUseQuotes(t *testing.T) {
	_, err := load(t, "discord.own_shards = 0", nil)
	wantError(t, err, "in quotes")
	_, err = load(t, "", environment{"DISCORD_OWN_SHARDS": "a"})
	if wantError(t, err, "DISCORD_OWN_SHARDS must be numbers and ranges"); strings.Contains(err.Error(), "quotes") {
		t.Errorf("got %v", err)
	}
}
