package tournament

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
)

// list is one of a tournament's. Its name is in controls' data.
type list string

const (
	standings  list = "standings"
	crossTable list = "cross-table"
	pairings   list = "pairings"
	bracket    list = "bracket"
)

// perPage keeps a page within a phone's screen, and with the card around it within Discord's 2,000 characters.
var perPage = map[list]int{standings: 16, crossTable: 8, pairings: 16, bracket: 16}

// entry is one line of a list, or two. A heading stands above the first on a page that has it.
type entry struct {
	heading string
	words   chat.Text
	seats   []tourney.Seat
}

// lists returns those that the tournament has, the main one first.
func (v speaker) lists() []list {
	if v.t.State.Event.Format == tourney.Knockout {
		return []list{bracket}
	}
	return []list{standings, crossTable, pairings}
}

// current is the list on a running tournament's card. Before the first result the standings would be all zeros.
func (v speaker) current() list {
	if s := &v.t.State; s.Event.Format != tourney.Knockout && s.round() == 1 && len(s.Tables) == len(s.Event.Games(1)) {
		return pairings
	}
	return v.lists()[0]
}

// summary is the list under the podium.
func (v speaker) summary() list {
	if v.t.State.Event.Format == tourney.Knockout {
		return bracket
	}
	return crossTable
}

func showPage(ctx context.Context, c *command.Call) error {
	t, err := command.Find(c, find)
	if err != nil {
		return err
	}
	v := speaker{c.View, t}
	if t.State.round() == 0 { // the card has all that there is, and may have scrolled away
		c.Whisper(ctx, v.card())
		return nil
	}
	name, number, _ := strings.Cut(c.Pressed.Arg, ".")
	which := cmp.Or(list(name), v.lists()[0])
	if !slices.Contains(v.lists(), which) {
		return match.Stale
	}
	entries := v.entries(which)
	page, err := view.PageAt(number, len(entries), perPage[which])
	if err == nil {
		c.TurnPage(ctx, v.page(which, entries, page, t.State.seatOf(c.User)))
	}
	return err
}

// page shows one of a list, and under it the reader's own entry if that is on another.
func (v speaker) page(which list, entries []entry, page view.ListPage, own tourney.Seat) chat.Message {
	words := v.write(entries[page.From:page.To])
	i := slices.IndexFunc(entries, func(e entry) bool { return slices.Contains(e.seats, own) })
	if own != tourney.Nobody && i >= 0 && (i < page.From || i >= page.To) {
		words = lines(words, plain("…"), v.write(entries[i:i+1]))
	}
	heading := v.Headed(v.Text("button.tournament."+string(which), nil), page)
	message := chat.Message{Text: text.Join("\n\n", lines(v.title(), heading), words, v.legend(which))}
	if page.Number > 0 {
		message.Buttons = append(message.Buttons, v.pageButton("list.previous", which, page.Number-1, true))
	}
	if page.Number < page.Count-1 {
		message.Buttons = append(message.Buttons, v.pageButton("list.next", which, page.Number+1, true))
	}
	for i, button := range v.listButtons(which, true) {
		button.NewRow = i == 0
		message.Buttons = append(message.Buttons, button)
	}
	return message
}

// firstPage is the top of a list, for the card.
func (v speaker) firstPage(which list) chat.Text {
	entries := v.entries(which)
	shown := entries[:min(len(entries), perPage[which])]
	words := v.write(shown)
	if len(shown) < len(entries) {
		words = lines(words, plain("…"))
	}
	return text.Join("\n\n", words, v.legend(which))
}

func (v speaker) write(entries []entry) (words chat.Text) {
	heading := ""
	for _, e := range entries {
		if e.heading != heading {
			heading, words = e.heading, lines(words, bold(e.heading))
		}
		words = lines(words, e.words)
	}
	return words
}

func bold(words string) chat.Text { return chat.Text{{Format: chat.Bold, Value: words}} }

func (v speaker) legend(which list) chat.Text {
	switch which {
	case standings:
		return v.Text("tournament.legend."+string(v.t.State.Event.Format), nil)
	case crossTable:
		return v.Text("tournament.legend.cross-table", nil)
	default:
		return nil
	}
}

func (v speaker) listButtons(except list, private bool) (buttons []chat.Button) {
	for _, which := range v.lists() {
		if which != except {
			buttons = append(buttons, v.pageButton("button.tournament."+string(which), which, 0, private))
		}
	}
	return buttons
}

func (v speaker) pageButton(key string, which list, page int, private bool) chat.Button {
	control := view.Control{Intent: view.EventPage, Subject: v.t.Subject, Private: private, Arg: fmt.Sprintf("%s.%d", which, page)}
	return chat.Button{Label: v.String(key, nil), Data: control.Encode()}
}
