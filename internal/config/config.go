// Package config reads the settings, which docs/hosts/settings.md describes.
// Any value could be a token pasted in the wrong place, so no error quotes a value or a line.
package config

import (
	"cmp"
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

const maxFileBytes = 1 << 20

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
	Web      Web
	// Ignored has a sentence for each variable that looks like a setting, but has no effect.
	Ignored []string
	// TokenError is what is wrong with a token's file. It stops only what needs a token, so a restore still works.
	TokenError error
	Sources    Sources
}

// Platform says how to reach a chat platform.
type Platform struct {
	Token     string // without the prefix "Bot "
	TokenFile string // unless empty, where Token is read from
	APIURL    string // the base of every call, with no slash at its end; empty means the platform's own
}

// Discord adds how this process takes part, where there are several.
type Discord struct {
	Platform
	Shards            int    // gateway connections in all; 0 is Discord's recommendation
	OwnShards         []int  // this process's, from 0; none means all
	Listen            string // unless empty, where interactions come by HTTP in place of the gateway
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

// checkPace refuses backups that are too frequent. Source is the key or variable that its error names.
func (b Backup) checkPace(source string) error {
	if b.Every > 0 && b.Every < time.Minute {
		return fmt.Errorf(`%s must be at least "1m", or "0s" for none`, source)
	}
	return nil
}

// Monitor says where health and metrics are served, if anywhere.
type Monitor struct{ Listen string }

// Web says where the board page is served. Without a URL it is not.
type Web struct {
	URL    string // the public address, with no slash at its end
	Listen string // where the host's proxy reaches it
}

// Storage says where games are kept: in a file, or at a PostgreSQL URL.
type Storage struct {
	Path          string
	KeepGamesDays int // after their end; 0 is for ever
}

// AI sets up the computer opponent.
type AI struct {
	Workers      int                 // the most searches that run at once
	Seed         uint64              // makes games repeat; 0 means random
	DefaultLevel string              // plays when no level is asked for
	LevelIsSet   bool                // whether the file or the environment sets DefaultLevel
	Levels       map[string]ai.Level // the built-in levels and the file's, by name
}

// Log says how much is logged.
type Log struct {
	Level  slog.Level // the least severe that is written
	Format string     // "text" or "json"
}

func defaults() Config {
	workers := max(1, runtime.GOMAXPROCS(0)-1) // leaves a CPU for replies; heeds a container's limit
	return Config{
		Storage: Storage{Path: "gomoku.db"},
		AI:      AI{Workers: workers, DefaultLevel: ai.DefaultLevel, Levels: ai.Levels()},
		Log:     Log{Level: slog.LevelInfo, Format: "text"},
		Discord: Discord{RequestsPerSecond: 40},
		Limits:  Limits{Player: Limit{120, 50, 20 * time.Minute}, Server: Limit{3000, 2000, 2 * time.Hour}},
		Backup:  Backup{Folder: "backups", Keep: 7},
		Web:     Web{Listen: "127.0.0.1:8516"},
	}
}

// Load returns the settings: the environment beats the file, which beats the defaults.
// A named file must exist; "" means config.toml in the working folder, if there is one.
func Load(file string, environ []string) (Config, error) {
	name := cmp.Or(file, "config.toml")
	data, err := readFile(name)
	if err != nil && (file != "" || !errors.Is(err, fs.ErrNotExist)) {
		return Config{}, fmt.Errorf("cannot read the settings: %w", err)
	}
	c := defaults()
	r := newReader(&c, name)
	if err := r.applyFile(data); err != nil {
		return Config{}, fmt.Errorf("%s, %w", name, err)
	}
	if err := r.applyEnvironment(environ); err != nil {
		return Config{}, err
	}
	c.TokenError = errors.Join(r.readToken("discord", &c.Discord.Platform), r.readToken("telegram", &c.Telegram))
	if err := r.checkShards(); err != nil {
		return Config{}, err
	}
	c.Sources = r.sources()
	return c, nil
}

func (r *reader) checkShards() error {
	discord, own := r.config.Discord, r.source("discord.own_shards")
	switch {
	case len(discord.OwnShards) == 0 || slices.Max(discord.OwnShards) < discord.Shards:
		return nil
	case discord.Shards == 0:
		return fmt.Errorf("%s counts from 0, and needs discord.shards, or %s, to say how many there are in all", own, variableOf("discord.shards"))
	default:
		return fmt.Errorf("%s counts from 0, so it takes 0 to %d: name only those, or raise %s", own, discord.Shards-1, r.source("discord.shards"))
	}
}

func readFile(name string) ([]byte, error) {
	data, err := readStart(name, maxFileBytes+1)
	if errors.Is(err, fs.ErrNotExist) {
		// Notepad adds .txt, and Explorer hides that it did.
		if _, txtErr := os.Stat(name + ".txt"); txtErr == nil {
			return nil, fmt.Errorf("%[1]s was saved as %[1]s.txt: rename it to %[1]s", name)
		}
	}
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB: name a settings file with --config, or shorten this one", name, maxFileBytes>>20)
	}
	return data, err
}
