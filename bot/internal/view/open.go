package view

import (
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// OpenPage asks for the links to a match's board page.
const OpenPage Intent = "open"

// OpenPageControl returns the Data of a match's Open button.
func OpenPageControl(id match.ID) string {
	return Control{Intent: OpenPage, Subject: subject.OfMatch(id)}.Encode()
}

// openButton returns the button that opens a page, or none if there is no page.
func (v View) openButton(page *chat.PageLink) []chat.Button {
	if page == nil {
		return nil
	}
	return []chat.Button{{Label: v.String("open.button", nil), Data: OpenPageControl(match.ID(page.Game)), Page: page}}
}

// PageLinks are the ways to a match's page that one person is given. Any may be missing.
type PageLinks struct {
	// Page is for a platform that may open it directly.
	Page *chat.PageLink
	// Seat works once, within SeatLife.
	Seat     string
	SeatLife time.Duration
	Watchers string
}

// Links offers a match's page. The addresses are in buttons, of which no platform fetches a preview.
func (v View) Links(id match.ID, links PageLinks) chat.Message {
	message := chat.Message{Buttons: v.openButton(links.Page)}
	if links.Page != nil {
		message.Text = v.Text("open.here", text.Args{"Number": id})
	}
	add := func(kind, url string) {
		if url != "" {
			message.Text = text.Join("\n", message.Text, v.Text("open."+kind, text.Args{"Number": id, "Life": v.duration(links.SeatLife)}))
			message.Buttons = append(message.Buttons, chat.Button{Label: v.String("open."+kind+"-button", nil), URL: url})
		}
	}
	add("seat", links.Seat)
	add("watch", links.Watchers)
	return message
}

// LinksInPrivate leads to the bot's private chat, from a place where others could see a link.
func (v View) LinksInPrivate(id match.ID) chat.Message {
	return v.openInPrivate("open.in-private", chat.OpensPage+strconv.FormatUint(uint64(id), 10))
}
