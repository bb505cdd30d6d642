package view

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
)

// Column is a column's letter in lower case, or empty for none.
type Column string

func columnOf(p game.Point) Column { return Column(p.String()[:1]) }

// LastColumn returns the rightmost column of a board.
func LastColumn(size int) Column { return columnOf(game.Point{Col: size - 1}) }

// targets lets a platform take any point in a way of its own.
func targets(g game.Game, legal []game.Point, on Control) *chat.Targets {
	_, _, spacing := render.Grid(g.Size())
	return &chat.Targets{
		Control: on.To(Intent(match.Move), "").Encode(), Spacing: spacing, Light: g.Turn() == game.White,
		Spots: func() []chat.Spot { return spots(g, legal) },
	}
}

func spots(g game.Game, legal []game.Point) []chat.Spot {
	left, top, spacing := render.Grid(g.Size())
	var all []chat.Spot
	for col := range g.Size() {
		for row := range g.Size() {
			p := game.Point{Col: col, Row: row}
			all = append(all, chat.Spot{
				Value: p.String(), X: left + float64(col)*spacing, Y: top + float64(g.Size()-1-row)*spacing,
				Refused: !slices.Contains(legal, p),
			})
		}
	}
	return all
}

// menus reach the points near the last moves in two taps (open, pick), and any point in four.
func (v View) menus(g game.Game, legal []game.Point, on Control, picked Column) []chat.Menu {
	menu := func(label string, intent Intent, choices []chat.Choice) chat.Menu {
		return chat.Menu{Label: label, Data: on.To(intent, "").Encode(), Choices: choices}
	}
	var columns []chat.Choice
	var rows []game.Point
	for _, p := range legal {
		c := columnOf(p)
		columns = append(columns, chat.Choice{Label: string(c), Value: string(c)})
		if c == picked {
			rows = append(rows, p)
		}
	}
	columns = slices.Compact(columns)

	label := v.String("menu.nearby", nil)
	if g.Len() == 0 {
		label = v.String("menu.center", nil)
	}
	menus := []chat.Menu{menu(label, Intent(match.Move), pointChoices(nearby(g, legal)))}
	if len(rows) == 0 {
		return append(menus, menu(v.String("menu.column", nil), PickColumn, columns))
	}
	slices.Reverse(rows) // top to bottom, as in the picture
	row := menu(v.String("menu.row", text.Args{"Column": picked}), MoveInColumn, pointChoices(rows))
	otherColumn := menu(v.String("menu.other-column", nil), PickColumn, columns)
	row.Back = otherColumn.Data
	return append(menus, row, otherColumn)
}

// IsPointMenu reports whether a control's data is that of a menu or a pad with which moves are made.
func IsPointMenu(data string) bool {
	control, ok := DecodeControl(data)
	return ok && slices.Contains([]Intent{Intent(match.Move), MoveInColumn, TapPoint, PreviewPoint, ConfirmPoint, Pan}, control.Intent)
}

// IsTypedMove reports whether a line without a command is meant as a move, or as a step of an opening.
// A point off the board counts, so that the player is told what is wrong with it.
func IsTypedMove(line string) bool {
	_, err := game.ParsePoint(TypedPoints(line)[0], game.MaxSize)
	return !errors.Is(err, game.ErrNotAPoint) || IsTypedChoice(line)
}

// nearby returns the legal points nearest the last two moves, those in line with
// them first. It looks at geometry alone, and sorts by name, so it gives no hint.
func nearby(g game.Game, points []game.Point) []game.Point {
	anchors := recentStones(g, 2)
	remoteness := func(p game.Point) int {
		nearest, total := distance(p, anchors[0]), 0
		for _, anchor := range anchors {
			nearest = min(nearest, distance(p, anchor))
			total += distance(p, anchor)
		}
		return nearest*1000 + total
	}
	ranks := make([]int, len(points)) // with the index as the last digit, in base len(points)
	for i, p := range points {
		ranks[i] = remoteness(p)*len(points) + i
	}
	slices.Sort(ranks)
	var nearest []game.Point
	for _, rank := range ranks[:min(len(ranks), chat.MaxChoices)] {
		nearest = append(nearest, points[rank%len(points)])
	}
	return sortedByName(nearest)
}

// distance is twice the king's distance, and more for points that share no line:
// a knight's move away ranks after three steps along a line.
func distance(a, b game.Point) int {
	across, up := max(a.Col-b.Col, b.Col-a.Col), max(a.Row-b.Row, b.Row-a.Row)
	if across == 0 || up == 0 || across == up {
		return 2 * max(across, up)
	}
	return 2*max(across, up) + 3
}

// Completions suggests the legal points that what a player has typed could become.
func Completions(g game.Game, typed string) []chat.Choice { return completions(g, g.Legal(), typed) }

func completions(g game.Game, open []game.Point, typed string) []chat.Choice {
	if strings.TrimSpace(typed) == "" {
		return pointChoices(nearby(g, open))
	}
	fits := func(game.Point) bool { return false }
	if whole, err := game.ParsePoint(typed, g.Size()); err == nil {
		fits = func(p game.Point) bool { return strings.HasPrefix(p.String(), whole.String()) }
	} else if letter, err := game.ParsePoint(typed+" 1", g.Size()); err == nil {
		fits = func(p game.Point) bool { return p.Col == letter.Col }
	} else if number, err := game.ParsePoint("a "+typed, g.Size()); err == nil {
		fits = func(p game.Point) bool { return p.Row == number.Row }
	}
	points := slices.DeleteFunc(open, func(p game.Point) bool { return !fits(p) })
	// Enter picks the first suggestion: if h1 is taken, that must not become h10.
	if whole, err := game.ParsePoint(typed, g.Size()); err == nil && !slices.Contains(points, whole) {
		points = slices.Insert(points, 0, whole)
	}
	return pointChoices(points)
}

func sortedByName(points []game.Point) []game.Point {
	slices.SortFunc(points, func(a, b game.Point) int { return cmp.Or(a.Col-b.Col, a.Row-b.Row) })
	return points
}

func pointChoices(points []game.Point) []chat.Choice {
	choices := make([]chat.Choice, len(points))
	for i, p := range points {
		choices[i] = chat.Choice{Label: p.String(), Value: p.String()}
	}
	return choices
}
