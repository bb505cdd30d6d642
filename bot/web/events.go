package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"gomokubot/bot/internal/chat"
)

// update is an event of the stream.
type update struct {
	// IDs are all the messages that the member sees, oldest first. Any other has been deleted.
	IDs []string `json:"ids"`
	// Messages are those that the stream has not carried yet as they are now.
	Messages []message `json:"messages"`
	Look     look      `json:"look"`
}

// serveEvents streams what a member sees. The first event has all of it, so a page that reconnects has missed nothing.
func (c *Chat) serveEvents(w http.ResponseWriter, r *http.Request) {
	language := r.FormValue("language")
	v, ok := sender{Member: r.FormValue("member"), Language: language}.visitor()
	if !ok {
		http.Error(w, noSuchMember, http.StatusBadRequest)
		return
	}
	// A new demo is greeted in the language of its first page. If that fails, the next page tries again.
	_ = c.core.Greet(r.Context(), c.request(visitor{printer: v.printer}, chat.Request{}))
	w.Header().Set("Content-Type", "text/event-stream")
	var shown update
	var revision uint64
	for {
		entries, look, changed := c.room.seenBy(v.ID)
		next, since := update{IDs: []string{}, Messages: []message{}, Look: look}, revision
		for _, e := range entries {
			next.IDs = append(next.IDs, e.id)
			if e.revision <= since {
				continue
			}
			next.Messages = append(next.Messages, c.encode(e.in(language), look))
			revision = max(revision, e.revision)
		}
		if shown.Look != look || len(next.Messages) > 0 || !slices.Equal(shown.IDs, next.IDs) {
			data, _ := json.Marshal(next) // it holds only strings, numbers and lists
			fmt.Fprintf(w, "data: %s\n\n", data)
			_ = http.NewResponseController(w).Flush() // a failed write ends the request's context
		}
		shown = next
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}

// in returns a board or a challenge in a page's language. The bot wrote it in that of whoever acted last.
func (e entry) in(language string) entry {
	if e.In == nil || language == "" {
		return e
	}
	if translated, err := e.In(language); err == nil {
		translated.Ping, translated.PingToo = e.Ping, e.PingToo
		e.Message = translated
	}
	return e
}
