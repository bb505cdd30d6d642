package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
)

// ConfirmResign asks a player whether they mean to resign. The answer holds
// even if the opponent moves meanwhile, so its buttons carry no position.
func (v View) ConfirmResign(m match.Match, player match.Player) chat.Message {
	on := func(intent Intent) Control { return Control{Intent: intent, Match: m.ID, Private: true} }
	return chat.Message{
		Text: v.Text("private.resign", text.Args{"Opponent": v.Player(m.Player(m.Side(player).Opponent()))}),
		Buttons: []chat.Button{
			v.button("button.resign", chat.Destructive, on(Intent(match.Resign)), player),
			v.button("button.keep-playing", chat.Quiet, on(KeepPlaying), player),
		},
	}
}

// WithdrawButton is the way out of a refusal that an open challenge has caused.
func (v View) WithdrawButton(m match.Match) chat.Button {
	control := Control{Intent: Intent(match.Withdraw), Match: m.ID, Position: m.Position, Private: true}
	return v.button("button.withdraw", chat.Quiet, control, m.Player(m.Host))
}

// Export shows a game as a move list.
func (v View) Export(g game.Game) chat.Message {
	return chat.Message{Text: text.Join("\n",
		v.Text("private.export", text.Args{"Rule": v.rule(g.Rule()), "Size": g.Size()}),
		chat.Text{{Format: chat.Block, Value: record.FormatList(g.Moves())}},
	)}
}

// Help teaches the rules, the controls and the given commands.
func (v View) Help(commands []chat.Command) chat.Message {
	list := []chat.Text{v.Text("help.commands", nil)}
	for _, c := range commands {
		name := chat.Text{{Format: chat.CommandName, Value: c.Name}}
		list = append(list, v.Text("help.command", text.Args{"Command": name, "Description": c.Description}))
	}
	return chat.Message{Text: text.Join("\n\n",
		v.Text("help.intro", nil), v.Text("help.rules", nil), v.Text("help.controls", nil), text.Join("\n", list...),
	)}
}
