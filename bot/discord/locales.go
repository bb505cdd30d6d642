package discord

import (
	"github.com/bwmarrin/discordgo"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// translations are by Discord's locale.
type translations map[discordgo.Locale]string

func (t *translations) add(locale discordgo.Locale, words string) {
	if *t == nil {
		*t = translations{}
	}
	(*t)[locale] = words
}

// CommandSource is the part of a chat.Core that lists its commands.
type CommandSource interface {
	Commands(platform, language string) []chat.Command
}

// localizedCommands describes the commands in each of Discord's locales that the bot speaks. Their names stay as they are.
func localizedCommands(core CommandSource) []command {
	commands := newCommands(core.Commands(Name, ""))
	for locale := range discordgo.Locales {
		if text.For(string(locale)) == text.English() {
			continue
		}
		for i, local := range newCommands(core.Commands(Name, string(locale))) {
			commands[i].Descriptions.add(locale, local.Description)
			localize(commands[i].Options, local.Options, locale)
		}
	}
	return commands
}

func localize(options, local []option, locale discordgo.Locale) {
	for i := range options {
		options[i].Descriptions.add(locale, local[i].Description)
		for j, choice := range local[i].Choices {
			options[i].Choices[j].Names.add(locale, choice.Name)
		}
		localize(options[i].Options, local[i].Options, locale)
	}
}
