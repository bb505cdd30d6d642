package view

import (
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/rating"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// The intents of the leaderboard.
const (
	// LeadersPage turns to the page in Arg.
	LeadersPage Intent = "leaders"
	// OwnPlace turns to the page of whoever presses it.
	OwnPlace Intent = "own-place"
)

// Leaders is a page of a server's rated players.
type Leaders struct {
	Page    ListPage
	Players []Ranked
	// Caller has no Rank if they are not rated.
	Caller Ranked
}

// Leaderboard shows the page with the caller marked, above or below it if their place is on another.
func (v View) Leaderboard(l Leaders, private bool, now time.Time) chat.Message {
	players, onPage := l.Players, l.Page.From < l.Caller.Rank && l.Caller.Rank <= l.Page.To
	switch {
	case onPage, l.Caller.Rank == 0:
	case l.Caller.Rank > l.Page.To:
		players = slices.Concat(players, []Ranked{l.Caller})
	default:
		players = slices.Concat([]Ranked{l.Caller}, players)
	}
	lines := []chat.Text{v.Headed(v.Text("stats.leaderboard", nil), l.Page)}
	for i, r := range players {
		if i > 0 && r.Rank > players[i-1].Rank+1 {
			lines = append(lines, chat.Text{{Value: "…"}})
		}
		line := v.Text("stats.leader", r.args(now))
		if r.User == l.Caller.User {
			line = text.Join(" ", chat.Text{{Value: "👉"}}, line)
		}
		lines = append(lines, line)
	}
	if l.Caller.Rank == 0 {
		lines = append(lines, v.Text("leaders.no-place", text.Args{"Player": Mention(l.Caller.User)}))
	}
	if slices.ContainsFunc(players, func(r Ranked) bool { return rating.Of(r.Standing, now).IsProvisional() }) {
		lines = append(lines, v.Text("stats.provisional", nil))
	}

	on := Control{Intent: LeadersPage, Private: private}
	message := chat.Message{Text: text.Join("\n", lines...), Buttons: v.turnButtons(on, l.Page)}
	if l.Page.Count > 1 && (!private || !onPage && l.Caller.Rank > 0) {
		message.Buttons = append(message.Buttons, v.button("leaders.own-place", chat.Quiet, on.To(OwnPlace, ""), match.Player{}))
	}
	return message
}
