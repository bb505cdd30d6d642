package view

import (
	"slices"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
)

// OneMessagePlatform has the words for a place that is one message, where no command can be given.
const OneMessagePlatform = "inline"

// The intents of a place that is one message.
const (
	// Join takes up a chat.Offer, whose terms are in Arg.
	Join Intent = "join"
	// TellResult says how a match ended.
	TellResult Intent = "result"
)

// Offer returns an invitation to a game on the terms of m, which is not stored. It shows the colors unless they are left to chance.
func (v View) Offer(m match.Match, colorKnown bool, lapses time.Time, terms string) chat.Offer {
	title := v.terms(m.Game)
	details := []string{v.clockTerm(m)}
	if m.Casual {
		details = append(details, v.String("casual.term", nil))
	}
	if m.Opening != match.Free {
		details = slices.Insert(details, 0, v.String("opening."+string(m.Opening), nil))
	}
	var sides chat.Text
	if colorKnown {
		sides = v.players(m)
	}
	words := text.Join("\n",
		v.Text("inline.offer", text.Args{"Host": v.Player(m.Player(m.Host))}),
		text.Join(" · ", sides, span(chat.Plain, strings.Join(append([]string{title}, details...), " · "))),
		v.Text("inline.no-pings", nil), v.Text("challenge.deadline", text.Args{"Deadline": Moment(lapses)}))
	join := v.button("button.play", chat.Suggested, Control{Intent: Join, Arg: terms}, match.Player{})
	return chat.Offer{
		Title: title, Description: strings.Join(append(details, v.String("inline.first-tap", nil)), " · "),
		Message: chat.Message{Text: words, Language: v.Language(), Buttons: []chat.Button{join}},
	}
}

// WithInlineHelp adds to the first page of the help how to play in any chat, on a platform that has a way.
func (v View) WithInlineHelp(help chat.Message, page string, inline chat.Inline) chat.Message {
	key := "inline.help-off"
	if inline.On {
		key = "inline.help"
	}
	if inline.Name != "" && (page == "" || page == helpPages[0]) {
		help.Text = text.Join("\n\n", help.Text, v.Text(key, text.Args{"Name": span(chat.Code, inline.Name)}))
	}
	return help
}

// fitOneMessage puts on a board what elsewhere is whispered, and takes away what would need another message.
func (v View) fitOneMessage(board chat.Message, m match.Match, look Look) chat.Message {
	on := boardControl(m)
	var buttons []chat.Button
	for _, button := range board.Buttons {
		switch control, _ := DecodeControl(button.Data); control.Intent {
		case Review, Replay:
		case More:
			buttons = append(buttons, v.passButton(m, m.ToMove(), on)...)
			if m.Offer.Verb == "" && !m.SidesOpen() && m.Game.Len() > 0 {
				buttons = append(buttons, v.button("button.draw", chat.Quiet, on.To(Intent(match.Draw), ""), match.Player{}))
			}
			buttons = append(buttons, v.button("button.resign", chat.Quiet, on.To(AskResign, ""), match.Player{}))
		default:
			buttons = append(buttons, button)
		}
	}
	board.Buttons = buttons

	var question chat.Text
	switch ghost := look.ghost(m); {
	case m.Phase == match.Over && m.Latest.Verb == match.Expire:
		board.Unnamed = v.endedOnTime(m, buttons)
	case m.Phase == match.Over:
	case look.Resigning != game.None:
		question, board.Buttons = v.askToResign(m, look.Resigning)
	case ghost != nil:
		play := v.button("button.point", chat.Suggested, on.To(PlayPoint, ghost.String()), m.ToMove())
		play.NewRow = true
		question, board.Buttons = v.Text("private.preview", text.Args{"Point": *ghost}), append(board.Buttons, play)
	case m.Game.Len() < 2:
		question = v.Text("inline.no-pings", nil)
	}
	board.Text = text.Join("\n", board.Text, question)
	return board
}

// askToResign names the side in the button, because the opponent sees it too.
func (v View) askToResign(m match.Match, side game.Color) (chat.Text, []chat.Button) {
	player, on := m.Player(side), boardControl(m)
	return marked("🏳️", text.Join(": ", v.Player(player), v.ConfirmResign(m, player).Text)), []chat.Button{
		v.button("inline.resign", chat.Destructive, on.To(Intent(match.Resign), side.String()), player),
		v.button("button.keep-playing", chat.Quiet, on.To(KeepPlaying, ""), match.Player{}),
	}
}

// endedOnTime returns buttons of which the first tells the result by the players' colors.
func (v View) endedOnTime(m match.Match, others []chat.Button) []chat.Button {
	key := "inline.timed-out"
	if m.Outcome.Winner == game.None {
		key = "inline.void"
	}
	label := v.String(key, text.Args{"Winner": v.sign(m.Outcome.Winner)})
	buttons := append([]chat.Button{{Label: label, Data: boardControl(m).To(TellResult, "").Encode()}}, others...)
	if len(buttons) > 1 {
		buttons[1].NewRow = true
	}
	return buttons
}

// Result says how a match ended.
func (v View) Result(m match.Match) chat.Message { return chat.Message{Text: v.result(m)} }

// UnderBoard returns a finished game's board with its rematch's challenge. Once that is off, the board has its own buttons again.
func UnderBoard(board, challenge chat.Message) chat.Message {
	board.Text, board.Unnamed = text.Join("\n\n", board.Text, challenge.Text), nil
	if len(challenge.Buttons) > 0 {
		board.Buttons = challenge.Buttons
	}
	return board
}

// widestText is the largest board whose text, at two columns a point, fits across a phone.
const widestText = 15

// narrowText returns a text board with one column a point, and so without the marks between points.
func (v View) narrowText(g game.Game, picture render.Options) chat.Message {
	const margin = 3 // the row's number, and a gap
	var lines []string
	for line := range strings.SplitSeq(render.Text(g, render.Options{Ghost: picture.Ghost, Opening: picture.Opening}), "\n") {
		narrow := []byte(line[:margin-1] + " ")
		for i := margin; i < len(line); i += 2 {
			narrow = append(narrow, line[i])
		}
		lines = append(lines, string(narrow))
	}
	legend := sentences(v.withForbidden(v.Text("board.legend-stones", nil), g), v.openingLegend(picture.Opening))
	return chat.Message{Text: text.Join("\n", span(chat.Block, strings.Join(lines, "\n")), legend)}
}
