package web

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif" // for a replay's size
	_ "image/png" // for a board's
	"math"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/keyboard"
	"gomokubot/bot/internal/text"
)

// message is an entry as the page gets it.
type message struct {
	ID       string   `json:"id"`
	Sent     int64    `json:"sent"`
	Said     *line    `json:"said,omitempty"`
	Private  bool     `json:"private,omitempty"`
	Language string   `json:"language,omitempty"`
	Text     []span   `json:"text,omitempty"`
	File     *file    `json:"file,omitempty"`
	Targets  *targets `json:"targets,omitempty"`
	Edited   bool     `json:"edited,omitempty"`
	Ping     string   `json:"ping,omitempty"`
	PingToo  string   `json:"pingToo,omitempty"`
	Turn     string   `json:"turn,omitempty"`
	Thinking bool     `json:"thinking,omitempty"`
	controls
}

type span struct {
	Format string `json:"format"`
	// Text is what shows, or for a time or a date its Unix seconds.
	Text string `json:"text"`
	// ID is the member who is mentioned, or the message that is linked.
	ID string `json:"id,omitempty"`
}

type file struct {
	Name string `json:"name"`
	URL  string `json:"url"`
	Alt  string `json:"alt,omitempty"`
	// Only a picture has a size.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
}

type targets struct {
	Control string `json:"control"`
	Spots   []spot `json:"spots"`
	// Refused are the taken and the forbidden points.
	Refused []spot  `json:"refused,omitempty"`
	Spacing float64 `json:"spacing"`
	Light   bool    `json:"light"`
}

type spot struct {
	Value string  `json:"value"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
}

var formats = map[chat.Format]string{
	chat.Plain: "plain", chat.Bold: "bold", chat.Code: "code", chat.Block: "block", chat.Mention: "mention",
	chat.CommandName: "command", chat.Time: "time", chat.Date: "date", chat.Link: "link",
}

func (c *Chat) encode(e entry, l look) message {
	if l == likeTelegram {
		e.Message = keyboard.Shorten(e.Message)
	}
	m := message{
		ID: e.id, Sent: e.sent.Unix(), Edited: e.edited, Said: e.said, Private: e.owner != "", Language: e.Language,
		File: encodeFile(e), Targets: encodeTargets(e.Targets), Ping: e.Ping, PingToo: e.PingToo, Turn: e.Turn, Thinking: e.Thinking,
		controls: encodeControls(e.Message, l),
	}
	for _, s := range e.Text {
		m.Text = append(m.Text, c.encodeSpan(s, e.Language))
	}
	return m
}

func (c *Chat) encodeSpan(s chat.Span, language string) span {
	out := span{Format: formats[s.Format], Text: s.Value}
	switch s.Format {
	case chat.Mention:
		if m := findMember(s.Value); m.ID != "" {
			out.Text, out.ID = m.Name, m.ID
		}
	case chat.CommandName:
		out.Text = c.paths[s.Value]
	case chat.ChannelName, chat.Link:
		return c.encodeLink(gameInID(s.Value), text.For(language).String("web.here", nil))
	}
	return out
}

// encodeLink leads to a game's newest message. If the room has none, as after a restart, it offers the replay.
func (c *Chat) encodeLink(game, label string) span {
	if game == "" {
		return span{Format: formats[chat.Plain], Text: label}
	}
	if board := c.room.newest(func(e entry) bool { return gameInID(e.id) == game }); board.id != "" {
		return span{Format: formats[chat.Link], Text: label, ID: board.id}
	}
	return span{Format: formats[chat.CommandName], Text: c.paths["replay"] + " game:" + game}
}

func encodeFile(e entry) *file {
	if e.File == nil {
		return nil
	}
	size, _, _ := image.DecodeConfig(bytes.NewReader(e.File.Data)) // zero for a record
	return &file{
		Name: e.File.Name, URL: fmt.Sprintf("/api/files/%s/%d/%s", e.id, e.revision, e.File.Name),
		Alt: e.File.Alt, Width: size.Width, Height: size.Height,
	}
}

func encodeTargets(t *chat.Targets) *targets {
	if t == nil {
		return nil
	}
	round := func(fraction float64) float64 { return math.Round(fraction*1e4) / 1e4 }
	spots := map[bool][]spot{} // by whether they are refused
	for _, s := range t.Spots() {
		spots[s.Refused] = append(spots[s.Refused], spot{s.Value, round(s.X), round(s.Y)})
	}
	return &targets{Control: t.Control, Spots: spots[false], Refused: spots[true], Spacing: t.Spacing, Light: t.Light}
}
