// Package web is the bot in a browser: a local chat page with one channel and two members.
package web

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"sync"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/typed"
	"gomokubot/bot/page"
)

// Name is the platform's name in the store. It is also the id of its one server and channel.
const Name = "web"

//go:embed page
var embedded embed.FS

// boardPath is where the board page is. The chat takes its picker from there too.
const boardPath = "/board"

// PageURL returns the bot.Options.PageURL that makes Open work in a demo on a listener.
func PageURL(listener net.Listener) string { return "http://" + listener.Addr().String() + boardPath }

// Chat serves the page. It is the bot's Messenger too.
type Chat struct {
	core chat.Core
	room *room
	// paths holds how each command is written, by its name.
	paths map[string]string
}

// New returns an empty chat, in which the bot will post its live boards again. Call it
// before the bot runs, or a board that was waiting to be posted may come twice.
func New(core chat.Core) (*Chat, error) {
	if err := core.Repost(Name, Name); err != nil {
		return nil, fmt.Errorf("bringing back the games: %w", err)
	}
	saved, err := core.Note(Name, lookNote)
	if err != nil {
		return nil, fmt.Errorf("reading the look: %w", err)
	}
	c := &Chat{core: core, room: newRoom(cmp.Or(look(saved), likeDiscord)), paths: map[string]string{}}
	for _, command := range core.Commands(Name, "") {
		c.paths[command.Name] = typed.Path(command)
	}
	return c, nil
}

// Serve answers on the listener until ctx ends, and then waits for the requests in hand.
func (c *Chat) Serve(ctx context.Context, listener net.Listener) error {
	routes := http.NewServeMux()
	routes.Handle("/", guard(c.routes()))
	if core, hasPages := c.core.(page.Core); hasPages {
		board, err := page.New(core, page.Options{URL: PageURL(listener)})
		if err != nil {
			return err
		}
		defer board.Close()
		routes.Handle(boardPath+"/", board) // it has its own guard, and asks for a pass
	}

	c.core.SetOnline(Name, true)
	defer c.core.SetOnline(Name, false)

	// Shutdown would wait for the event streams, and for the spare connections that browsers open.
	var connections sync.WaitGroup
	server := &http.Server{
		Handler: routes, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute,
		ConnState: func(_ net.Conn, state http.ConnState) {
			switch state {
			case http.StateNew:
				connections.Add(1)
			case http.StateClosed, http.StateHijacked:
				connections.Done()
			}
		},
	}
	defer connections.Wait()
	defer server.Close()
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (c *Chat) routes() http.Handler {
	files, _ := fs.Sub(embedded, "page") // fails only for a malformed name
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /api/setup", c.serveSetup)
	mux.HandleFunc("GET /api/events", c.serveEvents)
	mux.HandleFunc("GET /api/files/{message}/{revision}/{name}", c.serveFile)
	mux.Handle("POST /api/send", action(c.send))
	mux.Handle("POST /api/press", action(c.press))
	mux.Handle("POST /api/complete", action(c.complete))
	mux.Handle("POST /api/look", action(c.chooseLook))
	return mux
}

// serveFile gives a message's file as it is now. The revision in the address only makes a browser ask again.
func (c *Chat) serveFile(w http.ResponseWriter, r *http.Request) {
	e := c.room.find(r.PathValue("message"))
	if e.File == nil || e.File.Name != r.PathValue("name") {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, e.File.Name, time.Time{}, bytes.NewReader(e.File.Data))
}
