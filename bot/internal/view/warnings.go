package view

import (
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
)

// warnedSteps are the levels at which warnings are on by default. They go by name, since a host's ladder may lack some.
var warnedSteps = []string{"easy", "level2", "level3"}

// warn marks the AI's fours and open threes in the picture, and returns a line about the most urgent, or nil.
// Warnings do not make a game assisted: they are on by default, and a learner's first win should count.
func (v View) warn(m match.Match, options BoardOptions, picture *render.Options) chat.Text {
	picture.Threats = warnedThreats(m, options)
	urgent := mostUrgent(picture.Threats)
	if len(urgent) == 0 {
		return nil
	}
	key := "warning." + threatName(urgent[0])
	if len(urgent) > 1 {
		key += "s"
	}
	return sentences(v.Text(key, threatEnds(urgent[0])), v.advice(m, urgent))
}

// warnedThreats returns the AI's, if the player is to be warned of them.
func warnedThreats(m match.Match, options BoardOptions) []game.Threat {
	if !wantsWarnings(m, options) {
		return nil
	}
	return m.Game.Threats(m.Game.Turn().Opponent())
}

func wantsWarnings(m match.Match, options BoardOptions) bool {
	if m.Kind() != match.AgainstAI || m.ToMove().User == "" || m.SidesOpen() {
		return false
	}
	if chosen := options.Profile.Warnings; chosen != "" {
		return chosen == On
	}
	level := m.Player(m.Actor().Opponent()).Level
	return slices.Contains(warnedSteps, level) && slices.Contains(options.Ladder, level)
}

// mostUrgent returns the fours, or if there are none, the threes.
func mostUrgent(threats []game.Threat) []game.Threat {
	return slices.DeleteFunc(slices.Clone(threats), func(t game.Threat) bool { return threats[0].IsFour() && !t.IsFour() })
}

// advice says what the side to move should make of the most urgent threats against it.
// Where only one point will do, it names that point, which may lie outside the pad.
func (v View) advice(m match.Match, urgent []game.Threat) chat.Text {
	g := m.Game
	own, blocks := g.Threats(g.Turn()), blocksOf(g, urgent[0])
	var wins []game.Point
	if len(own) > 0 {
		wins = movesOnLine(g, own[0], func(next game.Game) bool { return next.Winner() != game.None })
	}
	switch {
	case len(wins) > 0:
		return v.Text("warning.win", text.Args{"Point": wins[0]})
	case len(own) > 0 && !urgent[0].IsFour():
		return v.Text("warning.ahead", nil)
	case len(blocks) == 0 && m.UndoLength(m.Actor()) > 0:
		return sentences(v.Text("warning.no-block", nil), v.Text("warning.undo", nil))
	case len(blocks) == 0:
		return v.Text("warning.no-block", nil)
	case len(blocks) == 1:
		return v.Text("warning.block-at", text.Args{"Point": blocks[0]})
	case len(urgent) > 1:
		return v.Text("warning.block-all", nil)
	default:
		return v.Text("warning.block", nil)
	}
}

// blocksOf returns the legal moves on a threat's line that leave no threat that is as urgent.
func blocksOf(g game.Game, threat game.Threat) []game.Point {
	return movesOnLine(g, threat, func(next game.Game) bool {
		left := next.Threats(next.Turn())
		return len(left) == 0 || threat.IsFour() && !left[0].IsFour()
	})
}

// movesOnLine returns the legal moves on a threat's line that lead to a wanted position.
func movesOnLine(g game.Game, threat game.Threat, wanted func(next game.Game) bool) (points []game.Point) {
	const reach = 3 // under caro, a stone beyond the five's end can block it
	from, to := threat[0], threat[len(threat)-1]
	length := max(to.Col-from.Col, to.Row-from.Row)
	for i := -reach; i <= length+reach; i++ {
		point := game.Point{Col: from.Col + i*(to.Col-from.Col)/length, Row: from.Row + i*(to.Row-from.Row)/length}
		if next, err := g.Play(point); err == nil && wanted(next) {
			points = append(points, point)
		}
	}
	return points
}

func threatName(t game.Threat) string {
	if t.IsFour() {
		return "four"
	}
	return "three"
}

func threatEnds(t game.Threat) text.Args { return text.Args{"From": t[0], "To": t[len(t)-1]} }

// describeThreats returns a sentence of alt text for each of the first few.
func (v View) describeThreats(threats []game.Threat) (described []string) {
	const most = 4
	for _, t := range threats[:min(len(threats), most)] {
		described = append(described, v.String("warning.alt-"+threatName(t), threatEnds(t)))
	}
	return described
}

// marksLegend explains a text board's threats and frame, if it has any.
func (v View) marksLegend(picture render.Options) (legend chat.Text) {
	if len(picture.Threats) > 0 {
		legend = v.Text("warning.legend", nil)
	}
	if len(picture.Frames) == 1 {
		legend = sentences(legend, v.Text("warning.legend-frame", nil))
	}
	return legend
}
