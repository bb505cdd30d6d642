package players

import (
	"cmp"
	"context"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/render"
	"gomokubot/storage"
)

// Account returns the part of the feature in which players learn about the bot, and say how it is to treat them.
func Account() command.Feature {
	return command.Feature{
		Commands: []command.Command{
			{Group: command.MainGroup, Name: "preferences", Run: preferences, Options: []command.Option{
				command.Switch("confirm"), command.Choice("theme", "theme", render.Wood, render.Dark, render.Contrast, render.Paper, view.TextTheme),
				command.Switch("numbers"), command.Switch("pings"), command.Choice("reminders", "reminders", view.InChannel, view.ByDM, view.Off),
				command.Language("own-language"), command.Choice("controls", "controls", view.WithPad, view.WithMenus),
				command.Choice("warnings", "warnings", view.Auto, view.On, view.Off), command.Switch("auto-block"),
			}},
			{Group: command.MainGroup, Name: "delete-my-data", Run: askForget},
			{Group: command.MainGroup, Name: "help", Run: help},
		},
		Controls: []command.Control{command.On(subject.None, forget, view.Forget), command.On(subject.None, help, view.HelpPage)},
	}
}

// preference binds an option of the command to where its value is kept.
type preference struct {
	name, standard string
	value          *string
}

func preferenceTable(p *storage.Profile) []preference {
	return []preference{
		{"confirm", view.Off, &p.Confirm},
		{"theme", string(render.Wood), &p.Theme},
		{"numbers", view.Off, &p.Numbers},
		{"pings", view.On, &p.Pings},
		{"reminders", view.InChannel, &p.Reminders},
		{"language", view.Auto, &p.Language},
		{"controls", view.WithPad, &p.Controls},
		{"warnings", view.Auto, &p.Warnings},
		{"auto-block", view.Off, &p.AutoBlock},
	}
}

func ownPreferences(c *command.Call, tx storage.Tx) (storage.Profile, error) {
	return tx.Profile(c.Platform, c.User)
}

// preferences changes those that are given, and shows them all.
func preferences(ctx context.Context, c *command.Call) error {
	if len(c.Options) > 0 { // looking stores nothing
		err := c.Commit(func(tx storage.Tx, _ time.Time) error {
			p, err := ownPreferences(c, tx)
			if err != nil {
				return err
			}
			for _, row := range preferenceTable(&p) {
				*row.value = cmp.Or(c.Options[row.name], *row.value)
			}
			if p.Warnings == view.Auto { // stored as no choice, so the level decides
				p.Warnings = ""
			}
			p.Locale = c.Language
			return tx.PutProfile(c.Platform, c.User, p)
		})
		if err != nil {
			return err
		}
	}
	p, err := command.Find(c, ownPreferences)
	if err != nil {
		return err
	}
	c.View = view.New(c.Platform, p.Language, c.Language, c.Public.Language())
	var settings []view.Setting
	for _, row := range preferenceTable(&p) {
		settings = append(settings, view.Setting{Name: row.name, Value: chat.Text{{Value: cmp.Or(*row.value, row.standard)}}})
	}
	c.Whisper(ctx, c.View.Settings("settings.preferences", settings))
	return nil
}

func askForget(ctx context.Context, c *command.Call) error {
	c.Whisper(ctx, c.View.ConfirmForget(c.Player()))
	return nil
}

// forget goes on to the copies only once the database is done, so that a copy that cannot be changed holds nothing up.
func forget(ctx context.Context, c *command.Call) error {
	if err := c.Forget(c.Event(), c.User); err != nil {
		return err
	}
	done := "done.forget"
	if err := c.Store.ForgetInCopies(c.Platform, c.User); err != nil {
		c.Logger.Error("a player's data is still in the copy that an upgrade saved. Delete the copy, or let the bot write to it", "error", err)
		done = "done.forget-but-copy"
	}
	c.Update(ctx, c.View.Say(done, nil))
	return nil
}

func help(ctx context.Context, c *command.Call) error {
	page := c.View.Help(c.Pressed.Arg, c.Table.Describe(c.View))
	page = c.View.WithInlineHelp(page, c.Pressed.Arg, c.Inline)
	c.TurnPage(ctx, c.View.WithInstallLink(page, c.Pressed.Arg, c.InstallLink))
	return nil
}
