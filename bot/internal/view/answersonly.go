package view

import (
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// The intents of a place where the bot can only answer.
const (
	// AskPoint has a player type a point, which comes back as the choice of a TypedPoint.
	AskPoint   Intent = "type"
	TypedPoint Intent = "typed"
	// PlayAlone starts a private game against the AI.
	PlayAlone Intent = "play-alone"
)

// WithoutCommands returns the view for readers who may have no commands.
func (v View) WithoutCommands() View {
	v.Printer = v.Printer.WithoutCommands()
	return v
}

// ForAnswers adds to a match's Board what it needs where the bot can only answer.
func (v View) ForAnswers(board chat.Message, m match.Match, options BoardOptions) chat.Message {
	switch {
	case !options.AnswersOnly:
	case m.Phase == match.Challenged:
		board.Text = text.Join("\n", board.Text, v.Text("friends.no-reminders", nil))
	case m.Phase == match.Playing && options.FollowsPage:
		board.Text = text.Join("\n", board.Text, v.Text("friends.on-page", nil))
	}
	if !options.AnswersOnly || m.Kind() != match.BetweenPeople || board.Targets == nil {
		return board
	}
	// A row holds five buttons, and one is kept for the board page. If the row is full, MoreForAnswers offers the button.
	const room = 4
	own := slices.IndexFunc(board.Buttons, func(b chat.Button) bool { return b.Page != nil })
	if own < 0 {
		own = len(board.Buttons)
	}
	if own < room && m.Turn().Task != match.Keeping { // then each point has a button
		board.Buttons = slices.Insert(board.Buttons, max(own-1, 0), v.typeButton(m, false))
	}
	return board
}

// MoreForAnswers adds the button for typing a point to MoreActions, when an offer's or an opening's buttons may have left no room for it on the board.
func (v View) MoreForAnswers(more chat.Message, m match.Match, player match.Player) chat.Message {
	if (m.Offer.Verb != "" || m.Turn().Instead != nil) && m.ToMove() == player && openPoints(m) != nil {
		more.Buttons = slices.Insert(more.Buttons, 0, v.typeButton(m, true))
	}
	return more
}

func (v View) typeButton(m match.Match, private bool) chat.Button {
	control := boardControl(m).To(AskPoint, "")
	control.Private = private
	return v.button("button.type", chat.Quiet, control, m.ToMove())
}

// PointQuestion asks the player who has pressed an AskPoint for their move.
func (v View) PointQuestion(g game.Game, pressed Control) chat.Question {
	return chat.Question{
		Title:   v.String("friends.type-title", nil),
		Label:   v.String("friends.type-label", text.Args{"LastColumn": LastColumn(g.Size()), "Size": g.Size()}),
		Example: g.Center().String(), Data: pressed.To(TypedPoint, "").Encode(),
		Longest: match.TenFifths * len("h10, "),
	}
}

// HiddenChallenge takes the place of a challenge that the platform has shown to its host alone.
func (v View) HiddenChallenge() chat.Message {
	message := v.Say("friends.hidden-challenge", nil)
	message.Language = v.Language()
	message.Buttons = []chat.Button{v.button("button.play-ai", chat.Suggested, Control{Intent: PlayAlone, Private: true}, match.Player{})}
	return message
}

// WithInstallLink adds to the first page of the help the way to have the commands in any chat, if there is one.
func (v View) WithInstallLink(help chat.Message, page, link string) chat.Message {
	if link != "" && (page == "" || page == helpPages[0]) {
		help.Text = text.Join("\n\n", help.Text, v.Text("friends.install", nil))
		help.Buttons = append(help.Buttons, v.installButton(link))
	}
	return help
}

// OfferToInstall answers someone who wants to play people in their private chat with the bot.
func (v View) OfferToInstall(link string) chat.Message {
	return chat.Message{Text: v.Text("friends.needs-their-dm", nil), Buttons: []chat.Button{v.installButton(link)}}
}

func (v View) installButton(link string) chat.Button {
	return chat.Button{Label: v.String("button.install", nil), URL: link, NewRow: true}
}
