package bot

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// newCall looks up whom the request is from. If that fails, the defaults do, and the request's own work will say why.
func (b *Bot) newCall(request chat.Request, reply chat.Reply) *call {
	c := &call{Bot: b, Request: request}
	c.reply = answer{reply, c}
	settings, _ := read(c, func(tx storage.Tx) (storage.Settings, error) {
		c.preferred, _ = c.ownPreferences(tx)
		return tx.Settings(c.place())
	})
	c.chooseLanguages(settings)
	return c
}

// LanguageOf returns the one in which to speak to a request's user.
func (b *Bot) LanguageOf(request chat.Request) string { return b.newCall(request, nil).view.Language() }

// chooseLanguages puts what a person has chosen before what their platform reports.
func (c *call) chooseLanguages(settings storage.Settings) {
	c.view = view.New(c.Platform, c.preferred.Language, c.Language, settings.Language, c.ServerLanguage)
	c.public = view.New(c.Platform, settings.Language, c.ServerLanguage, c.view.Language())
}

// occasion tells a board its language. Where a server has none, a game keeps the one in which it began.
func (c *call) occasion() service.Occasion {
	if c.Server == "" {
		return service.Occasion{Language: c.view.Language()}
	}
	return service.Occasion{Language: c.ServerLanguage, FirstLanguage: c.view.Language()}
}
