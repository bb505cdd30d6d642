package discord

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"gomokubot/bot/internal/chat"
)

// padSize is the most buttons that a row holds.
const padSize = 5

// A button has no width of its own to set: it is as wide as its label. Widths here are estimates, in halves of a digit.
const (
	emojiWidth = 4
	// blank has a width of one. Discord trims it from a label's ends, unless an edge, which has no width, stands outside it.
	blank, edge = "\u2008", "\u200b"
)

// appendPad adds a pad's rows, with the keys of each column as even as blanks make them. A name such as
// h8 gets none: it must stay exactly that, also for those who find a button by its label.
func appendPad(rows []component, pad [][]chat.Button) []component {
	for _, keys := range pad {
		row := newButtonRow(keys)
		for column, key := range keys {
			if !isName(key.Label) {
				row.Components[column].Label = widen(key.Label, columnWidth(pad, column))
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func isName(label string) bool {
	return !strings.ContainsFunc(label, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
}

// columnWidth is the mean width of a column's names, or without any, that of its widest key.
func columnWidth(pad [][]chat.Button, column int) int {
	names, sum, widest := 0, 0, emojiWidth
	for _, keys := range pad {
		if column >= len(keys) {
			continue
		}
		width := labelWidth(keys[column].Label)
		if widest = max(widest, width); isName(keys[column].Label) {
			names, sum = names+1, sum+width
		}
	}
	if names == 0 {
		return widest
	}
	return (sum + names/2) / names
}

func labelWidth(label string) (width int) {
	for _, r := range label {
		switch {
		case strings.ContainsRune("fijlrt·", r):
			width++
		case r == 'm':
			width += 3
		case r >= utf8.RuneSelf && unicode.Is(unicode.So, r):
			width += emojiWidth
		default:
			width += 2
		}
	}
	return width
}

func widen(label string, width int) string {
	missing := width - labelWidth(label)
	if missing <= 0 {
		return label
	}
	return edge + strings.Repeat(blank, missing/2) + label + strings.Repeat(blank, missing-missing/2) + edge
}
