package admin

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// maxAllowedChannels is as many as a message can list.
const maxAllowedChannels = 50

// settings changes those that are given, and shows them all.
func settings(ctx context.Context, c *command.Call) error {
	var s storage.Settings
	err := c.Commit(func(tx storage.Tx, _ time.Time) (err error) {
		if s, err = tx.Settings(c.Place()); err != nil {
			return err
		}
		if err := changeSettings(c, &s); err != nil {
			return err
		}
		return tx.PutSettings(c.Place(), s)
	})
	if err != nil {
		return err
	}
	c.ChooseLanguages(s)
	var shown []view.Setting
	defaults := newgame.Defaults(c.Levels, s)
	if _, isSet := newgame.SetLevel(c.Levels, s); !isSet {
		defaults["difficulty"] = c.View.String("settings.own-level", nil)
	}
	for _, name := range newgame.TermNames {
		shown = append(shown, view.Setting{Name: name, Value: chat.Text{{Value: defaults[name]}}})
	}
	threads, channels := view.Off, view.Channels(s.Channels...)
	if s.Threads {
		threads = view.On
	}
	if len(channels) == 0 {
		channels = c.View.Text("settings.all-channels", nil)
	}
	shown = append(shown, view.Setting{Name: "language", Value: chat.Text{{Value: cmp.Or(s.Language, view.Auto)}}},
		view.Setting{Name: "threads", Value: chat.Text{{Value: threads}}}, view.Setting{Name: "channels", Value: channels})
	message := c.View.Settings("settings.server", shown)
	if c.Options["threads"] == view.On && c.View.Word("threads") == "" {
		message.Text = text.Join("\n", message.Text, c.View.Text("settings.no-topics", nil))
	}
	warnings, err := command.Find(c, c.Table.Warnings)
	c.LogFailure(err) // the settings are saved all the same
	message.Text = text.Join("\n\n", message.Text, warnings)
	c.Whisper(ctx, message)
	return nil
}

func changeSettings(c *command.Call, s *storage.Settings) error {
	if c.Options["reset"] == "channels" {
		s.Channels = nil
	}
	if c.Options["reset"] == "defaults" || s.Defaults == nil {
		s.Defaults = map[string]string{}
	}
	for _, name := range newgame.TermNames {
		if value, given := c.Options[name]; given {
			s.Defaults[name] = value
		}
	}
	if err := newgame.FitDefaults(c.Levels, *s, c.Options); err != nil {
		return err
	}
	s.Language = cmp.Or(c.Options["language"], s.Language)
	if threads, given := c.Options["threads"]; given {
		s.Threads = threads == view.On
	}
	if channel, given := c.Options["allow-channel"]; given && !slices.Contains(s.Channels, channel) {
		s.Channels = append(s.Channels, channel)
		if len(s.Channels) > maxAllowedChannels {
			return command.Refuse("refusal.too-many-channels", text.Args{"Max": maxAllowedChannels})
		}
	}
	if channel, given := c.Options["disallow-channel"]; given {
		i := slices.Index(s.Channels, channel)
		if i < 0 {
			return command.Refuse("refusal.not-listed", text.Args{"Channel": view.Channels(channel)})
		}
		s.Channels = slices.Delete(s.Channels, i, i+1)
	}
	return nil
}
