package view

import "gomokubot/bot/internal/chat"

// ToPrivateChat leads a player to their game in the bot's private chat, under a message of the catalogue.
// Others may see it, so it says nothing of the game.
func (v View) ToPrivateChat(key string) chat.Message {
	message := v.Say(key, nil)
	message.Buttons = []chat.Button{{Label: v.String("private-game.open", nil), Style: chat.Suggested, Opens: "board"}}
	return message
}
