package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// LivePage turns the list of a server's games to the page in Arg.
const LivePage Intent = "live"

// LiveGames is a page of the games that are going on in a server.
type LiveGames struct {
	Page  ListPage
	Games []LiveGame
	// Votes are the channels that are playing the AI.
	Votes []string
}

// LiveGame is one of them.
type LiveGame struct {
	Listed
	// Quiet is set if nothing has happened in it lately.
	Quiet bool
	// Watchers is the address at which the reader may watch it, and Page is for the button that would ask for one. At most one is set.
	Watchers string
	Page     *chat.PageLink
}

// Live lists games to watch. It shows no position, since the reader may be kept out of a game's channel.
func (v View) Live(list LiveGames) chat.Message {
	var votes chat.Text
	if len(list.Votes) > 0 {
		votes = v.Text("live.votes", text.Args{"Channels": Channels(list.Votes...)})
	}
	if len(list.Games) == 0 {
		message := chat.Message{Text: votes}
		if votes == nil {
			message = v.Say("live.none", nil)
		}
		message.Buttons = []chat.Button{v.playButton(true)}
		return message
	}
	const perRow = 2
	message := chat.Message{Text: text.Join("\n\n", votes, v.Headed(v.Text("live.heading", text.Args{"Games": list.Page.Total}), list.Page))}
	for _, g := range list.Games {
		message.Text = text.Join("\n\n", message.Text, v.liveLines(g))
		watch := chat.Button{Label: v.String("live.watch", text.Args{"Number": g.Match.ID}), URL: g.Watchers, Page: g.Page, NewRow: len(message.Buttons)%perRow == 0}
		if g.Page != nil {
			watch.Data = OpenPageControl(g.Match.ID)
		}
		if g.Page != nil || g.Watchers != "" {
			message.Buttons = append(message.Buttons, watch)
		}
	}
	message.Buttons = append(message.Buttons, v.turnButtons(Control{Intent: LivePage, Private: true}, list.Page)...)
	return message
}

func (v View) liveLines(g LiveGame) chat.Text {
	m := g.Match
	var since chat.Text
	if g.Quiet {
		since = v.Text("live.quiet", text.Args{"When": Moment(m.Updated)})
	}
	players := v.Text("live.players", text.Args{"Black": v.Player(m.Black), "White": v.Player(m.White)})
	return text.Join("\n", text.Join(" · ", players, link(m, g.Display)), text.Join(" · ", chat.Text{{Value: v.summary(m)}}, since))
}
