package tournament

import (
	"slices"
	"strconv"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
)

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
