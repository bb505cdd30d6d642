package discord

import (
	"slices"
	"testing"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
)

// BenchmarkEncodeBoard is the way from a typical board to the bytes of its request.
func BenchmarkEncodeBoard(b *testing.B) {
	p := &Platform{}
	p.links.Store(&commandLinks{})
	m := board("")
	m.File.Data = make([]byte, 40<<10)
	m.Text = slices.Repeat(chat.Text{{Value: "Move 31: black played "}, {Format: chat.Bold, Value: "h8"}, {Value: " · "}, {Format: chat.Mention, Value: "1400000000000000000"}}, 5)
	m.Menus = slices.Repeat([]chat.Menu{{Label: "Play", Data: "play", Choices: slices.Repeat([]chat.Choice{{Label: "H8", Value: "h8"}}, 20)}}, 2)
	m.Buttons = slices.Repeat(m.Buttons, 3)
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := (rest.Call{Body: p.newMessage(m), File: m.File}).Encode(); err != nil {
			b.Fatal(err)
		}
	}
}
