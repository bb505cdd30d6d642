package config

import (
	"fmt"
	"log/slog"
	"strings"

	"gomokubot/ai"
	"gomokubot/game"
)

// key is a setting, or a table of keys.
type key struct {
	name     string
	allowed  string            // completes "name must be"
	set      func(string) bool // stores a value, and reports whether it is allowed; nil for a table
	quoted   bool              // a file writes the value as a string
	variable string            // a short name in the environment, beside the one that every key has
	keys     []key
}

func table(name string, keys ...key) key {
	return key{name: name, keys: keys, allowed: "a table: write [" + name + "] on a line, and its keys below"}
}

func (k key) or(variable string) key {
	k.variable = variable
	return k
}

func rootTable(c *Config) key {
	return table("",
		table("discord",
			token(&c.Discord.Token, "the Bot page of your application at https://discord.com/developers/applications").or("DISCORD_TOKEN"),
			text("token_file", &c.Discord.TokenFile, aTokenFile, parseOptionalPath).or("DISCORD_TOKEN_FILE"),
			text("api_url", &c.Discord.APIURL, aBaseURL, parseBaseURL).or("DISCORD_API_URL"),
			integer("shards", &c.Discord.Shards, 0, maxShards),
			text("own_shards", &c.Discord.OwnShards, aShardList, parseShards).or("DISCORD_OWN_SHARDS"),
			text("listen", &c.Discord.Listen, anAddress, parseAddress).or("DISCORD_LISTEN"),
			integer("requests_per_second", &c.Discord.RequestsPerSecond, 1, 10_000)),
		table("telegram",
			token(&c.Telegram.Token, "@BotFather").or("TELEGRAM_TOKEN"),
			text("token_file", &c.Telegram.TokenFile, aTokenFile, parseOptionalPath).or("TELEGRAM_TOKEN_FILE"),
			text("api_url", &c.Telegram.APIURL, aBaseURL, parseBaseURL).or("TELEGRAM_API_URL")),
		table("storage",
			text("path", &c.Storage.Path, aPath, parsePath).or("GOMOKU_DB"),
			integer("keep_games_days", &c.Storage.KeepGamesDays, 0, 36_500)),
		table("ai",
			integer("workers", &c.AI.Workers, 1, 1024),
			bare("seed", &c.AI.Seed, "a whole number of up to 18 digits, or 0 for random games", parseSeed),
			defaultLevel(&c.AI),
			key{name: "levels", allowed: "tables only: write [ai.levels.NAME] on a line, and its keys below"},
			key{name: "ladder", allowed: "tables only: write [ai.ladder.NAME] on a line, and its keys below"}),
		table("log",
			choice("level", &c.Log.Level, slog.LevelDebug, slog.LevelInfo, slog.LevelWarn, slog.LevelError),
			choice("format", &c.Log.Format, "text", "json")),
		table("limits", append(limitKeys("player", &c.Limits.Player), limitKeys("server", &c.Limits.Server)...)...),
		table("backup",
			text("folder", &c.Backup.Folder, aPath, parsePath),
			duration("every", &c.Backup.Every, "0s", "24h", "8760h"),
			integer("keep", &c.Backup.Keep, 1, 10_000)),
		table("monitor", text("listen", &c.Monitor.Listen, anAddress, parseAddress).or("GOMOKU_MONITOR")),
		table("web",
			text("url", &c.Web.URL, aPageURL, parsePageURL),
			text("listen", &c.Web.Listen, aPort, parsePort)))
}

func limitKeys(whose string, l *Limit) []key {
	return []key{
		integer(whose+"_commands", &l.Commands, 0, 1_000_000),
		integer(whose+"_games", &l.Games, 0, 1_000_000),
		duration(whose+"_ai_time", &l.AITime, "0s", "30m", "100h"),
	}
}

const aChance = "a number from 0 to 1, such as 0.3"

func levelTable(name string, l *ai.Level) key {
	return table(name,
		choice("algorithm", &l.Algorithm, ai.AlphaBeta, ai.MCTS),
		integer("depth", &l.Depth, 1, ai.MaxDepth),
		integer("candidates", &l.Candidates, 0, game.MaxSize*game.MaxSize),
		duration("time_limit", &l.Time, "1ms", "1s", "60s"),
		integer("nodes", &l.Nodes, 0, 2_000_000_000),
		integer("fours", &l.Fours, 0, ai.MaxFours),
		bare("selective", &l.Selective, aBool, parseBool),
		bare("network", &l.Network, aBool, parseBool),
		bare("solver", &l.Solver, aBool, parseBool),
		bare("book", &l.Book, aBool, parseBool),
		integer("threads", &l.Threads, 1, 256),
		integer("memory_mb", &l.MemoryMB, 1, 1024),
		bare("slip_chance", &l.SlipChance, aChance, parseChance),
		integer("slip_width", &l.SlipWidth, 0, game.MaxSize*game.MaxSize),
		bare("miss_diagonal", &l.MissDiagonal, aChance, parseChance),
		bare("miss_far", &l.MissFar, aChance, parseChance),
		bare("adaptive", &l.Adaptive, aBool, parseBool),
		duration("min_delay", &l.MinDelay, "0s", "250ms", "60s"))
}

func checkSlips(name string, l ai.Level) error {
	if l.SlipChance > 0 && l.SlipWidth < 2 {
		return fmt.Errorf("%s has a slip_chance above 0, so it needs a slip_width of 2 or more", name)
	}
	return nil
}

// Override returns the level with changes from a command line, such as "threads=2". They have
// the keys and the checks of a level's table, but need no quotes, and "time" is short for "time_limit".
func Override(level ai.Level, changes ...string) (ai.Level, error) {
	for _, change := range changes {
		name, value, _ := strings.Cut(change, "=")
		name = strings.TrimSpace(name)
		if name == "time" {
			name = "time_limit"
		}
		k, err := levelTable("ai.levels.NAME", &level).child(name)
		if err != nil {
			return ai.Level{}, err
		}
		if !k.set(value) {
			return ai.Level{}, fmt.Errorf("%s must be %s", name, k.allowed)
		}
	}
	return level, checkSlips("the level", level)
}
