package view

import (
	"errors"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
)

// FoulKey returns the key of the words that refuse a forbidden move.
func FoulKey(rule game.Rule, foul game.Foul) string {
	if rule == game.Omok {
		return "refusal.omok-double-three"
	}
	return "refusal." + foulName(foul)
}

// foulName is the last part of the keys of the words about a foul.
func foulName(foul game.Foul) string {
	switch foul {
	case game.Overline:
		return "overline"
	case game.DoubleFour:
		return "double-four"
	default:
		return "double-three"
	}
}

// ofRestricted turns the key of words about black's forbidden points into that for the side whose points g shows.
func ofRestricted(key string, g game.Game) string {
	if g.Restricted() == game.White {
		return key + "-white"
	}
	return key
}

// withForbidden adds to a text board's legend the mark for forbidden points, if g has any.
func (v View) withForbidden(legend chat.Text, g game.Game) chat.Text {
	if len(g.Forbidden()) == 0 {
		return legend
	}
	return sentences(legend, v.Text(ofRestricted("board.legend-forbidden", g), nil))
}

// forbidden gives the reason for each point that the side to move may not play.
func (v View) forbidden(g game.Game) map[game.Point]string {
	if g.Turn() != g.Restricted() {
		return nil
	}
	reasons := map[game.Point]string{}
	for _, p := range g.Forbidden() {
		_, err := g.Play(p)
		if foul, ok := errors.AsType[game.FoulError](err); ok {
			reasons[p] = plain(v.Text(FoulKey(g.Rule(), foul.Foul), text.Args{"Point": p}), nil)
		}
	}
	return reasons
}
