package tournament

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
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

func (v speaker) entries(which list) []entry {
	return map[list]func() []entry{standings: v.standings, crossTable: v.crossTable, pairings: v.pairings, bracket: v.bracket}[which]()
}

// ranked begins a player's line in a table.
func (v speaker) ranked(number int, row tourney.Standing) chat.Text {
	line := text.Join(" ", plain(strconv.Itoa(number)+"."), v.name(row.Seat), bold(score(row.Points)))
	if row.Status != tourney.Playing {
		line = text.Join(" ", line, v.Text("tournament.withdrawn", nil))
	}
	return line
}

func (v speaker) standings() (entries []entry) {
	e := &v.t.State.Event
	for _, row := range e.Standings() {
		var figures []string
		for _, tieBreak := range tieBreaks[e.Format] {
			figures = append(figures, score(tieBreak.of(row)))
		}
		words := text.Join(" · ", v.ranked(row.Place, row), plain(strings.Join(figures, " / ")))
		entries = append(entries, entry{words: words, seats: []tourney.Seat{row.Seat}})
	}
	return entries
}

// tieBreak is a figure of the standings, with the name of its column in a file.
type tieBreak struct {
	column string
	of     func(tourney.Standing) float64
}

var sonnebornBerger = tieBreak{"sonneborn_berger", func(s tourney.Standing) float64 { return s.SonnebornBerger }}

// tieBreaks are in the order in which they count.
var tieBreaks = map[tourney.Format][]tieBreak{
	tourney.Swiss: {
		{"buchholz", func(s tourney.Standing) float64 { return s.Buchholz }},
		{"buchholz_cut1", func(s tourney.Standing) float64 { return s.Cut1 }},
		{"buchholz_median", func(s tourney.Standing) float64 { return s.Median }},
		sonnebornBerger,
	},
	tourney.RoundRobin: {
		{"mutual", func(s tourney.Standing) float64 { return s.Mutual }},
		sonnebornBerger,
		{"wins", func(s tourney.Standing) float64 { return float64(s.Wins) }},
	},
}

// score writes a multiple of a quarter in few characters.
func score(points float64) string {
	whole, part := int(points), []string{"", "¼", "½", "¾"}[int(points*4)%4]
	if whole == 0 && part != "" {
		return part
	}
	return strconv.Itoa(whole) + part
}

// cellForms show a round in the cross table. N stands for the opponent's row.
var cellForms = map[tourney.Outcome]string{
	tourney.Won: "+N", tourney.Drew: "=N", tourney.Lost: "−N", tourney.WonByForfeit: "(+N)", tourney.Forfeited: "(−N)",
	tourney.Undecided: "?N", tourney.Bye: "○", tourney.LateEntry: "½", tourney.Unpaired: "·",
}

// rowNumbers returns each seat's row, from 1. Unlike places, they are never shared.
func rowNumbers(rows []tourney.Standing) map[tourney.Seat]int {
	numbers := make(map[tourney.Seat]int, len(rows))
	for i, row := range rows {
		numbers[row.Seat] = i + 1
	}
	return numbers
}

// crossTable has a player's rounds after their name, or if they are many on a line of their own. No grid of 20 fits a phone.
func (v speaker) crossTable() (entries []entry) {
	rows := v.t.State.Event.Standings()
	numbers := rowNumbers(rows)
	for _, row := range rows {
		cells := make([]string, len(row.Rounds))
		for i, cell := range row.Rounds {
			cells[i] = strings.Replace(cellForms[cell.Outcome], "N", strconv.Itoa(numbers[cell.Opponent]), 1)
		}
		const mostBeside = 4
		between := "\n"
		if len(cells) <= mostBeside {
			between = " · "
		}
		words := text.Join(between, v.ranked(numbers[row.Seat], row), chat.Text{{Format: chat.Code, Value: strings.Join(cells, " ")}})
		entries = append(entries, entry{words: words, seats: []tourney.Seat{row.Seat}})
	}
	return entries
}

var resultForms = map[tourney.Result]string{
	tourney.Pending: "–", tourney.OpenerWon: "1–0", tourney.OtherWon: "0–1", tourney.Draw: "½–½", tourney.Aborted: "(½–½)",
	tourney.OtherAbsent: "(1–0)", tourney.OpenerAbsent: "(0–1)", tourney.BothAbsent: "(0–0)",
}

func (v speaker) gameLine(g tourney.Game) chat.Text {
	return text.Join(" ", v.name(g.Opener), bold(resultForms[g.Result]), v.name(g.Other))
}

func (v speaker) byeEntry(heading string, seat tourney.Seat) entry {
	return entry{heading, v.Text("tournament.bye", text.Args{"Player": v.name(seat)}), []tourney.Seat{seat}}
}

// pairings lists the latest round first.
func (v speaker) pairings() (entries []entry) {
	e := &v.t.State.Event
	for round := len(e.Rounds); round > 0; round-- {
		heading := v.String("tournament.round", text.Args{"Round": round})
		for _, g := range e.Games(round) {
			entries = append(entries, entry{heading, v.gameLine(g), []tourney.Seat{g.Opener, g.Other}})
		}
		for _, seat := range e.Byes(round) {
			entries = append(entries, v.byeEntry(heading, seat))
		}
	}
	return entries
}

// bracket lists the latest round first, and each from top to bottom, so that neighbours' winners meet.
func (v speaker) bracket() (entries []entry) {
	e := &v.t.State.Event
	for i, ties := range slices.Backward(e.Bracket()[:len(e.Rounds)]) {
		heading := v.String("tournament.round", text.Args{"Round": i + 1})
		if key, named := map[int]string{1: "tournament.final", 2: "tournament.semi-finals"}[len(ties)]; named {
			heading = v.String(key, nil)
		}
		for _, tie := range ties {
			if len(tie.Games) > 0 {
				entries = append(entries, entry{heading, v.tieLine(tie), []tourney.Seat{tie.Top, tie.Bottom}})
			} else if tie.Through != tourney.Nobody {
				entries = append(entries, v.byeEntry(heading, tie.Through))
			}
		}
	}
	return entries
}

// tieLine shows a tie's latest game, and the draws before it.
func (v speaker) tieLine(tie tourney.Tie) chat.Text {
	last := tie.Games[len(tie.Games)-1]
	switch {
	case tie.BySeed:
		return text.Join(" ", v.gameLine(last), v.Text("tournament.by-seed", text.Args{"Player": v.name(tie.Through)}))
	case last.ID.Replay > 0:
		return text.Join(" ", v.gameLine(last), v.Text("tournament.replay", text.Args{"Number": last.ID.Replay}))
	default:
		return v.gameLine(last)
	}
}
