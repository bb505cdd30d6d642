package e2e

import (
	"errors"
	"slices"
	"strings"

	"gomokubot/game"
	discordtest "gomokubot/internal/standin/discord"
)

func hasButton(m discordtest.Message, label string) bool {
	_, ok := m.Button(label)
	return ok
}

func hasChoice(m discordtest.Message, value string) bool {
	return slices.ContainsFunc(m.Menus, func(menu discordtest.Menu) bool {
		return slices.ContainsFunc(menu.Choices, func(c discordtest.Choice) bool { return c.Value == value })
	})
}

// freeKeys returns the points that a board's pad names.
func freeKeys(board discordtest.Message) (points []string) {
	for _, b := range board.Buttons {
		if _, err := game.ParsePoint(b.Label, game.MaxSize); err == nil {
			points = append(points, b.Label)
		}
	}
	return points
}

// tap plays a point by the shortest way that a board's controls offer, and returns the last interaction.
func (w *world) tap(user *discordtest.User, board discordtest.Message, point string) *discordtest.Interaction {
	w.Helper()
	switch {
	case hasButton(board, point):
		return user.Press(board, point)
	case hasChoice(board, point):
		return user.Pick(board, point)
	case !hasButton(board, "Map"):
		return user.Pick(user.Pick(board, point[:1]).Wait(), point)
	}
	regions := user.Press(board, "Map").Wait()
	return user.Press(user.Press(regions, w.regionOf(regions, point)).Wait(), point)
}

// regionOf returns the label of the map's key that holds a point.
func (w *world) regionOf(regions discordtest.Message, point string) string {
	w.Helper()
	i := slices.IndexFunc(regions.Buttons, func(b discordtest.Button) bool { return regionHolds(b.Label, point) })
	if i < 0 {
		w.Fatalf("no region holds %s: %v", point, regions)
	}
	return regions.Buttons[i].Label
}

// regionHolds reports whether a label names a region by its corners, and a point lies in it.
func regionHolds(label, point string) bool {
	first, last, _ := strings.Cut(label, "–")
	from, fromErr := game.ParsePoint(first, game.MaxSize)
	to, toErr := game.ParsePoint(last, game.MaxSize)
	p, err := game.ParsePoint(point, game.MaxSize)
	return errors.Join(fromErr, toErr, err) == nil && from.Col <= p.Col && p.Col <= to.Col && from.Row <= p.Row && p.Row <= to.Row
}

// more presses a button that a board with a pad keeps behind More.
func (w *world) more(user *discordtest.User, board discordtest.Message, label string) *discordtest.Interaction {
	w.Helper()
	if hasButton(board, "More") {
		board = w.private(user.Press(board, "More"))
	}
	return user.Press(board, label)
}
