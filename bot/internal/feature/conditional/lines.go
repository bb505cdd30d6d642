package conditional

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// The limits of a player's lines in one game, which keep their list within one message.
const (
	mostLines   = 15
	longestLine = 16
	mostMoves   = 120
)

// line is moves from the present position, of which the last is its owner's. One that is stored
// on the owner's turn begins with a move that they will make themselves.
type line = []game.Point

// isWhole reports whether a line ends with a reply.
func isWhole(l line, ownTurn bool) bool { return len(l) >= 2 && (len(l)%2 == 1) == ownTurn }

// add returns the stored lines and the new ones, or refuses them all. Of two that agree, the longer is kept.
func add(m match.Match, ownTurn bool, stored, added []line, now time.Time) ([]line, error) {
	lines := slices.Clone(stored)
	for n, l := range added {
		if err := check(m, ownTurn, l, now); err != nil {
			return nil, err
		}
		if i, at := contradicted(stored, l, ownTurn); i >= 0 {
			return nil, command.Refuse("if.contradicts", text.Args{"Number": i + 1, "Point": l[at-1], "Reply": stored[i][at]})
		}
		if i, at := contradicted(added[:n], l, ownTurn); i >= 0 {
			return nil, command.Refuse("if.two-replies", text.Args{"Point": l[at-1], "Reply": added[i][at], "Other": l[at]})
		}
		switch i := slices.IndexFunc(lines, func(other line) bool { return shared(other, l) == min(len(other), len(l)) }); {
		case i < 0:
			lines = append(lines, l)
		case len(l) > len(lines[i]):
			lines[i] = l
		}
	}
	if len(lines) > mostLines {
		return nil, command.Refuse("if.too-many", text.Args{"Max": mostLines})
	}
	if len(slices.Concat(lines...)) > mostMoves {
		return nil, command.Refuse("if.too-many-moves", text.Args{"Max": mostMoves})
	}
	return lines, nil
}

// check refuses a line that could not be played to its end.
func check(m match.Match, ownTurn bool, l line, now time.Time) error {
	switch {
	case len(l) > longestLine:
		return command.Refuse("if.too-deep", text.Args{"Max": longestLine})
	case !isWhole(l, ownTurn) && ownTurn:
		return command.Refuse("if.own-turn", nil)
	case !isWhole(l, ownTurn):
		return command.Refuse("if.no-reply", text.Args{"Point": l[len(l)-1]})
	}
	for _, p := range l {
		next, err := m.Apply(match.Action{Verb: match.Move, By: m.Player(m.Actor()), Point: p}, now)
		_, isFoul := errors.AsType[game.FoulError](err)
		switch {
		case errors.Is(err, match.Finished):
			return command.Refuse("if.past-the-end", text.Args{"Point": p})
		case errors.Is(err, game.ErrOccupied):
			return command.Refuse("if.taken", text.Args{"Point": p})
		case isFoul, errors.Is(err, game.ErrTooManyPasses):
			return command.Refuse("if.forbidden", text.Args{"Point": p})
		case err != nil:
			return err
		}
		m = next
	}
	return nil
}

// contradicted returns the first of the lines that has another reply than l somewhere, and where, or else -1.
func contradicted(lines []line, l line, ownTurn bool) (i, at int) {
	for i, other := range lines {
		if at := shared(other, l); at < min(len(other), len(l)) && isWhole(l[:at+1], ownTurn) {
			return i, at
		}
	}
	return -1, 0
}

// shared returns how many moves two lines begin with alike.
func shared(a, b line) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
