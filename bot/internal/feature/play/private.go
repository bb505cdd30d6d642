package play

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/game/match"
)

var privateOption = command.Option{Name: "private", Kind: chat.BooleanOption}

// keepPrivate reads the option private.
func keepPrivate(c *command.Call, p *match.Proposal) error {
	p.Private = c.Options["private"] == "true"
	if p.Private && !p.Guest.IsAI() {
		return command.Refuse("private-game.needs-ai", nil)
	}
	return nil
}
