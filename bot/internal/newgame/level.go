package newgame

import (
	"slices"

	"gomokubot/ai"
	"gomokubot/bot/internal/command"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// firstLevel is one that a newcomer can beat.
const firstLevel = "easy"

// SetLevel returns the level that a server's admins, or else the host, have made the default, if they have.
func SetLevel(levels command.Levels, settings storage.Settings) (level string, isSet bool) {
	if level := settings.Defaults["difficulty"]; levels.Has(level) {
		return level, true
	}
	return levels.Default, levels.IsSet
}

// chosenLevel returns the level that the caller has named, or a default that was set, or the one that they last played.
func chosenLevel(c *command.Call, tx storage.Tx, settings storage.Settings) (string, error) {
	if named := c.Options["difficulty"]; named != "" {
		return named, nil
	}
	standard, isSet := SetLevel(c.Levels, settings)
	if isSet {
		return standard, nil
	}
	last, err := lastLevel(c, tx)
	for _, level := range []string{last, firstLevel} {
		if c.Levels.Has(level) {
			return level, err
		}
	}
	return standard, err
}

// lastLevel looks among the caller's latest games here if their profile has none, since older releases noted no level.
func lastLevel(c *command.Call, tx storage.Tx) (string, error) {
	const mostRead = 10
	if c.Profile.Level != "" {
		return c.Profile.Level, nil
	}
	latest, err := tx.History(c.Place(), c.User, 0, mostRead)
	for _, m := range latest {
		if m.Kind() == match.AgainstAI {
			return m.Guest().Level, err
		}
	}
	return "", err
}

// NoteLevel remembers the level of a game against the AI, for its player's next one.
func NoteLevel(tx storage.Tx, m match.Match) error {
	if m.Kind() != match.AgainstAI {
		return nil
	}
	user, level := m.Player(m.Host).User, m.Guest().Level
	profile, err := tx.Profile(m.Place.Platform, user)
	if err != nil || profile.Level == level {
		return err
	}
	profile.Level = level
	return tx.PutProfile(m.Place.Platform, user, profile)
}

// FixedLevels lists the levels that can play without a person to adapt to.
func FixedLevels(levels command.Levels) []string {
	return slices.DeleteFunc(levels.Names(), func(name string) bool { return levels.ByName[name].Adaptive })
}

// DefaultFixedLevel returns the server's default level if that is one of the FixedLevels, or else the nearest default that is.
func DefaultFixedLevel(levels command.Levels, settings storage.Settings) string {
	serverDefault, _ := SetLevel(levels, settings)
	able := FixedLevels(levels)
	for _, name := range slices.Concat([]string{serverDefault, levels.Default, ai.DefaultLevel}, able) {
		if slices.Contains(able, name) {
			return name
		}
	}
	return serverDefault
}
