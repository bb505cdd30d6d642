package bot

import (
	"cmp"
	"context"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
	"gomokubot/render"
	"gomokubot/storage"
)

// preference binds an option of the command to where its value is kept.
type preference struct {
	name, standard string
	value          *string
}

func preferenceTable(p *storage.Preferences) []preference {
	return []preference{
		{"confirm", view.Off, &p.Confirm},
		{"theme", string(render.Wood), &p.Theme},
		{"numbers", view.Off, &p.Numbers},
		{"pings", view.On, &p.Pings},
		{"reminders", view.InChannel, &p.Reminders},
		{"language", view.Auto, &p.Language},
	}
}

func (c *call) ownPreferences(tx storage.Tx) (storage.Preferences, error) {
	return tx.Preferences(c.Platform, c.User)
}

// preferences changes those that are given, and shows them all.
func (c *call) preferences(ctx context.Context) error {
	if len(c.Options) > 0 { // looking stores nothing
		err := c.service.Update(c.event(), func(tx storage.Tx, _ time.Time) error {
			p, err := c.ownPreferences(tx)
			if err != nil {
				return err
			}
			for _, row := range preferenceTable(&p) {
				*row.value = cmp.Or(c.Options[row.name], *row.value)
			}
			p.Locale = c.Language
			return tx.PutPreferences(c.Platform, c.User, p)
		})
		if err != nil {
			return err
		}
	}
	p, err := read(c, c.ownPreferences)
	if err != nil {
		return err
	}
	c.view = view.New(c.Platform, p.Language, c.Language, c.public.Language())
	var settings []view.Setting
	for _, row := range preferenceTable(&p) {
		settings = append(settings, view.Setting{Name: row.name, Value: chat.Text{{Value: cmp.Or(*row.value, row.standard)}}})
	}
	c.whisper(ctx, c.view.Settings("settings.preferences", settings))
	return nil
}

func (c *call) askForget(ctx context.Context) error {
	c.whisper(ctx, c.view.ConfirmForget(c.player()))
	return nil
}

func (c *call) forget(ctx context.Context) error {
	err := c.service.Forget(c.event(), c.User)
	if err == nil {
		c.update(ctx, c.view.Say("done.forget", nil))
	}
	return err
}
