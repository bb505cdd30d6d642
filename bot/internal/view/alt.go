package view

import (
	"strings"
	"unicode/utf8"

	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/render"
)

const maxAlt = 1024

// alt describes the picture well enough to play by: what matters most comes
// first, and the lists of stones follow for as long as they fit.
func (v View) alt(g game.Game) string { return v.altWith(g, nil) }

// markedAlt also describes the picture's Threats, Mistake, Better move and Line.
func (v View) markedAlt(g game.Game, picture render.Options) string {
	const longestLine = 60
	marks := append(v.describeOpening(picture.Opening), v.describeThreats(picture.Threats)...)
	if picture.Better != nil {
		marks = append(marks, v.String("alt.marks", text.Args{"Point": picture.Mistake, "Better": picture.Better}))
	} else if picture.Mistake != nil {
		marks = append(marks, v.String("alt.mistake", text.Args{"Point": picture.Mistake}))
	}
	if len(picture.Line) > 0 {
		marks = append(marks, v.String("alt.numbered", text.Args{"Points": record.FormatList(picture.Line[:min(len(picture.Line), longestLine)])}))
	}
	return v.altWith(g, marks)
}

func (v View) altWith(g game.Game, marks []string) string {
	parts := []string{v.String("alt.board", text.Args{"Size": g.Size()})}
	placed := g.Stones()
	if len(placed) == 0 {
		return strings.Join(append(append(parts, v.String("alt.empty", nil)), marks...), " ")
	}
	last := placed[len(placed)-1]
	parts = append(parts, v.String("alt.last", text.Args{"Color": v.color(g.At(last)), "Point": last}))
	parts = append(parts, marks...)
	if line := g.WinningLine(); len(line) > 0 {
		parts = append(parts, v.String("alt.line", text.Args{"From": line[0], "To": line[len(line)-1]}))
	}
	if forbidden := g.Forbidden(); len(forbidden) > 0 {
		parts = append(parts, v.String(ofRestricted("alt.forbidden", g), text.Args{"Points": record.FormatList(forbidden)}))
	}
	summary := strings.Join(parts, " ")

	stones := map[game.Color][]game.Point{}
	for _, p := range sortedByName(placed) {
		stones[g.At(p)] = append(stones[g.At(p)], p)
	}
	key := "alt.stones"
	if v.onPaper {
		key = "alt.signs"
	}
	for _, c := range []game.Color{game.Black, game.White} {
		if len(stones[c]) > 0 {
			parts = append(parts, v.String(key, text.Args{"Color": v.color(c), "Points": record.FormatList(stones[c])}))
		}
	}
	if whole := strings.Join(parts, " "); utf8.RuneCountInString(whole) <= maxAlt {
		return whole
	}
	return summary
}
