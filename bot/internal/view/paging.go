package view

import (
	"cmp"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// ListPage is a part of a list whose length is known.
type ListPage struct {
	// Number counts from 0, and is less than Count, which is at least 1.
	Number, Count int
	// It holds the items from From up to To, of Total.
	From, To, Total int
}

// PageAt returns the page that a control's Arg names: the first if it is
// empty, and the last if the list has shrunk since. Its error is match.Stale.
func PageAt(arg string, total, perPage int) (ListPage, error) {
	number, err := strconv.Atoi(cmp.Or(arg, "0"))
	if err != nil || number < 0 {
		return ListPage{}, match.Stale
	}
	count := max((total+perPage-1)/perPage, 1)
	number = min(number, count-1)
	return ListPage{Number: number, Count: count, From: number * perPage, To: min((number+1)*perPage, total), Total: total}, nil
}

// Headed returns a list's heading, with the page's number if there are others.
func (v View) Headed(heading chat.Text, page ListPage) chat.Text {
	if page.Count == 1 {
		return heading
	}
	return text.Join(" · ", heading, v.Text("list.page", text.Args{"Page": page.Number + 1, "Pages": page.Count}))
}

// turnButtons returns a row that leads to the pages before and after.
func (v View) turnButtons(on Control, page ListPage) (row []chat.Button) {
	turn := func(key string, to int) {
		if 0 <= to && to < page.Count {
			button := v.button(key, chat.Quiet, on.To(on.Intent, strconv.Itoa(to)), match.Player{})
			button.NewRow = len(row) == 0
			row = append(row, button)
		}
	}
	turn("list.previous", page.Number-1)
	turn("list.next", page.Number+1)
	return row
}
