package storage

import (
	"time"

	"gomokubot/game/match"
)

// Settings are what a server's admins have chosen.
type Settings struct {
	// Defaults holds values for the options of a new game, by the option's name.
	Defaults map[string]string `json:"defaults,omitempty"`
	// Channels, unless empty, are the only ones in which games may start.
	Channels []string `json:"channels,omitempty"`
	// Threads gives each game a thread.
	Threads bool `json:"threads,omitzero"`
	// Language is that of public messages.
	Language string `json:"language,omitempty"`
}

// Settings returns the settings of a place's server. A private chat has none.
func (tx Tx) Settings(place match.Place) (Settings, error) {
	return getOrZero[Settings](tx, settingBucket, []byte(fields(place.Platform, scope(place))))
}

// PutSettings saves the settings of a place's server.
func (tx Tx) PutSettings(place match.Place, s Settings) error {
	return tx.put(settingBucket, []byte(fields(place.Platform, scope(place))), s)
}

// LastOnline returns when players on a platform were last known to reach the bot, or the zero time.
func (tx Tx) LastOnline(platform string) (time.Time, error) {
	return getOrZero[time.Time](tx, metaBucket, []byte(fields("online", platform)))
}

// PutLastOnline saves the time that LastOnline returns.
func (tx Tx) PutLastOnline(platform string, t time.Time) error {
	return tx.put(metaBucket, []byte(fields("online", platform)), t)
}

// Note returns what a platform has stored under a key, or the empty string.
func (tx Tx) Note(platform, key string) (string, error) {
	return getOrZero[string](tx, noteBucket, []byte(fields(platform, key)))
}

// PutNote saves a platform's note under a key.
func (tx Tx) PutNote(platform, key, note string) error {
	return tx.put(noteBucket, []byte(fields(platform, key)), note)
}
