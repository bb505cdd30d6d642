package record

import (
	"slices"
	"strconv"
	"strings"

	"gomokubot/game"
)

// Many programs for five in a row began as programs for Go, and still write its tags. This file tells their games from Go.

func (tags sgfTags) number(name string) float64 {
	n, _ := strconv.ParseFloat(tags[name].plain(), 64)
	return n
}

// scored reports whether the result is a count of points, as in B+3.5.
func (tags sgfTags) scored() bool {
	_, margin, _ := strings.Cut(tags["RE"].plain(), "+")
	n, _ := strconv.ParseFloat(margin, 64)
	return n != 0 && n != 1
}

// foreign returns the first tag that belongs to another game. Some programs write komi and handicap as zero.
func (tags sgfTags) foreign() (property, bool) {
	switch kind := tags["GM"].plain(); {
	case kind != "" && kind != "4":
		return tags["GM"], true
	case tags.number("KM") != 0:
		return tags["KM"], true
	case tags.number("HA") != 0:
		return tags["HA"], true
	default:
		return tags["RE"], kind == "" && tags.scored()
	}
}

// isOtherGame judges a record with a foreign tag, whose moves gave r if they were legal.
func (tags sgfTags) isOtherGame(r Record, legal bool) bool {
	kind, size := tags["GM"].plain(), tags.number("SZ")
	switch {
	case kind == "4":
		return false
	case tags.scored(), tags.number("HA") > 1:
		return true
	case legal && (r.Game.Winner() != game.None || r.Foul != nil):
		return false
	case !slices.Contains([]string{"", "0", "1", "5"}, kind), legal && opensInCorners(r.Game):
		return true
	case !slices.Contains([]float64{0, 9, 13, 19}, size): // Go's usual boards, of which 19 is its default
		return false
	default: // A few dozen moves of Go are legal here too. On its small boards they also look alike.
		return !legal || size == 9 || size == 13 || !growsFromCenter(r.Game)
	}
}

// opensInCorners reports whether the first four stones take three corners or all, off the edge, as in Go.
func opensInCorners(g game.Game) bool {
	const first, nearest, furthest = 4, 2, 4 // the third to the fifth line
	corners := map[[2]bool]bool{}
	stones, last := g.Stones(), g.Size()-1
	for _, p := range stones[:min(first, len(stones))] {
		col, row := min(p.Col, last-p.Col), min(p.Row, last-p.Row)
		if min(col, row) >= nearest && max(col, row) <= furthest {
			corners[[2]bool{col == p.Col, row == p.Row}] = true
		}
	}
	return len(corners) >= first-1
}

// growsFromCenter reports whether each stone is near the center or an earlier stone.
func growsFromCenter(g game.Game) bool {
	const fewest, reach = 3, 3
	stones := append([]game.Point{g.Center()}, g.Stones()...)
	for i, p := range stones[1:] {
		near := func(q game.Point) bool { return max(p.Col-q.Col, q.Col-p.Col, p.Row-q.Row, q.Row-p.Row) <= reach }
		if !slices.ContainsFunc(stones[:i+1], near) {
			return false
		}
	}
	return len(stones) > fewest
}
