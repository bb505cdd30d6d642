// Package config reads the settings: the environment beats the file, which beats the defaults.
//
// Any value could be a token pasted in the wrong place, so no error quotes a
// value or a line. An error names the place and says what is allowed there.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"runtime"
	"slices"
	"time"

	"gomokubot/ai"
)

const defaultFile = "config.toml"

// Config is every setting.
type Config struct {
	Discord  Discord
	Telegram Platform
	Storage  Storage
	AI       AI
	Log      Log
	Limits   Limits
	Backup   Backup
	Monitor  Monitor
}

// Platform says how to reach one.
type Platform struct {
	// Token is the bot's token, without the prefix "Bot ".
	Token string
	// APIURL is the base of every call, with no slash at its end. Empty means the platform's own.
	APIURL string
}

// Discord adds how this process takes part, where there are several.
type Discord struct {
	Platform
	// Shards is how many gateway connections there are in all; 0 is Discord's recommendation.
	Shards int
	// OwnShards lists this process's, from 0. None means all.
	OwnShards []int
	// Listen, unless empty, is the address at which interactions come by HTTP in place of the gateway.
	Listen            string
	RequestsPerSecond int
}

// Limits bound what a player and a server may use.
type Limits struct{ Player, Server Limit }

// Limit is commands a minute, live games, and the AI's time in an hour. Zero is no limit.
type Limit struct {
	Commands, Games int
	AITime          time.Duration
}

// Backup says where backups go, how often if at all, and how many stay.
type Backup struct {
	Folder string
	Every  time.Duration
	Keep   int
}

// Monitor says where health and metrics are served, if anywhere.
type Monitor struct{ Listen string }

// Storage says where games are kept.
type Storage struct {
	// Path is the database file, or a PostgreSQL URL.
	Path string
}

// AI sets up the computer opponent.
type AI struct {
	// Workers is the most searches that run at once.
	Workers int
	// Seed makes games repeat. 0 means random.
	Seed uint64
	// DefaultLevel is the key in Levels that plays when none is asked for.
	DefaultLevel string
	// Levels holds the built-in levels and the file's, by name.
	Levels map[string]ai.Level
}

// Log says how much is logged.
type Log struct {
	// Level is the least severe level that is written.
	Level slog.Level
	// Format is "text" or "json".
	Format string
}

func defaults() Config {
	return Config{
		Storage: Storage{Path: "gomoku.db"},
		AI: AI{
			Workers:      max(1, runtime.GOMAXPROCS(0)-1), // leaves a CPU for replies; heeds a container's limit
			DefaultLevel: ai.DefaultLevel,
			Levels:       ai.Levels(),
		},
		Log:     Log{Level: slog.LevelInfo, Format: "text"},
		Discord: Discord{RequestsPerSecond: 40},
		Limits:  Limits{Player: Limit{120, 50, 20 * time.Minute}, Server: Limit{3000, 2000, 2 * time.Hour}},
		Backup:  Backup{Folder: "backups", Keep: 7},
	}
}

// Load returns the settings. A named file must exist; "" means config.toml in
// the working folder, if there is one. An empty variable counts as unset.
func Load(file string, getenv func(string) string) (Config, error) {
	name, data, err := readFile(file)
	if err != nil {
		return Config{}, err
	}
	c := defaults()
	keys := newSchema(&c)
	if err := keys.applyFile(decodeText(data)); err != nil {
		return Config{}, fmt.Errorf("%s, %w", name, err)
	}
	if err := keys.root.applyEnvironment(getenv); err != nil {
		return Config{}, err
	}
	if own := c.Discord.OwnShards; len(own) > 0 && slices.Max(own) >= c.Discord.Shards {
		return Config{}, errors.New("discord.own_shards counts from 0, and needs discord.shards to say how many there are in all")
	}
	return c, nil
}

func readFile(file string) (name string, data []byte, err error) {
	name = file
	if file == "" {
		name = defaultFile
	}
	data, err = os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		// Notepad adds .txt, and Explorer hides that it did.
		if _, err := os.Stat(name + ".txt"); err == nil {
			return name, nil, fmt.Errorf("%[1]s was saved as %[1]s.txt: rename it to %[1]s", name)
		}
		if file == "" {
			return name, nil, nil
		}
	}
	if err != nil {
		return name, nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	return name, data, nil
}
