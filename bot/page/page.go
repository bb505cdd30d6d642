// Package page serves the board page: a game in a browser, for its players and its watchers.
// It is open to the internet, so it trusts nothing that a request says. docs/developers/page.md lists its routes.
package page

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/internal/clock"
)

// Core is the bot, as the page needs it.
type Core interface {
	Pages() chat.Pages
	Passes() chat.Passes
}

// Options are what a Server is made of.
type Options struct {
	// URL is where browsers reach the page, as in bot.Options.PageURL.
	URL string
	// Telegram lets the page be that bot's Mini App, if it has a token.
	Telegram MiniApp
	// Clock is nil, except in tests.
	Clock *clock.Clock
	// Logger may be nil. It is never given anything that a request holds.
	Logger *slog.Logger
}

// Server answers the page's requests. It takes their paths with or without the path of its URL.
type Server struct {
	options Options
	pages   chat.Pages
	passes  chat.Passes
	// prefix is the URL's path, and secure is set if it is HTTPS.
	prefix string
	secure bool

	headers http.Header
	origins *http.CrossOriginProtection
	routes  *http.ServeMux
	limits  limits
	streams *streams
}

// New returns a server. Either call Serve, or mount it in another and Close it after that one.
func New(core Core, options Options) (*Server, error) {
	if options.Logger == nil {
		options.Logger = slog.New(slog.DiscardHandler)
	}
	public, err := url.Parse(options.URL)
	origins := http.NewCrossOriginProtection()
	if err == nil { // an older browser names only its origin, and a proxy may have changed the Host to compare that with
		err = origins.AddTrustedOrigin(public.Scheme + "://" + public.Host)
	}
	if err != nil {
		return nil, fmt.Errorf("the page's address: %w", err)
	}
	s := &Server{
		options: options, pages: core.Pages(), passes: core.Passes(),
		prefix: strings.TrimRight(public.Path, "/"), secure: public.Scheme == "https",
		headers: securityHeaders(options.Telegram.Token != ""), origins: origins, routes: http.NewServeMux(), limits: newLimits(),
	}
	s.streams = newStreams(s.pages)
	s.route()
	return s, nil
}

func (s *Server) route() {
	s.handle("GET /{$}", serveRootShell)
	s.handle("GET /g/{game}", addSlash)
	s.handle("GET /g/{game}/{$}", serveShell)
	s.handle("GET /static/{name}", serveStatic)
	s.handle("GET /words", serveWords)
	s.handle("GET /p/{name}", s.servePicture)
	s.handle("GET /g/{game}/events", s.withPass(s.serveEvents))
	s.handle("POST /g/{game}/enter", s.enter)
	s.handle("POST /g/{game}/act", s.withSeat(s.act))
	s.handle("POST /g/{game}/next", s.withSeat(s.next))
	s.handle("POST /g/{game}/watch", s.withPass(s.share))
}

// Serve answers on the listener until ctx ends. It then gives the requests in hand a moment, and ends the streams.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer s.Close()
	server := &http.Server{
		Handler: s, ConnState: newConnections().note, ErrorLog: slog.NewLogLogger(s.options.Logger.Handler(), slog.LevelWarn),
		MaxHeaderBytes: maxHeaders, ReadTimeout: readTime, WriteTimeout: readTime + workTime + writeTime, IdleTimeout: idleTime,
	}
	defer server.Close()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTime)
	defer cancel()
	if err := server.Shutdown(grace); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil // a page sends an unanswered action again
}

// Close ends the streams, and waits for them. Their pages connect again by themselves.
func (s *Server) Close() { s.streams.close() }

// Streams returns how many pages are open.
func (s *Server) Streams() int { return s.streams.count() }
