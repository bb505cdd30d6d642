package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
)

const (
	maxWorkers  = 1024
	maxShards   = 4096
	maxThreads  = 256
	maxMemoryMB = 1024
	maxNodes    = 2_000_000_000
	maxPoints   = game.MaxSize * game.MaxSize
	// maxLevels is the most choices that an option of a Discord command can offer.
	maxLevels = 25
)

// A level's name is typed as one word in the terminal, which ignores case.
var levelName = regexp.MustCompile(`^[\p{Ll}\p{Lo}][\p{Ll}\p{Lo}\p{Lm}\pM0-9_-]{0,19}$`)

// schema is the tree of keys, bound to the Config that they fill.
type schema struct {
	root   key
	config *Config
	// edited holds the levels that the file names, until the whole file is read.
	edited map[string]*ai.Level
}

func newSchema(c *Config) *schema {
	s := &schema{config: c, edited: map[string]*ai.Level{}}
	s.root = table("",
		table("discord",
			token("token", &c.Discord.Token, "the Bot page of your application at https://discord.com/developers/applications").orVariable("DISCORD_TOKEN"),
			baseURL("api_url", &c.Discord.APIURL).orVariable("DISCORD_API_URL"),
			integer("shards", &c.Discord.Shards, 0, maxShards),
			shardList("own_shards", &c.Discord.OwnShards).orVariable("DISCORD_OWN_SHARDS"),
			address("listen", &c.Discord.Listen).orVariable("DISCORD_LISTEN"),
			integer("requests_per_second", &c.Discord.RequestsPerSecond, 1, 10_000),
		),
		table("telegram",
			token("token", &c.Telegram.Token, "@BotFather").orVariable("TELEGRAM_TOKEN"),
			baseURL("api_url", &c.Telegram.APIURL).orVariable("TELEGRAM_API_URL"),
		),
		table("storage",
			filePath("path", &c.Storage.Path).orVariable("GOMOKU_DB"),
		),
		table("ai",
			integer("workers", &c.AI.Workers, 1, maxWorkers),
			seed("seed", &c.AI.Seed),
			levelChoice("default_level", &c.AI.DefaultLevel),
			key{name: "levels", open: s.openLevel},
		),
		table("log",
			logLevel("level", &c.Log.Level),
			logFormat("format", &c.Log.Format).orVariable("GOMOKU_LOG_FORMAT"),
		),
		table("limits", slices.Concat(limitKeys("player", &c.Limits.Player), limitKeys("server", &c.Limits.Server))...),
		table("backup",
			filePath("folder", &c.Backup.Folder),
			duration("every", &c.Backup.Every, 0, 365*24*time.Hour),
			integer("keep", &c.Backup.Keep, 1, 10_000),
		),
		table("monitor",
			address("listen", &c.Monitor.Listen).orVariable("GOMOKU_MONITOR"),
		),
	)
	return s
}

func limitKeys(whose string, l *Limit) []key {
	return []key{
		integer(whose+"_commands", &l.Commands, 0, 1_000_000),
		integer(whose+"_games", &l.Games, 0, 1_000_000),
		duration(whose+"_ai_time", &l.AITime, 0, 100*time.Hour),
	}
}

func levelTable(name string, l *ai.Level) key {
	return table(name,
		algorithm("algorithm", &l.Algorithm),
		integer("depth", &l.Depth, 1, ai.MaxDepth),
		integer("candidates", &l.Candidates, 0, maxPoints),
		duration("time_limit", &l.Time, time.Millisecond, time.Minute),
		integer("nodes", &l.Nodes, 0, maxNodes),
		integer("fours", &l.Fours, 0, ai.MaxFours),
		boolean("selective", &l.Selective),
		boolean("network", &l.Network),
		boolean("solver", &l.Solver),
		boolean("book", &l.Book),
		integer("threads", &l.Threads, 1, maxThreads),
		integer("memory_mb", &l.MemoryMB, 1, maxMemoryMB),
		chance("slip_chance", &l.SlipChance),
		integer("slip_width", &l.SlipWidth, 0, maxPoints),
		boolean("adaptive", &l.Adaptive),
		duration("min_delay", &l.MinDelay, 0, time.Minute),
	)
}

func checkSlips(name string, l ai.Level) error {
	if l.SlipChance > 0 && l.SlipWidth < 2 {
		return fmt.Errorf("%s has a slip_chance above 0, so it needs a slip_width of 2 or more", name)
	}
	return nil
}

// openLevel returns the keys of a level, and adds the level if it is new.
func (s *schema) openLevel(name string) (key, error) {
	if level, ok := s.edited[name]; ok {
		return levelTable(name, level), nil
	}
	levels := s.config.AI.Levels
	if _, builtIn := levels[name]; !builtIn {
		if !levelName.MatchString(name) {
			return key{}, errors.New("a level's name is up to 20 lower-case letters, digits, - and _, and starts with a letter")
		}
		if len(levels) == maxLevels {
			return key{}, fmt.Errorf("too many levels: Discord can offer %d, the built-in ones included", maxLevels)
		}
		levels[name] = ai.Levels()[ai.DefaultLevel]
	}
	s.edited[name] = new(levels[name])
	return levelTable(name, s.edited[name]), nil
}

// finish stores the edited levels and checks what depends on several keys.
// lineOf gives the line that set a key.
func (s *schema) finish(lineOf func(path ...string) int) error {
	levels := s.config.AI.Levels
	for _, name := range slices.Sorted(maps.Keys(s.edited)) {
		level := *s.edited[name]
		if err := checkSlips("ai.levels."+name, level); err != nil {
			line := max(lineOf("ai", "levels", name, "slip_chance"), lineOf("ai", "levels", name, "slip_width"))
			return atLine(line, err)
		}
		levels[name] = level
	}
	if every := s.config.Backup.Every; every > 0 && every < time.Minute {
		return atLine(lineOf("backup", "every"), errors.New(`backup.every must be at least "1m", or "0s" for none`))
	}
	if _, ok := levels[s.config.AI.DefaultLevel]; !ok {
		names := strings.Join(slices.Sorted(maps.Keys(levels)), ", ")
		return atLine(lineOf("ai", "default_level"), fmt.Errorf("ai.default_level must be one of %s", names))
	}
	return nil
}
