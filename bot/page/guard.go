package page

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
)

func securityHeaders(isMiniApp bool) http.Header {
	framers := "'none'"
	if isMiniApp {
		framers = "https://web.telegram.org"
	}
	return http.Header{
		"Content-Security-Policy": {"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
			"base-uri 'none'; form-action 'none'; frame-ancestors " + framers + "; require-trusted-types-for 'script'"},
		"Cache-Control":                {"no-store"},
		"Cross-Origin-Opener-Policy":   {"same-origin"},
		"Cross-Origin-Resource-Policy": {"same-origin"},
		"Permissions-Policy":           {"camera=(), geolocation=(), microphone=()"},
		"Referrer-Policy":              {"no-referrer"},
		"X-Content-Type-Options":       {"nosniff"},
		"X-Robots-Tag":                 {"noindex"},
	}
}

// ServeHTTP applies what holds for every request, and passes it to its route.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	maps.Copy(w.Header(), s.headers)
	if err := s.admit(w, r); err != nil {
		s.refuse(w, err)
	}
}

func (s *Server) admit(w http.ResponseWriter, r *http.Request) error {
	address := addressOf(r)
	if err := s.take(s.limits.byAddress, address); err != nil {
		return err
	}
	owner := fair.Owner{Member: address}
	if !s.limits.inHand.Enter(owner) {
		return errTooMany
	}
	defer s.limits.inHand.Leave(owner)
	if s.origins.Check(r) != nil {
		return errCrossSite
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	ctx, cancel := context.WithTimeout(r.Context(), workTime)
	defer cancel()
	switch r = r.WithContext(ctx); {
	case s.prefix != "" && r.URL.Path == s.prefix:
		return addSlash(w, r)
	case s.prefix != "" && strings.HasPrefix(r.URL.Path, s.prefix+"/"):
		http.StripPrefix(s.prefix, s.routes).ServeHTTP(w, r)
	default:
		s.routes.ServeHTTP(w, r)
	}
	return nil
}

// handler answers a request, or else returns why not.
type handler func(http.ResponseWriter, *http.Request) error

func (s *Server) handle(pattern string, serve handler) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		if err := serve(w, r); err != nil {
			s.refuse(w, err)
		}
	})
}

// refusal is an error that the sender may read.
type refusal struct {
	status int
	why    string
	// wait, unless zero, is when to try again.
	wait time.Duration
}

func (r refusal) Error() string { return r.why }

var (
	errNoPass    = refusal{status: http.StatusForbidden, why: "This link does not work. Press Open under the board in your chat for a new one."}
	errCrossSite = refusal{status: http.StatusForbidden, why: "Only the board page itself may send this."}
	errNotFound  = refusal{status: http.StatusNotFound, why: "There is nothing here. Press Open under the board in your chat."}
	errMalformed = refusal{status: http.StatusBadRequest, why: "The request is not what the board page sends. Reload the page."}
	errTooBig    = refusal{status: http.StatusRequestEntityTooLarge, why: "The request is larger than any that the board page sends."}
	errTooMany   = refusal{http.StatusTooManyRequests, "Too many requests or open pages. Close some, or wait a moment.", 5 * time.Second}
	errBusy      = refusal{http.StatusServiceUnavailable, "The bot is busy. Try again in a moment.", 2 * time.Second}
)

func (s *Server) refuse(w http.ResponseWriter, err error) {
	answer, known := errors.AsType[refusal](err)
	switch {
	case known:
	case errors.Is(err, chat.ErrNoPage):
		answer = errNoPass
	default:
		answer = errBusy
		if !errors.Is(err, chat.ErrBusy) && s.take(s.limits.logLines, "") == nil {
			s.options.Logger.Error("a page's request failed", "error", err)
		}
	}
	if answer.wait > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(answer.wait/time.Second)+1))
	}
	http.Error(w, answer.why, answer.status)
}

func readJSON(r *http.Request, into any) error {
	body, err := io.ReadAll(r.Body)
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return errTooBig
	}
	if err != nil || json.Unmarshal(body, into) != nil {
		return errMalformed
	}
	return nil
}

func writeJSON(w http.ResponseWriter, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(body) // nobody is left to tell
	return nil
}
