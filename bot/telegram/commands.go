package telegram

import (
	"context"
	"errors"
	"log/slog"
	"strings"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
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
		var private, members, admins []models.BotCommand
		for _, c := range p.core.Commands(Name, language) {
			entry := models.BotCommand{Command: commandName(c.Name), Description: c.Description}
			inGroups := entry
			inGroups.IsEphemeral = hidesWell(c)
			admins = append(admins, inGroups)
			if !c.Group.Admin { // a scope's list replaces the wider one's
				members = append(members, inGroups)
			}
			if !c.Group.Admin && !c.Group.InServers {
				private = append(private, entry)
			}
		}
		for _, menu := range []*tg.SetMyCommandsParams{
			{LanguageCode: code, Scope: &models.BotCommandScopeDefault{}, Commands: private},
			{LanguageCode: code, Scope: &models.BotCommandScopeAllGroupChats{}, Commands: members},
			{LanguageCode: code, Scope: &models.BotCommandScopeAllChatAdministrators{}, Commands: admins},
		} {
			err := p.register(ctx, menu)
			if ctx.Err() != nil {
				return
			}
			if err != nil {
				p.log.Warn("a menu of commands was refused", "language", language, "error", err)
			}
		}
	}
}

// register sets one menu, with public commands if ephemeral ones are refused.
func (p *Platform) register(ctx context.Context, menu *tg.SetMyCommandsParams) error {
	set := func() error {
		_, err := do(ctx, p.api, "register the commands", p.api.bot.SetMyCommands, menu)
		return err
	}
	refusal := p.retryUntilDone(ctx, set)
	if !errors.Is(refusal, chat.ErrRejected) {
		return refusal
	}
	for i := range menu.Commands {
		menu.Commands[i].IsEphemeral = false
	}
	if err := p.retryUntilDone(ctx, set); err != nil {
		return err
	}
	p.logFallback(ctx, slog.LevelWarn, "Telegram refused ephemeral commands, so everyone in a group sees each command", "error", refusal)
	return nil
}
