package telegram

import (
	"context"
	"strings"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/text"
)

// commandName returns a command's name as Telegram allows it.
func commandName(name string) string { return strings.ReplaceAll(name, "-", "_") }

// registerCommands fills the menus. Commands work without them, so a failure is only logged.
func (p *Platform) registerCommands(ctx context.Context) {
	for _, language := range text.Languages() {
		code, _, _ := strings.Cut(language, "-")
		if language == text.English().Language() {
			code = "" // for everyone who has no list in their own language
		}
		members := &tg.SetMyCommandsParams{LanguageCode: code, Scope: &models.BotCommandScopeDefault{}}
		admins := &tg.SetMyCommandsParams{LanguageCode: code, Scope: &models.BotCommandScopeAllChatAdministrators{}}
		for _, c := range p.core.Commands(Name, language) {
			entry := models.BotCommand{Command: commandName(c.Name), Description: c.Description}
			admins.Commands = append(admins.Commands, entry)
			if !c.Group.Admin { // a scope's list replaces the default one
				members.Commands = append(members.Commands, entry)
			}
		}
		for _, menu := range []*tg.SetMyCommandsParams{members, admins} {
			err := p.retryUntilDone(ctx, func() error {
				_, err := do(ctx, p.api, "register the commands", p.api.bot.SetMyCommands, menu)
				return err
			})
			if ctx.Err() != nil {
				return
			}
			if err != nil {
				p.log.Warn("a menu of commands was refused", "language", language, "error", err)
			}
		}
	}
}
