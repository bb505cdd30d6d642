package web

import (
	"bytes"
	"net/http"
	"time"
)

// serveFile gives a message's file as it is now. The revision in the address only makes a browser ask again.
func (c *Chat) serveFile(w http.ResponseWriter, r *http.Request) {
	e := c.room.find(r.PathValue("message"))
	if e.File == nil || e.File.Name != r.PathValue("name") {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, e.File.Name, time.Time{}, bytes.NewReader(e.File.Data))
}
