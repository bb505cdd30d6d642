package web

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
)

// update is an event of the stream.
type update struct {
	// IDs are all the messages that the member sees, oldest first. Any other has been deleted.
	IDs []string `json:"ids"`
	// Messages are those that the stream has not carried yet as they are now.
	Messages []message `json:"messages"`
}

// serveEvents streams what a member sees. The first event has all of it, so a page that reconnects has missed nothing.
func (c *Chat) serveEvents(w http.ResponseWriter, r *http.Request) {
	language := r.FormValue("language")
	v, ok := sender{Member: r.FormValue("member"), Language: language}.visitor()
	if !ok {
		http.Error(w, noSuchMember, http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	var shown []string
	var revision uint64
	for {
		entries, changed := c.room.seenBy(v.ID)
		next, since := update{IDs: []string{}, Messages: []message{}}, revision
		for _, e := range entries {
			next.IDs = append(next.IDs, e.id)
			if e.revision <= since {
				continue
			}
			next.Messages = append(next.Messages, c.encode(e.in(language)))
			revision = max(revision, e.revision)
		}
		if shown == nil || len(next.Messages) > 0 || !slices.Equal(shown, next.IDs) {
			data, _ := json.Marshal(next) // it holds only strings, numbers and lists
			fmt.Fprintf(w, "data: %s\n\n", data)
			_ = http.NewResponseController(w).Flush() // a failed write ends the request's context
		}
		shown = next.IDs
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
		translated.Ping = e.Ping
		e.Message = translated
	}
	return e
}
