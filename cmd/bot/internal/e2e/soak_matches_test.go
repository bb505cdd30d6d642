package e2e

import (
	"fmt"
	"slices"
	"strings"

	discordtest "gomokubot/internal/standin/discord"
)

// matchTable is a channel in which the same players play game after game.
type matchTable struct {
	*room
	starting patience
	// opening is that of the next game.
	opening int
}

func newMatchTable(s *soak, m manner) soakTable {
	channel, players := s.newChannel(), s.newUsers(2)
	switch {
	case m.alone:
		players = players[:1]
	case m.friends:
		players[0].Install()
		channel = s.discord.NewFriendsDM(players...)
	}
	if m.shaky {
		s.shaky = append(s.shaky, channel)
	}
	t := &matchTable{room: s.newRoom(m, channel, players)}
	s.readers[channel] = t.note
	return t
}

func (t *matchTable) note(s *soak, m discordtest.Message) {
	if g := t.going[t.newest]; m.Ephemeral && g != nil {
		g.noteLine(m)
	}
	b, _, isNews := t.noteMessage(s, m)
	if isNews {
		t.count(s, b)
	}
	if isNews && b.over {
		t.starting.renew()
	}
}

// count goes by what the board says, and not by what was asked for.
func (t *matchTable) count(s *soak, b soakBoard) {
	text := b.message.Text()
	for deed, happened := range map[string]bool{
		t.name:                    b.over && !b.timedOut,
		"losses on a move's time": b.timedOut && t.perMove > 0,
		"losses on a game's time": b.timedOut && t.inAll > 0,
		"conditional replies":     b.replied,
		"swaps":                   strings.Contains(text, "swapped colors"),
		"colors taken":            strings.Contains(text, "took black") || strings.Contains(text, "took white"),
		"fifths kept":             b.length == 5 && keptWords.MatchString(text),
	} {
		if happened {
			s.done[deed]++
		}
	}
	if b.over && len(t.openings) > 0 {
		s.done[t.openings[t.opening]]++
		t.opening = (t.opening + 1) % len(t.openings)
	}
}

func (t *matchTable) progress() (ended int, going bool) {
	return len(t.games) - len(t.going), t.going[t.newest] != nil
}

func (t *matchTable) act(s *soak) {
	switch g := t.going[t.newest]; {
	case g == nil:
		t.start(s)
	case g.typing != nil && g.typing.Response() == discordtest.OpenedModal:
		t.submit(s, g)
	case t.onPage && !g.latest.challenge:
		t.visit(s, g)
	case t.walksOff && isFullSoak() && len(t.games)%4 == 2 && g.length() >= 4:
	case !g.try(s):
	case t.shaky && g.tries%3 == 2:
		s.sent(t.players[0].Run(t.channel, "/gomoku board"))
	case g.latest.challenge:
		s.sent(t.players[1].Press(g.latest.message, "Accept"))
	case g.latest.mover == "": // The AI is thinking.
	case g.latest.inOpening:
		t.step(s, g)
	case t.detour(s, g):
	case t.plans:
		t.plan(s, g)
	default:
		t.move(s, g, t.choose(s, g, g.length()%2))
	}
}

func (t *matchTable) start(s *soak) {
	if !t.starting.try(s) {
		return
	}
	line := []string{"/gomoku start color:black", fmt.Sprint("size:", t.size), t.terms}
	if !t.alone {
		line = append(line, "opponent:"+t.players[1].ID)
	}
	if len(t.openings) > 0 {
		line = append(line, "opening:"+t.openings[t.opening])
	}
	if !t.getsEveryBoard() && t.starting.tries%3 == 2 {
		line = []string{"/gomoku board"}
	}
	s.sent(t.players[0].Run(t.channel, strings.Join(slices.DeleteFunc(line, func(part string) bool { return part == "" }), " ")))
}
