package e2e

import (
	"strings"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// detourKind is something that a player does in place of a move. The words name it in the report.
type detourKind string

const (
	acceptedUndo detourKind = "undos"
	declinedUndo detourKind = "undos declined"
	acceptedDraw detourKind = "agreed draws"
	declinedDraw detourKind = "draws declined"
	resignation  detourKind = "resignations"
)

// detour is one that is planned for when a game has so many moves.
type detour struct {
	kind   detourKind
	length int
}

// detours is what a game's players do besides moving. They make no move meanwhile, so that a late request cannot race one.
type detours struct {
	isPlanned bool
	planned   []detour
	// asker is the side that asks, and the only one that gets whispers.
	asker int
	// offer is the board that puts the asker's question, and whisper the furthest that More has led to.
	offer, whisper discordtest.Message
	// typed is the command of a move that is to be taken back, and typedAt its time by the bot's clock.
	typed   *discordtest.Interaction
	typedAt time.Time

	// These are what the players have asked for: the moves to be left by an undo, if any, and the ends.
	undoTo           int
	agreed, resigned bool
}

// planDetours puts an undo before an offer of a draw, since that names no position and may arrive late.
func (l *ledger) planDetours(s *soak, b soakBoard) detours {
	undo := detour{pick(s.random, acceptedUndo, acceptedUndo, declinedUndo), 4}
	draw, refused, resign := detour{acceptedDraw, 4}, detour{declinedDraw, 4}, detour{resignation, 5}
	switch {
	case !l.takesDetours:
		return detours{}
	case l.alone:
		undo.kind = acceptedUndo
		return detours{planned: pick(s.random, []detour{undo}, []detour{undo, resign}, []detour{resign})}
	case b.replay && isFullSoak() && s.random.IntN(3) > 0: // It takes three draws for a seed to count.
		return detours{planned: []detour{draw}}
	}
	plans := [][]detour{{undo}, {undo, resign}, {undo, draw}, {draw}, {refused}, {refused, resign}, {resign}}
	return detours{planned: pick(s.random, plans...), asker: s.random.IntN(2)}
}

// dueDetour returns the detour that the game has come to, if any.
func (g *soakGame) dueDetour() detourKind {
	if len(g.detours.planned) == 0 || g.latest.length < g.detours.planned[0].length {
		return ""
	}
	return g.detours.planned[0].kind
}

// detour takes the next step of the one that is due, and reports whether one is.
func (r *room) detour(s *soak, g *soakGame) bool {
	if !g.detours.isPlanned {
		g.detours = r.planDetours(s, g.latest)
		g.detours.isPlanned = true
	}
	kind, d := g.dueDetour(), &g.detours
	asker, other := s.users[g.latest.seats[d.asker]], s.users[g.latest.seats[1-d.asker]]
	if kind == acceptedUndo && (r.alone || d.offer.ID != "") {
		d.undoTo = g.latest.length - 1 - (g.latest.length-1-d.asker)%2 // The asker is to move again.
	}
	switch {
	case kind == "":
		return r.alone && r.repeatUndoneMove(s, g)
	case d.offer.ID != "" && (kind == declinedUndo || kind == declinedDraw):
		s.sent(other.Press(d.offer, "Decline"))
	case d.offer.ID != "":
		d.agreed = kind == acceptedDraw
		s.sent(other.Press(d.offer, "Accept"))
	case kind == acceptedUndo || kind == declinedUndo:
		s.sent(asker.Press(g.latest.message, "Undo"))
	case d.whisper.ID == "":
		s.sent(asker.Press(g.latest.message, "More"))
	case kind == resignation:
		d.resigned = d.resigned || confirmsResigning(d.whisper)
		s.sent(asker.Press(d.whisper, "Resign"))
	default:
		s.sent(asker.Press(d.whisper, "Offer draw"))
	}
	return true
}

// repeatUndoneMove types the move that an undo will take back, and afterwards has Discord repeat that
// command. Its point is free again, so only the bot's record of events keeps it from being played twice.
// It reports whether it has done either.
func (r *room) repeatUndoneMove(s *soak, g *soakGame) bool {
	switch d := &g.detours; {
	case d.typed == nil && len(d.planned) > 0 && d.planned[0] == detour{acceptedUndo, g.length() + 2}:
		d.typed, d.typedAt = r.typeMove(s, g, r.choose(s, g, 0)), s.now()
		d.typed.Excuse()
		return true
	case len(g.undos) > 0 && s.now().Sub(d.typedAt) < withinADay && s.discord.Gateway().Connected:
		s.done["undone moves repeated"]++
		d.typed.Repeat()
		d.typedAt = time.Time{}
		g.renew()
		return true
	default:
		return false
	}
}

var confirmsResigning = says("Resign your game")

// noteDetour takes in a board of the game before the ledger does.
func (g *soakGame) noteDetour(s *soak, b soakBoard) {
	kind, text := g.dueDetour(), b.message.Text()
	if kind == "" || b.position < g.latest.position {
		return
	}
	asked, answered := "offers a draw", false
	switch kind {
	case acceptedUndo:
		asked, answered = "asks to take back", b.undone
	case declinedUndo:
		asked, answered = "asks to take back", strings.Contains(text, "declined the undo")
	case acceptedDraw:
		answered = b.agreed
	case declinedDraw:
		answered = strings.Contains(text, "declined the draw")
	case resignation:
		answered = b.resigned
	}
	switch d := &g.detours; {
	case answered:
		s.done[string(kind)]++
		d.planned, d.offer = d.planned[1:], discordtest.Message{}
		g.renew()
	case kind != resignation && d.offer.ID == "" && strings.Contains(text, asked):
		d.offer, g.due = b.message, time.Time{}
	}
}

// noteWhisper takes in one that may lead to a draw or a resignation.
func (g *soakGame) noteWhisper(m discordtest.Message) {
	if d := &g.detours; confirmsResigning(m) || d.whisper.ID == "" && says("More for game")(m) {
		d.whisper, g.due = m, time.Time{}
	}
}
