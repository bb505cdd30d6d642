package play

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/game/match"
)

var privateOption = command.Option{Name: "private", Kind: chat.BooleanOption}

// keepPrivate reads the option private. In the bot's private chat an ordinary game is private enough.
func keepPrivate(c *command.Call, p *match.Proposal) error {
	switch {
	case c.Options[privateOption.Name] != "true":
	case !p.Guest.IsAI():
		return command.Refuse("private-game.needs-ai", nil)
	case p.Place.IsPrivate():
	case c.Can.Whisper:
		p.Private = true
	case c.PrivateChannel != "":
		p.Place = c.PrivateChat()
	default:
		return command.Refuse("private-game.nowhere", nil)
	}
	return nil
}
