package discord

import (
	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// translations are by Discord's locale.
type translations map[string]string

// CommandSource is the part of a chat.Core that lists its commands.
type CommandSource interface {
	Commands(platform, language string) []chat.Command
}

// localizedCommands describes the commands in each of Discord's locales that the bot speaks. Their names stay as they are.
func localizedCommands(core CommandSource) []command {
	commands := newCommands(core.Commands(Name, ""))
	for code := range rest.Locales() {
		locale := string(code)
		if text.For(locale) == text.English() {
			continue
		}
		for i, local := range newCommands(core.Commands(Name, locale)) {
			commands[i].Descriptions[locale] = local.Description
			localize(commands[i].Options, local.Options, locale)
		}
	}
	return commands
}

func localize(options, local []option, locale string) {
	for i := range options {
		options[i].Descriptions[locale] = local[i].Description
		for j, choice := range local[i].Choices {
			options[i].Choices[j].Names[locale] = choice.Name
		}
		localize(options[i].Options, local[i].Options, locale)
	}
}
