package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// ConfirmResign asks a player whether they mean to resign. The answer holds
// even if the opponent moves meanwhile, so its buttons carry no position.
func (v View) ConfirmResign(m match.Match, player match.Player) chat.Message {
	on := func(intent Intent) Control {
		return Control{Intent: intent, Subject: subject.OfMatch(m.ID), Private: true}
	}
	question := "private.confirm-resign"
	switch {
	case m.InEvent():
		question = "tournament.confirm-resign"
	case m.Assisted, m.Casual, m.HasAI() && m.WouldBeVoid():
		question = "private.confirm-resign-unrated"
	case m.WouldBeVoid():
		question = "private.confirm-resign-early"
	}
	return chat.Message{
		Text: v.Text(question, text.Args{"Opponent": v.Player(m.Player(m.Side(player).Opponent()))}),
		Buttons: []chat.Button{
			v.button("button.resign", chat.Destructive, on(Intent(match.Resign)), player),
			v.button("button.keep-playing", chat.Quiet, on(KeepPlaying), player),
		},
	}
}

// ConfirmForget asks a player whether they mean to have their data deleted.
func (v View) ConfirmForget(player match.Player) chat.Message {
	return chat.Message{
		Text: v.Text("private.confirm-forget", nil),
		Buttons: []chat.Button{
			v.button("button.forget", chat.Destructive, Control{Intent: Forget, Private: true}, player),
			v.button("button.cancel", chat.Quiet, Control{Intent: Cancel, Private: true}, player),
		},
	}
}

// WithdrawButton is the way out of a refusal that an open challenge has caused.
func (v View) WithdrawButton(m match.Match) chat.Button {
	control := Control{Intent: Intent(match.Withdraw), Subject: subject.OfMatch(m.ID), Position: m.Position, Private: true}
	return v.button("button.withdraw", chat.Quiet, control, m.Player(m.Host))
}

// Reminder tells the player to move, away from the game's channel, that time is short.
func (v View) Reminder(m match.Match, display storage.Display) chat.Message {
	return v.Say("private.reminder", text.Args{
		"Opponent": v.Player(m.Player(m.Actor().Opponent())), "Deadline": Moment(m.Deadline), "Link": link(m, display),
	})
}

// Undelivered explains why a player has heard nothing of some matches, and how they stand.
func (v View) Undelivered(games []Listed, player match.Player) chat.Message {
	if buttons := v.boardButtons(games, true); buttons != nil {
		message := chat.Message{Text: v.Text("link.missed", nil), Buttons: buttons}
		for _, listed := range games {
			message.Text = text.Join("\n", message.Text, v.listLine(listed, player))
		}
		return message
	}
	return v.located("private.undelivered", games, player)
}

// Elsewhere leads a player who has no game in this channel to those that they have.
func (v View) Elsewhere(games []Listed, player match.Player) chat.Message {
	return v.located("private.elsewhere", games, player)
}

// located lists games, each with its channel, under a message of the catalogue.
func (v View) located(key string, games []Listed, player match.Player) chat.Message {
	message := v.Say(key, nil)
	for _, listed := range games {
		message.Text = text.Join("\n", message.Text, text.Join(": ", Channels(listed.Match.Place.Channel), v.listLine(listed, player)))
	}
	return message
}

// ToPrivateChat leads a player to their game in the bot's private chat, under a message of the catalogue.
// Others may see it, so it says nothing of the game.
func (v View) ToPrivateChat(key string) chat.Message { return v.openInPrivate(key, "board") }

// openInPrivate returns a message of the catalogue with a button that opens something in the bot's private chat.
func (v View) openInPrivate(key, opens string) chat.Message {
	button := chat.Button{Label: v.String("private-game.open", nil), Style: chat.Suggested, Opens: opens}
	return chat.Message{Text: v.Text(key, nil), Buttons: []chat.Button{button}}
}
