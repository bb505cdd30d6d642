package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// helpPages are several, because all of the help would not fit in one message.
var helpPages = []string{"basics", "members", "coach", "commands"}

// Help returns a page of the help, by default the first.
func (v View) Help(page string, commands []chat.Command) chat.Message {
	var message chat.Message
	switch page {
	case "members":
		message.Text = text.Join("\n\n", v.Text("help.members", nil), v.Text("help.openings", nil), v.Text("help.ratings", nil))
	case "coach":
		message.Text = v.Text("help.coach", nil)
	case "commands":
		for _, c := range commands {
			line := v.Text("help.command", text.Args{"Command": span(chat.CommandName, c.Name), "Description": c.Description})
			message.Text = text.Join("\n", message.Text, line)
		}
	default:
		page = helpPages[0]
		message.Text = text.Join("\n\n", v.Text("help.intro", nil), v.Text("help.rules", nil), v.Text("help.controls", nil))
	}
	for _, other := range helpPages {
		if other != page {
			turn := Control{Intent: HelpPage, Private: true, Arg: other}
			message.Buttons = append(message.Buttons, v.button("help.page."+other, chat.Quiet, turn, match.Player{}))
		}
	}
	return message
}
