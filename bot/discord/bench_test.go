package discord

import (
	"bytes"
	"slices"
	"testing"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
)

// BenchmarkEncodeBoard is the way from a typical board to the bytes of its request.
func BenchmarkEncodeBoard(b *testing.B) {
	p := &Platform{}
	p.links.Store(&commandLinks{})
	m := padded("")
	m.File.Data = make([]byte, 40<<10)
	m.Text = slices.Repeat(chat.Text{{Value: "Move 31: black played "}, {Format: chat.Bold, Value: "h8"}, {Value: " · "}, {Format: chat.Mention, Value: "1400000000000000000"}}, 5)
	m.Menus[0].Choices = slices.Repeat(m.Menus[0].Choices, chat.MaxChoices)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := (rest.Call{Body: p.v2Message(m), File: m.File}).Encode(new(bytes.Buffer)); err != nil {
			b.Fatal(err)
		}
	}
}
