package e2e

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// pageSeat is a player's browser, at one game.
type pageSeat struct {
	opening errand
	cookie  string
	away    bool
	// action is sent again and again, as the page's script does, until it has an answer.
	action pageMove
}

type pageMove struct {
	ID       string `json:"id"`
	Action   string `json:"action"`
	Point    string `json:"point"`
	Position int    `json:"position"`
	number   int
}

// pageVisit is one look at the page, on a goroutine of its own so that a kill can fall anywhere in it.
type pageVisit struct {
	// address is the game's. Without a cookie, it takes the link.
	address, link, cookie string
	action                pageMove

	// These are what came of it.
	pages                      [][]string
	accepted, refused, shutOut bool
}

var pageClient = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

// visit takes the next step of the player to move: they press Open, or go to the page.
func (r *room) visit(s *soak, g *soakGame) {
	n := g.length()
	seat := &g.visits[n%2]
	if seat.away {
		return
	}
	v := pageVisit{address: fmt.Sprint(s.site, "/g/", g.latest.game), cookie: seat.cookie}
	if answer, ok := seat.opening.answer(func(m discordtest.Message) bool { return hasButton(m, "Play") }); ok && s.site != "" {
		button, _ := answer.Button("Play")
		_, v.link, _ = strings.Cut(button.URL, "#t=")
		seat.opening = nil
	} else if !g.try(s) {
		return
	}
	switch {
	case v.cookie == "" && v.link == "":
		seat.opening = append(seat.opening, s.sent(r.players[n%2].Press(g.latest.message, "Open")))
		return
	case s.site == "":
		return
	case seat.action.number == n+1:
		s.done["page actions sent again"]++
	default:
		seat.action = pageMove{ID: fmt.Sprint(s.random.Uint64()), Action: "move", Point: r.choose(s, g, n%2), number: n + 1}
		g.ask(seat.action.Point)
	}
	v.action, seat.away = seat.action, true
	life := s.life
	s.attending.Go(func() {
		v.run(life)
		s.later(func() { g.noteVisit(s, seat, v) })
	})
}

func (g *soakGame) noteVisit(s *soak, seat *pageSeat, v pageVisit) {
	if v.shutOut {
		s.Errorf("lost: the seat at %s", v.address)
	}
	seat.cookie, seat.away = v.cookie, false
	before := g.length()
	for _, moves := range v.pages {
		for i, point := range moves {
			s.moves += g.noteMove(i+1, point, s.uptime())
		}
	}
	if v.refused { // That is final for its id, so the player taps again.
		seat.action = pageMove{}
	}
	if v.accepted {
		s.done["moves on the page"]++
		s.moves += g.noteMove(v.action.number, v.action.Point, s.uptime())
	}
	if g.length() > before {
		g.renew()
	}
}

// run opens the page, makes the move if that is still to be made, and waits to see it. It gives up at any failure.
func (v *pageVisit) run(life context.Context) {
	ctx, cancel := context.WithTimeout(life, 10*time.Second)
	defer cancel()
	if v.cookie == "" {
		v.send(ctx, http.MethodPost, "/enter", map[string]string{"link": v.link}, func(r *http.Response) {
			v.cookie, _, _ = strings.Cut(r.Header.Get("Set-Cookie"), ";")
		})
	}
	if v.cookie == "" {
		return
	}
	v.send(ctx, http.MethodGet, "/events", nil, func(r *http.Response) {
		for events := bufio.NewScanner(r.Body); events.Scan(); {
			var page struct {
				visited
				MayMove bool
			}
			if data, ok := strings.CutPrefix(events.Text(), "data: "); !ok || json.Unmarshal([]byte(data), &page) != nil {
				continue
			}
			v.pages = append(v.pages, page.Moves)
			if !page.MayMove || len(page.Moves) >= v.action.number || !v.accepted && !v.act(ctx, page.Position) {
				return
			}
		}
	})
}

func (v *pageVisit) act(ctx context.Context, position int) (accepted bool) {
	v.action.Position = position
	v.send(ctx, http.MethodPost, "/act", v.action, func(r *http.Response) {
		var answer struct{ Refused bool }
		if json.NewDecoder(r.Body).Decode(&answer) == nil {
			v.accepted, v.refused = !answer.Refused, answer.Refused
		}
	})
	return v.accepted
}

// send calls read if the request succeeds.
func (v *pageVisit) send(ctx context.Context, method, path string, body any, read func(*http.Response)) {
	var data strings.Builder
	if body != nil {
		_ = json.NewEncoder(&data).Encode(body) // strings and numbers, to memory
	}
	request, err := http.NewRequestWithContext(ctx, method, v.address+path, strings.NewReader(data.String()))
	if err != nil {
		panic(err)
	}
	request.Header.Set("Cookie", v.cookie)
	response, err := pageClient.Do(request)
	if err != nil {
		return
	}
	defer response.Body.Close()
	v.shutOut = v.shutOut || response.StatusCode == http.StatusForbidden && v.cookie != ""
	if response.StatusCode == http.StatusOK {
		read(response)
	}
}
