package play

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
)

// afterTyped returns the match after what was typed as a move. In an opening's
// steps that may also be a swap, a declaration, or several points, which count all or none.
func afterTyped(c *command.Call, m match.Match, typed string, now time.Time) (match.Match, error) {
	word := strings.ToLower(strings.TrimSpace(norm.NFKC.String(typed)))
	count, notANumber := strconv.Atoi(word)
	switch {
	case word == string(match.SwapColors) && m.Opening.HasSwaps():
		return m.Apply(c.Action(match.SwapColors), now)
	case notANumber == nil && m.Turn().Task == match.Declaring:
		action := c.Action(match.Declare)
		action.Count = count
		return m.Apply(action, now)
	case m.Step == "":
		return afterMove(c, m, typed, now)
	}
	// The control's position holds for the first point, and the others follow from it.
	next, following := m, *c
	for i, point := range view.TypedPoints(typed) {
		if i > 0 && (next.ToMove() != c.Player() || !next.Turn().TakesPoint()) {
			return m, command.Refuse("refusal.too-many-points", text.Args{"Max": i})
		}
		var err error
		if next, err = afterMove(&following, next, point, now); err != nil {
			return m, err
		}
		following.Pressed.Position = 0
	}
	return next, nil
}

// refusePoint gives an opening's refusal of a point its words, and passes other errors on.
func refusePoint(err error, m match.Match, p game.Point) error {
	refusal, ok := errors.AsType[match.Refusal](err)
	args := text.Args{"Point": p, "Points": record.FormatList(m.Fifths)}
	switch {
	case !ok:
		return err
	case refusal == m.Turn().Outside:
		args = view.ZoneArgs(m)
		args["Point"] = p
	case refusal == match.Symmetrical:
		args["Other"], _ = match.Twin(m.Game, m.Fifths, p)
	case refusal != match.OfferedTwice && refusal != match.NotOffered:
		return err
	}
	return command.Refuse("refusal."+string(refusal), args)
}
