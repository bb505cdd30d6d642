package web

import (
	"net/http"
	"strings"

	"gomokubot/bot/internal/text"
)

// setup is what the page shows around the messages, in one language.
type setup struct {
	Language  string            `json:"language"`
	Languages []choice          `json:"languages"`
	Members   []member          `json:"members"`
	Words     map[string]string `json:"words"`
}

// pageKeys are the messages of the catalogue that the page shows by itself.
var pageKeys = []string{
	"web.title", "web.intro", "web.playing-as", "web.placeholder", "web.send", "web.attach", "web.only-you",
	"web.language", "web.board", "web.offline", "button.cancel", "refusal.panic", "web.challenge",
	"command.gomoku", "command.start", "command.puzzle", "command.help",
	"web.double-click", "web.working", "web.thinking", "web.gone", "web.to-board",
	"web.look", "web.pinged", "web.edited", "web.pad",
}

// serveSetup answers in the first of a comma-separated list of languages that the bot speaks.
func (*Chat) serveSetup(w http.ResponseWriter, r *http.Request) {
	printer := text.For(strings.Split(r.FormValue("language"), ",")...).On(Name)
	s := setup{Language: printer.Language(), Members: members, Words: map[string]string{}}
	for _, tag := range text.Languages() {
		s.Languages = append(s.Languages, choice{Label: text.For(tag).String("language.name", nil), Value: tag})
	}
	for _, key := range pageKeys {
		s.Words[key] = printer.String(key, nil)
	}
	writeJSON(w, s)
}
