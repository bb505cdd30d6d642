package view

import (
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// ShowBoard brings a game's board back.
const ShowBoard Intent = "board"

// WhichGame asks a player in which of some games they mean to use a control. A puzzle, if there is one, is a choice too.
func (v View) WhichGame(meant Control, games []match.Match, player match.Player, puzzle *Control) chat.Message {
	question := v.Text("which.command", nil)
	if meant.Intent == PlayPoint {
		question = v.Text("which.point", text.Args{"Point": meant.Arg})
	}
	message := chat.Message{Text: question}
	for _, m := range games[:min(len(games), GamesPerPage)] {
		message.Text = text.Join("\n", message.Text, v.whichLine(m, player))
		message.Buttons = append(message.Buttons, v.gameButton(m, meant))
	}
	if puzzle != nil {
		control := puzzle.To(PlayPoint, meant.Arg)
		control.Private = true
		message.Buttons = append(message.Buttons, v.button("button.the-puzzle", chat.Quiet, control, player))
	}
	message.Text = text.Join("\n", message.Text, v.Text("which.tip", nil))
	message.Buttons = append(message.Buttons, v.button("button.cancel", chat.Quiet, Control{Intent: Cancel, Private: true}, player))
	return message
}

// whichLine describes one of the games from which a player is to pick.
func (v View) whichLine(m match.Match, player match.Player) chat.Text {
	return text.Join(" · ", span(chat.Bold, v.String("board.number", text.Args{"Number": m.ID})), v.standingWords(m, player))
}

// gameButton uses a control in one game, which its label names.
func (v View) gameButton(m match.Match, control Control) chat.Button {
	control.Subject, control.Private = subject.OfMatch(m.ID), true
	switch control.Intent {
	case AskResign:
		control.Arg = InPlace
	case ShowBoard:
	default:
		control.Position = m.Position
	}
	return chat.Button{Label: v.String("board.number", text.Args{"Number": m.ID}), Data: control.Encode()}
}

// boardButtons bring back the boards of a list that has games by link, since no address leads to a message in a private chat.
func (v View) boardButtons(games []Listed, withFinished bool) (buttons []chat.Button) {
	if !slices.ContainsFunc(games, func(l Listed) bool { return l.Match.ByLink() }) {
		return nil
	}
	for _, listed := range games {
		if withFinished || listed.Match.Phase != match.Over {
			buttons = append(buttons, v.gameButton(listed.Match, Control{Intent: ShowBoard}))
		}
	}
	return buttons
}
