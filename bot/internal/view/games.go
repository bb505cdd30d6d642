package view

import (
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// GamesPerPage is as many as fit in one message with their links.
const GamesPerPage = 6

// Listed is a match and where its board is.
type Listed struct {
	Match   match.Match
	Display storage.Display
}

// Awaits reports whether a match cannot go on until a player acts.
func Awaits(m match.Match, player match.Player) bool {
	return m.ToMove() == player || m.Phase == match.Challenged && m.Guest() == player ||
		m.Offer.Verb != "" && m.Player(m.Offer.By.Opponent()) == player
}

// ActBy returns the next deadline of a match that matters to a player.
func ActBy(m match.Match, player match.Player) time.Time {
	if standing(m, player) == "your-answer" {
		return m.OfferDeadline
	}
	return m.Deadline
}

// Games shows a page, counted from 0, of a player's games.
func (v View) Games(games []Listed, player match.Player, page int, more bool) chat.Message {
	message := v.Say("games.heading", text.Args{"Page": page + 1})
	if len(games) == 0 {
		message = v.Say("games.none", nil)
	}
	for _, listed := range games {
		message.Text = text.Join("\n", message.Text, v.listLine(listed, player))
	}
	message.Buttons = v.boardButtons(games, false)
	boards := len(message.Buttons)
	turn := func(key string, to int) {
		control := Control{Intent: GamesPage, Private: true, Arg: strconv.Itoa(to)}
		message.Buttons = append(message.Buttons, v.button(key, chat.Quiet, control, match.Player{}))
	}
	if page > 0 {
		turn("button.previous", page-1)
	}
	if more {
		turn("button.next", page+1)
	}
	if 0 < boards && boards < len(message.Buttons) {
		message.Buttons[boards].NewRow = true
	}
	return message
}

// standing returns the key, under "games", for how a match stands for a player.
func standing(m match.Match, player match.Player) string {
	switch side := m.Side(player); {
	case m.Kind() == match.Exhibition:
		return "exhibition"
	case m.IsOpen():
		return "open"
	case m.Phase == match.Challenged && side == m.Host:
		return "challenging"
	case m.Phase == match.Challenged:
		return "challenged"
	case m.ToMove() == player:
		return "your-move"
	case Awaits(m, player):
		return "your-answer"
	case m.Phase == match.Playing:
		return "their-move"
	case !m.Outcome.IsResult():
		return "no-result"
	default:
		return map[game.Color]string{side: "won", side.Opponent(): "lost", game.None: "drawn"}[m.Outcome.Winner]
	}
}

func (v View) standingWords(m match.Match, player match.Player) chat.Text {
	return v.Text("games."+standing(m, player), text.Args{"Opponent": v.Player(m.Player(m.Side(player).Opponent()))})
}

func (v View) listLine(listed Listed, player match.Player) chat.Text {
	m := listed.Match
	var when chat.Text
	switch {
	case m.Phase == match.Over:
		when = span(chat.Date, strconv.FormatInt(m.Updated.Unix(), 10))
	case m.Kind() == match.BetweenPeople && !m.AwaitsSight(), m.Timer.Running:
		when = v.Text("games.until", text.Args{"Deadline": Moment(ActBy(m, player))})
	}
	var unrated, private chat.Text
	if m.Outcome.IsResult() && m.Assisted || m.Casual {
		unrated = v.Text("games.unrated", nil)
	}
	if m.Private {
		private = v.Text("board.private", nil)
	}
	return text.Join(" · ", v.standingWords(m, player), unrated, private, chat.Text{{Value: v.summary(m)}}, when, link(m, listed.Display))
}

func (v View) summary(m match.Match) string {
	return v.String("games.summary", text.Args{"Number": m.ID, "Terms": v.terms(m.Game), "Count": m.Game.Len()})
}

// GameChoice offers a match as an option's value. A choice cannot mention anyone,
// and no names are stored, so it goes by the number that the board shows.
func (v View) GameChoice(m match.Match) chat.Choice {
	kind := "games.between-members"
	if m.HasAI() {
		kind = "games.with-ai"
	}
	label := v.summary(m) + " · " + v.String(kind, nil) + " · " + m.Updated.Format("2006-01-02")
	return chat.Choice{Label: label, Value: strconv.FormatUint(uint64(m.ID), 10)}
}
