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
var helpPages = []string{"basics", "rules", "controls", "club", "members", "coach", "commands"}

// clubCommands is the page with the rest of the commands, since one message cannot hold them all.
const clubCommands = "club-commands"

// clubTopics are the commands that have a paragraph on the club's page.
var clubTopics = []string{"tournament-create", "vote", "study", "puzzles", "live"}

// Help returns a page of the help, by default the first.
func (v View) Help(page string, commands []chat.Command) chat.Message {
	if !slices.Contains(helpPages, page) && page != clubCommands {
		page = helpPages[0]
	}
	message := chat.Message{Text: v.helpText(page, commands), Buttons: []chat.Button{v.playButton(true)}}
	turn := func(to string, newRow bool) {
		button := v.button("help.page."+to, chat.Quiet, Control{Intent: HelpPage, Private: true, Arg: to}, match.Player{})
		button.NewRow = newRow
		message.Buttons = append(message.Buttons, button)
	}
	const perRow = 4 // the first row has the short labels
	for _, other := range helpPages {
		if other != page {
			turn(other, len(message.Buttons)%perRow == 0)
		}
	}
	if page == "club" || page == "commands" {
		turn(clubCommands, true)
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
	case "club":
		return v.clubHelp()
	case "commands", clubCommands:
		for _, c := range commands {
			if c.Group.InServers == (page == clubCommands) {
				words = text.Join("\n", words, v.Text("help.command", text.Args{"Command": span(chat.CommandName, c.Name), "Description": c.Description}))
			}
		}
		return words
	default:
		return paragraphs("help.intro", "help.begin")
	}
}

func (v View) clubHelp() chat.Text {
	words := v.Text("help.club.heading", nil)
	for _, name := range clubTopics {
		words = text.Join("\n\n", words, v.Text("help.club."+name, text.Args{"Command": span(chat.CommandName, name)}))
	}
	return words
}

// Greeting introduces the bot to a server that has just added it.
func (v View) Greeting() chat.Message {
	help := v.button("button.help", chat.Quiet, Control{Intent: HelpPage}, match.Player{})
	return chat.Message{Text: v.Text("help.greeting", nil), Language: v.Language(), Buttons: []chat.Button{v.playButton(false), help}}
}

func (v View) playButton(private bool) chat.Button {
	return v.button("button.play", chat.Suggested, Control{Intent: Play, Private: private}, match.Player{})
}
