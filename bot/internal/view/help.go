package view

import (
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// Play starts a game as the command does with no options, or shows the one that is going.
const Play Intent = "play"

// helpPages begin with one that fits a phone's screen.
var helpPages = []string{"basics", "rules", "controls", "members", "coach", "commands"}

// Help returns a page of the help, by default the first.
func (v View) Help(page string, commands []chat.Command) chat.Message {
	if !slices.Contains(helpPages, page) {
		page = helpPages[0]
	}
	message := chat.Message{Text: v.helpText(page, commands), Buttons: []chat.Button{v.playButton(true)}}
	const perRow = 3
	for _, other := range helpPages {
		if other != page {
			turn := v.button("help.page."+other, chat.Quiet, Control{Intent: HelpPage, Private: true, Arg: other}, match.Player{})
			turn.NewRow = len(message.Buttons)%perRow == 0
			message.Buttons = append(message.Buttons, turn)
		}
	}
	v.addInviting(&message, page, commands)
	return message
}

func (v View) helpText(page string, commands []chat.Command) (words chat.Text) {
	paragraphs := func(keys ...string) (all chat.Text) {
		for _, key := range keys {
			all = text.Join("\n\n", all, v.Text(key, nil))
		}
		return all
	}
	switch page {
	case "rules":
		return paragraphs("help.rules", "help.threats")
	case "controls":
		return paragraphs("help.controls", "help.starting")
	case "members":
		return paragraphs("help.members", "help.openings", "help.tournament-openings", "help.ratings")
	case "coach":
		return paragraphs("help.levels", "help.coach")
	case "commands":
		for _, c := range commands {
			words = text.Join("\n", words, v.Text("help.command", text.Args{"Command": span(chat.CommandName, c.Name), "Description": c.Description}))
		}
		return words
	default:
		return paragraphs("help.intro", "help.begin")
	}
}

// Greeting introduces the bot to a server that has just added it.
func (v View) Greeting() chat.Message {
	help := v.button("button.help", chat.Quiet, Control{Intent: HelpPage}, match.Player{})
	return chat.Message{Text: v.Text("help.greeting", nil), Language: v.Language(), Buttons: []chat.Button{v.playButton(false), help}}
}

func (v View) playButton(private bool) chat.Button {
	return v.button("button.play", chat.Suggested, Control{Intent: Play, Private: private}, match.Player{})
}
