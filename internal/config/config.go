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

	"gomokubot/ai"
)

const defaultFile = "config.toml"

// Config is every setting.
type Config struct {
	Discord  Platform
	Telegram Platform
	Storage  Storage
	AI       AI
	Log      Log
}

// Platform says how to reach one.
type Platform struct {
	// Token is the bot's token, without the prefix "Bot ".
	Token string
	// APIURL is the base of every call, with no slash at its end. Empty means the platform's own.
	APIURL string
}

// Storage says where games are kept.
type Storage struct {
	// Path is the database file.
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
}

func defaults() Config {
	return Config{
		Storage: Storage{Path: "gomoku.db"},
		AI: AI{
			Workers:      max(1, runtime.GOMAXPROCS(0)-1), // leaves a CPU for replies; heeds a container's limit
			DefaultLevel: ai.DefaultLevel,
			Levels:       ai.Levels(),
		},
		Log: Log{Level: slog.LevelInfo},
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
