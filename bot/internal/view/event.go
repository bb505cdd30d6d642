package view

import (
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
)

// EventPage opens a page of a tournament's lists. Without an Arg that is the first.
const EventPage Intent = "event-page"

// unlinker puts a word joiner where an app would find a mention, a command or a link in plain text.
var unlinker = strings.NewReplacer("@", "@\u2060", "/", "/\u2060", ".", ".\u2060")

// EventName returns what a tournament is called in a message.
func (v View) EventName(name string) string {
	if name == "" {
		return v.String("tournament.unnamed", nil)
	}
	return unlinker.Replace(name)
}

// eventLine names a game's tournament and round, if it has one.
func (v View) eventLine(m match.Match) chat.Text {
	if !m.InEvent() {
		return nil
	}
	line := v.Text("tournament.game", text.Args{"Name": v.EventName(m.Event.Name), "Round": m.Event.Round})
	if m.Event.Replay == 0 {
		return line
	}
	return text.Join(" ", line, v.Text("tournament.replay", text.Args{"Number": m.Event.Replay}))
}

// noShowWarning stands under a tournament's board until both players have come.
func (v View) noShowWarning(m match.Match) chat.Text {
	if !m.InEvent() || m.Phase != match.Playing || !m.WouldBeVoid() {
		return nil
	}
	if m.Event.Replay > 0 {
		return sentences(v.Text("tournament.replayed", nil), v.Text("tournament.first-turn", nil))
	}
	return v.Text("tournament.first-turn", nil)
}

// outcomeKey names the words for a match's end, some of which mean something else in a tournament.
func (v View) outcomeKey(m match.Match) string {
	key := "outcome." + string(m.Outcome.Reason)
	switch {
	case m.IsNoShow():
		return "tournament.outcome.no-show"
	case m.InEvent() && v.Has("tournament."+key):
		return "tournament." + key
	default:
		return key
	}
}

// eventButtons lead from a tournament's finished game to the standings.
func (v View) eventButtons(m match.Match) []chat.Button {
	if !m.InEvent() {
		return nil
	}
	standings := Control{Intent: EventPage, Subject: subject.Subject{Kind: subject.Tournament, ID: m.Event.ID}}
	return []chat.Button{v.button("button.tournament.standings", chat.Suggested, standings, match.Player{})}
}
