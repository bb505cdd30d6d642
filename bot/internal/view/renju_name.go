package view

import (
	"slices"
	"strings"

	"gomokubot/game"
)

// renjuOpenings has each opening's name and its third stone, by its second.
var renjuOpenings = map[string]string{
	"h9": "kansei h10 keigetsu i10 sosei j10 kagetsu i9 zangetsu j9 ugetsu i8 kinsei j8 shogetsu h7 kyugetsu i7 shingetsu j7 zuisei h6 sangetsu i6 yusei j6",
	"i9": "chosei j10 kyogetsu j9 kosei j8 suigetsu j7 ryusei j6 ungetsu i8 hogetsu i7 rangetsu i6 gingetsu h7 myojo h6 shagetsu g7 meigetsu g6 suisei f6",
}

// renjuOpening returns which of the 26 openings a game is, however it is turned or mirrored, or the empty string.
func renjuOpening(g game.Game) string {
	if g.Rule() != game.Renju || g.Size() != game.DefaultSize || g.Len() < 3 {
		return ""
	}
	moves, center := g.Moves(), g.Center()
	if moves[0] != center {
		return ""
	}
	for symmetry := range 8 {
		image := func(p game.Point) string {
			col, row := p.Col-center.Col, p.Row-center.Row
			if symmetry&1 != 0 {
				col = -col
			}
			if symmetry&2 != 0 {
				row = -row
			}
			if symmetry&4 != 0 {
				col, row = row, col
			}
			return game.Point{Col: center.Col + col, Row: center.Row + row}.String()
		}
		words := strings.Fields(renjuOpenings[image(moves[1])])
		if i := slices.Index(words, image(moves[2])); i > 0 {
			return words[i-1]
		}
	}
	return ""
}
