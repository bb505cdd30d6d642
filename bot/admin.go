package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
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
	c.whisper(ctx, c.view.Settings("settings.server", shown))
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

func (c *call) abort(ctx context.Context) error {
	return c.change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := c.toAbort(tx)
		if err != nil {
			return m, err
		}
		return m.Apply(c.action(match.Abort), now)
	})
}

func (c *call) toAbort(tx storage.Tx) (match.Match, error) {
	_, byNumber := c.Options["game"]
	user, byPlayer := c.Options["player"]
	switch {
	case byNumber == byPlayer:
		return match.Match{}, refusal{key: "refusal.which-game"}
	case byNumber:
		return c.numbered(tx)
	}
	m, err := tx.Current(c.place(), user)
	if errors.Is(err, storage.ErrNotFound) {
		err = refusal{"refusal.no-game-of", text.Args{"Player": view.Mention(user)}}
	}
	return m, err
}

// completeServerGame offers this channel's games before the rest of the server's.
func (c *call) completeServerGame(typed string) ([]chat.Choice, error) {
	matches, err := read(c, func(tx storage.Tx) ([]match.Match, error) {
		here, hereErr := tx.LiveInChannel(c.place())
		all, err := tx.LiveInServer(c.place(), completionPool)
		return append(here, slices.DeleteFunc(all, func(m match.Match) bool { return m.Place == c.place() })...), errors.Join(hereErr, err)
	})
	return c.gameChoices(matches, typed), err
}

// giveThread moves a game that has just begun into a thread of its own, if the server
// wants that. If anything fails, the game is simply played where it was started.
func (c *call) giveThread(ctx context.Context, m match.Match) (_ match.Match, moved bool) {
	if !hasJustBegun(m) || c.Parent != "" || !c.Threads {
		return m, false
	}
	settings, err := read(c, func(tx storage.Tx) (storage.Settings, error) { return tx.Settings(c.place()) })
	if err == nil && !settings.Threads {
		return m, false
	}
	var thread string
	if err == nil {
		thread, err = c.service.OpenThread(ctx, c.place(), c.public.String("board.thread", text.Args{"Number": m.ID}))
	}
	if err == nil {
		m, err = c.service.Amend(m.ID, func(m match.Match, now time.Time) (match.Match, error) { return m.MovedTo(thread, now), nil })
	}
	if err != nil {
		c.options.Logger.Warn("a game got no thread", "match", m.ID, "channel", c.Channel, "error", err)
	}
	return m, err == nil
}
