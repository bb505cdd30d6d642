package config

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestMistakesNameTheLineAndTheFix(t *testing.T) {
	const hard = "[ai.levels.hard]\n"
	tests := []struct {
		name, content string
		line          int
		want          string
	}{
		{"misspelled key", "[discord]\ntokn = 'x'", 2, `unknown key "tokn" (did you mean token?): [discord] takes token, token_file, api_url`},
		{"misspelled table", "\n\n[dicsord]", 3, "(did you mean discord?): the tables are discord, telegram, storage, ai, log"},
		{"capitals", "[Discord]", 1, "did you mean discord?"},
		{"hyphen", hard + "time-limit = '1s'", 2, "did you mean time_limit?"},
		{"part of a name", hard + "delay = '1s'", 2, "did you mean min_delay?"},
		{"key without its table", "token = 'x'", 1, "did you mean token under [discord]?"},
		{"variable as a key", "GOMOKU_DB = 'x'", 1, "did you mean path under [storage]?"},
		{"level key under ai", "[ai]\ndepth = 3", 2, "did you mean depth under [ai.levels.NAME]?"},
		{"levels without ai", "[levels.hard]", 1, "did you mean ai.levels?"},
		{"like no key", "[log]\ncolour = true", 2, `unknown key "colour": [log] takes level`},
		{"in an inline table", "[ai]\nlevels = { hard = {\n  dept = 1 } }", 3, "did you mean depth?"},

		{"value for a table", "storage = 'x.db'", 1, "write [storage] on a line"},
		{"table for a value", "[log.level]", 1, `log.level must be "debug"`},
		{"key under a value", "log.level.name = 'info'", 1, `log.level must be "debug"`},
		{"array of tables", "[[ai.levels]]\nname = 'x'", 1, "write [ai.levels.NAME]"},
		{"array for a value", "ai.workers = [1]", 1, "ai.workers must be a whole number"},
		{"quoted number", "ai.workers = '2'", 1, "a value in quotes counts as text"},
		{"no workers", "ai.workers = 0", 1, "from 1 to 1024"},
		{"negative seed", "ai.seed = -1", 1, "ai.seed must be a whole number"},
		{"huge seed", "[ai]\nseed = 99999999999999999999", 2, "up to 18 digits"},
		{"too deep", hard + "depth = 65", 2, "ai.levels.hard.depth must be a whole number from 1 to 64"},
		{"unknown algorithm", hard + "algorithm = 'minimax'", 2, `must be "alphabeta" or "mcts"`},
		{"quoted truth", hard + "solver = 'true'", 2, "true or false, with no quotes"},
		{"no threads", hard + "threads = 0", 2, "from 1 to 256"},
		{"no memory", hard + "memory_mb = 0", 2, "from 1 to 1024"},
		{"fraction", hard + "depth = 2.5", 2, "a whole number"},
		{"percentage", hard + "slip_chance = 30", 2, "from 0 to 1"},
		{"not a number", hard + "slip_chance = nan", 2, "from 0 to 1"},
		{"decimal comma", hard + "slip_chance = 0,3", 2, "such as 0.3"},
		{"slip with no width", hard + "slip_chance = 0.2\ndepth = 2", 2, "needs a slip_width of 2 or more"},
		{"width too narrow", "[ai.levels.easy]\nslip_width = 1", 2, "needs a slip_width of 2 or more"},
		{"time with no unit", hard + "time_limit = 1000", 2, `such as "1s"`},
		{"time with no quotes", hard + "time_limit = 1s", 2, "ai.levels.hard.time_limit must be a time"},
		{"no time", hard + "time_limit = '0s'", 2, `from "1ms" to "60s"`},
		{"long delay", hard + "min_delay = '10m'", 2, `from "0s" to "60s"`},
		{"unknown default level", "[ai]\ndefault_level = 'brutal'\n[ai.levels.club]", 2, "must be one of adaptive, club, easy, hard"},
		{"level with a space", "[ai.levels.'very hard']", 1, "a level's name"},
		{"level with a capital", "[ai.levels.Hard]", 1, "lower-case"},
		{"level like a size", "[ai.levels.15]", 1, "starts with a letter"},
		{"log level", "log.level = 'loud'", 1, `"debug", "info", "warn" or "error"`},
		{"URL with no scheme", "discord.api_url = 'localhost:8080'", 1, "an http or https URL"},
		{"empty path", "storage.path = ''", 1, "the path of a file"},

		{"path that would hold a tab", `storage.path = "C:\temp\new.db"`, 1, `single quotes, 'C:\bots\gomoku.db'`},
		{"path with a bad escape", "[storage]\n" + `path = "C:\Users\me.db"`, 2, "single quotes"},
		{"path that swallows its quote", `storage.path = "C:\"`, 1, "single quotes"},
		{"path in a legacy encoding", "storage.path = 'caf\xe9.db'", 1, "save the file as UTF-8"},
		{"curly quotes", "[storage]\npath = “games.db”", 2, "straight quotes"},
		{"curly closing quote", `storage.path = "games.db”`, 1, "curly quotes"},
		{"curly inside straight quotes", `discord.token = "“x”"`, 1, "remove the curly quotes"},
		{"no-break space", "[ai]\nseed\u00a0= 1", 2, "invisible"},
		{"repeated key", "[ai]\nseed = 1\nseed = 2", 3, "already appears above"},
		{"repeated table", "[ai]\n[log]\n[ai]", 3, "already appears above"},
		{"open quote", "[storage]\npath = \"games.db\n[log]", 2, "a pair of straight quotes"},
		{"Markdown fence", "```toml\n[ai]\n```", 1, "is Markdown"},
		{"YAML", "# settings\ndiscord:\n  token: x", 2, "this is not TOML"},
		{"CRLF", "[ai]\r\n\r\nworkers = 0\r\n", 3, "ai.workers"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := load(t, test.content, nil)
			wantError(t, err, fmt.Sprintf("bot.toml, line %d: ", test.line), test.want)
		})
	}
}

func TestAdviceCanBeFollowed(t *testing.T) {
	for _, key := range []string{"backup.every", "limits.player_ai_time", "ai.levels.easy.time_limit", "ai.levels.easy.min_delay", "discord.own_shards", "monitor.listen"} {
		_, err := load(t, key+" = '99999'", nil)
		example := regexp.MustCompile(`such as ("[^"]*")`).FindStringSubmatch(fmt.Sprint(err))
		if example == nil || strings.Contains(err.Error(), "counts as text") {
			t.Fatalf("%s: got %v", key, err)
		}
		if _, err := load(t, "discord.shards = 9\n"+key+" = "+example[1], nil); err != nil {
			t.Errorf("%s = %s: %v", key, example[1], err)
		}
	}
	_, err := load(t, `storage.path = "C:\bots\gomoku.db"`, nil)
	wantError(t, err, "line 1: the value of storage.path cannot be read (in double quotes a backslash")
}

func TestNoErrorQuotesTheToken(t *testing.T) {
	check := func(t *testing.T, err error, place string) {
		t.Helper()
		wantError(t, err, place)
		for part := range strings.SplitSeq(secret, ".") {
			if strings.Contains(strings.ToLower(err.Error()), strings.ToLower(part)) {
				t.Errorf("the error quotes the token: %v", err)
			}
		}
	}
	for _, content := range []string{
		"%s", "[%s]", "%s = 1", "%s =", "'%s' = 1", "%[1]s = 1\n%[1]s = 2", "DISCORD_TOKEN=%s",
		"[discord]\n%s", "[discord]\ntoken = %s", "[discord]\ntoken %s", "[discord]\ntoken = \"%s",
		"[discord]\ntoken = “%s”", "[discord]\ntoken = ['%s']", "[discord]\ntoken = '%s x'", "[discord]\ntokn = '%s'",
		"[discord]\ntoken = '%s'\noops", "[discord]\ntoken.%s = 1", "discord = '%s'", "discord = { token = '%s', x = 1 }",
		"discord.api_url = '%s'", "log.level = '%s'", "ai.default_level = '%s'", "[ai.levels.%s]",
	} {
		t.Run(content, func(t *testing.T) {
			_, err := load(t, fmt.Sprintf(content, secret), nil)
			check(t, err, "bot.toml, line ")
		})
	}
	for _, variable := range []string{"DISCORD_TOKEN", "DISCORD_API_URL"} {
		t.Run(variable, func(t *testing.T) {
			_, err := load(t, "", environment{variable: secret + " x"})
			check(t, err, variable+" must be ")
		})
	}
}

func FuzzEveryMistakeHasALine(f *testing.F) {
	for _, content := range []string{
		"", "[ai.levels.a]\nslip_chance = 1", "ai = { levels = { a = { depth = 1 } } }", "[[ai]]\n[ai.levels]",
		"storage.path = \"\"\"\n", "\xff\xfe[\x00a\x00", "log.level = 1979-13-01",
	} {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		err := newReader(new(defaults()), "").applyFile(data)
		if err != nil && (!strings.HasPrefix(err.Error(), "line ") || strings.HasPrefix(err.Error(), "line 0")) {
			t.Errorf("the error has no line: %v", err)
		}
	})
}
