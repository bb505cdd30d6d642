package play

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
)

// afterTyped returns the match after what was typed as a move. In an opening
// that may also be a choice, a declaration, or several points.
func afterTyped(c *command.Call, m match.Match, typed string, now time.Time) (match.Match, error) {
	if verb, count := c.View.TypedChoice(typed); verb != "" && (m.SidesOpen() || m.Opening.HasSwaps() && m.InOpening()) {
		return afterChoice(c, m, verb, count, now)
	}
	if points := view.TypedPoints(typed); len(points) > 1 && m.SidesOpen() {
		return afterPoints(c, m, points, now)
	}
	return afterMove(c, m, typed, now)
}

func afterChoice(c *command.Call, m match.Match, verb match.Verb, count int, now time.Time) (match.Match, error) {
	action := c.Action(verb)
	action.Count = count
	if err := m.Allows(action); err != nil {
		return m, err
	}
	// Apply would refuse a choice that is not on offer as an old button's. A typed one needs a better reason.
	switch offered := m.Turn().Choices; {
	case slices.Contains(offered, verb):
	case offered != nil && verb == match.AddTwo:
		return m, command.Refuse("refusal.no-adding", nil)
	case offered != nil:
		return m, match.ChooseFirst
	case verb == match.AddTwo || verb.Takes() != game.None || !m.Opening.HasSwaps():
		return m, command.Refuse("refusal.no-choice-now", nil)
	}
	return m.Apply(action, now)
}

// afterPoints plays all of several points, or none.
func afterPoints(c *command.Call, m match.Match, points []string, now time.Time) (_ match.Match, err error) {
	// The control's position holds for the first action, and the others follow from it.
	next, call := m, *c
	if len(points) == match.TenFifths && m.Opening.HasSwaps() && m.Turn().Task == match.Placing {
		if next, err = m.Apply(c.Action(match.OfferTen), now); err != nil {
			return m, err
		}
		call.Pressed.Position = 0
	}
	for i, point := range points {
		if i > 0 && (next.ToMove() != c.Player() || !next.Turn().TakesPoint()) {
			return m, command.Refuse("refusal.too-many-points", text.Args{"Max": i})
		}
		next, err = afterMove(&call, next, point, now)
		if refusal, ok := errors.AsType[command.Refusal](err); ok && i > 0 {
			refusal.Then = "refusal.none-played"
			return m, refusal
		} else if err != nil {
			return m, err
		}
		call.Pressed.Position = 0
	}
	return next, nil
}

// refusePoint gives an opening's refusal of a point its words, and passes other errors on.
func refusePoint(err error, m match.Match, p game.Point) error {
	refusal, _ := errors.AsType[match.Refusal](err)
	if args := view.PointRefusalArgs(m, refusal, p); args != nil {
		return command.Refuse("refusal."+string(refusal), args)
	}
	return err
}
