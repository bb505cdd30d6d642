package bot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// maxAllowedChannels is as many as a message can list.
const maxAllowedChannels = 50

// settings changes those that are given, and shows them all.
func (c *call) settings(ctx context.Context) error {
	var s storage.Settings
	err := c.service.Update(c.event(), func(tx storage.Tx, _ time.Time) (err error) {
		if s, err = tx.Settings(c.place()); err != nil {
			return err
		}
		if err := c.changeSettings(&s); err != nil {
			return err
		}
		return tx.PutSettings(c.place(), s)
	})
	if err != nil {
		return err
	}
	c.chooseLanguages(s)
	var shown []view.Setting
	for _, name := range termNames {
		shown = append(shown, view.Setting{Name: name, Value: chat.Text{{Value: c.defaults(s)[name]}}})
	}
	threads, channels := view.Off, view.Channels(s.Channels...)
	if s.Threads {
		threads = view.On
	}
	if len(channels) == 0 {
		channels = c.view.Text("settings.all-channels", nil)
	}
	shown = append(shown, view.Setting{Name: "language", Value: chat.Text{{Value: cmp.Or(s.Language, view.Auto)}}},
		view.Setting{Name: "threads", Value: chat.Text{{Value: threads}}}, view.Setting{Name: "channels", Value: channels})
	message := c.view.Settings("settings.server", shown)
	if c.Options["threads"] == view.On && c.view.Word("threads") == "" {
		message.Text = text.Join("\n", message.Text, c.view.Text("settings.no-topics", nil))
	}
	c.whisper(ctx, message)
	return nil
}

func (c *call) changeSettings(s *storage.Settings) error {
	if c.Options["reset"] == "channels" {
		s.Channels = nil
	}
	if c.Options["reset"] == "defaults" || s.Defaults == nil {
		s.Defaults = map[string]string{}
	}
	for _, name := range termNames {
		if value, given := c.Options[name]; given {
			s.Defaults[name] = value
		}
	}
	s.Language = cmp.Or(c.Options["language"], s.Language)
	if threads, given := c.Options["threads"]; given {
		s.Threads = threads == view.On
	}
	if channel, given := c.Options["allow-channel"]; given && !slices.Contains(s.Channels, channel) {
		if s.Channels = append(s.Channels, channel); len(s.Channels) > maxAllowedChannels {
			return refusal{"refusal.too-many-channels", text.Args{"Max": maxAllowedChannels}}
		}
	}
	if channel, given := c.Options["disallow-channel"]; given {
		i := slices.Index(s.Channels, channel)
		if i < 0 {
			return refusal{"refusal.not-listed", text.Args{"Channel": view.Channels(channel)}}
		}
		s.Channels = slices.Delete(s.Channels, i, i+1)
	}
	return nil
}
