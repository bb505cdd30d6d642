package page

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// admission tells a page which game it may show. Bearer is the pass, where no cookie can hold it.
type admission struct {
	Game   match.ID `json:"game"`
	Bearer string   `json:"bearer,omitempty"`
}

// enter exchanges a link or Telegram's signature for a pass. It takes a POST, which no link preview sends.
func (s *Server) enter(w http.ResponseWriter, r *http.Request) error {
	var proof struct{ Link, Telegram string }
	if err := readJSON(r, &proof); err != nil {
		return err
	}
	if proof.Telegram != "" {
		return s.enterMiniApp(w, r, proof.Telegram)
	}
	seat, err := s.passes.Redeem(gameOf(r), proof.Link)
	if errors.Is(err, chat.ErrNoPage) { // the browser that has used a link may open it again
		return s.withSeat(func(w http.ResponseWriter, r *http.Request, held chat.Pass) error {
			return writeJSON(w, admission{held.Viewer.Game, bearerOf(r)})
		})(w, r)
	}
	if err != nil {
		return err
	}
	return s.giveSeat(w, r, seat, false)
}

// next gives a player their seat in the rematch.
func (s *Server) next(w http.ResponseWriter, r *http.Request, held chat.Pass) error {
	page, err := s.pages.Page(r.Context(), held.Viewer)
	if err != nil {
		return err
	}
	seat, err := s.passes.IssueForRematch(held, page.Next)
	if err != nil {
		return err
	}
	if bearerOf(r) != "" { // the cookie could not serve for this game either
		return writeJSON(w, admission{page.Next, seat.Secret})
	}
	return s.giveSeat(w, r, seat, false)
}

// giveSeat puts a seat in the game's cookie. If that holds the other seat, as when
// two people share a browser, it is left to them, and this page gets a bearer.
func (s *Server) giveSeat(w http.ResponseWriter, r *http.Request, seat chat.Pass, alsoBearer bool) error {
	answer := admission{Game: seat.Viewer.Game}
	held, err := s.passes.Check(answer.Game, s.cookieOf(r))
	taken := err == nil && held.Viewer.User != seat.Viewer.User
	if taken || alsoBearer {
		answer.Bearer = seat.Secret
	}
	if !taken {
		http.SetCookie(w, &http.Cookie{
			Name: s.cookieName(), Value: seat.Secret, Path: fmt.Sprintf("%s/g/%d/", s.prefix, answer.Game),
			MaxAge: int(seat.Expires.Sub(s.options.Clock.Now()).Seconds()), Secure: s.secure, HttpOnly: true, SameSite: http.SameSiteStrictMode,
		})
	}
	return writeJSON(w, answer)
}

func (s *Server) cookieName() string {
	if s.secure {
		return "__Secure-seat" // a browser takes such a name only over HTTPS
	}
	return "seat"
}

func (s *Server) cookieOf(r *http.Request) string {
	if cookie, err := r.Cookie(s.cookieName()); err == nil {
		return cookie.Value
	}
	return ""
}

func bearerOf(r *http.Request) string {
	if secret, ok := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); ok {
		return secret
	}
	return ""
}

// gameOf returns zero, which no game has, if the path has no number.
func gameOf(r *http.Request) match.ID {
	id, err := strconv.ParseUint(r.PathValue("game"), 10, 63)
	if err != nil {
		return 0
	}
	return match.ID(id)
}

// languagesOf returns the languages that a page asks for, the first choice first.
func languagesOf(r *http.Request) []string {
	const most = 8
	return strings.SplitN(r.URL.Query().Get("lang"), ",", most)
}

// passHandler is a handler for those who have a pass.
type passHandler func(http.ResponseWriter, *http.Request, chat.Pass) error

// withPass takes the bearer if there is one, so that a watcher's link shows a player what watchers see.
func (s *Server) withPass(serve passHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		secret := bearerOf(r)
		if secret == "" {
			secret = s.cookieOf(r)
		}
		held, err := s.passes.Check(gameOf(r), secret)
		if err == nil && held.Viewer.User != "" {
			err = s.take(s.limits.byMember, memberOf(held.Viewer))
		}
		if err != nil {
			return err
		}
		if tags := languagesOf(r); tags[0] != "" {
			held.Viewer.Language = text.For(tags...).Language()
		}
		return serve(w, r, held)
	}
}

func (s *Server) withSeat(serve passHandler) handler {
	return s.withPass(func(w http.ResponseWriter, r *http.Request, held chat.Pass) error {
		if held.Viewer.User == "" {
			return chat.ErrNoPage
		}
		return serve(w, r, held)
	})
}
