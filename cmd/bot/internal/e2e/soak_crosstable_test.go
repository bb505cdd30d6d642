package e2e

import (
	"fmt"
	"regexp"
	"strings"
)

// cupRounds are those of a Swiss.
const cupRounds = 2

// crossWords is a row of the cross table: the player, their points, and a cell for each round.
var crossWords = regexp.MustCompile(`(?m)^[0-9]+\. <@([0-9]+)> ([0-9]*)(½?) · (.*)$`)

// judgeCrossTable wants each entrant and each game on the last card, and no game left out that could be paired.
func (c *cup) judgeCrossTable(v *verdict) {
	rows, rowOf := crossWords.FindAllStringSubmatch(c.ends[0], -1), map[string]int{}
	for i, row := range rows {
		rowOf[row[1]] = i + 1
	}
	for player := range c.entrants {
		if rowOf[player] == 0 {
			v.add("lost: the entry of %s", player)
		}
	}
	want := c.cells(v, rowOf)
	for _, row := range rows {
		c.judgeRow(v, row, want)
	}
	if len(want) > 0 {
		v.add("lost: the results %v", want)
	}
	// Only those whom the card named are sure to have been there from the start.
	n := len(c.entrants)
	fewest := n * (n - 1) / 2
	if c.isSwiss() {
		fewest = min(fewest, cupRounds*(n/2))
	}
	if len(c.rounds) < fewest {
		v.add("lost: %d players had only %d games", n, len(c.rounds))
	}
}

func (c *cup) isSwiss() bool { return strings.Contains(c.ends[0], "Swiss") }

// pairing is a player's place in a round.
type pairing struct {
	player string
	round  int
}

// cells returns those that the games give the cross table.
func (c *cup) cells(v *verdict, rowOf map[string]int) map[pairing]string {
	cells := map[pairing]string{}
	for g, round := range c.rounds {
		for side, player := range g.latest.seats {
			opponent := g.latest.seats[1-side]
			if cells[pairing{player, round}] != "" {
				v.add("doubled: %s had two games in round %d", player, round)
			}
			cells[pairing{player, round}] = fmt.Sprint(map[string]string{player: "+", opponent: "−", "": "="}[g.latest.winner], rowOf[opponent])
		}
	}
	return cells
}

// judgeRow takes the cells that it finds out of want.
func (c *cup) judgeRow(v *verdict, row []string, want map[pairing]string) {
	halves := 0
	for i, cell := range strings.Fields(row[4]) {
		at := pairing{row[1], i + 1}
		if unplayed := want[at] == "" && strings.ContainsAny(cell, "○½·"); !unplayed && cell != want[at] {
			v.add("miscounted: %v has %s, but its game gave %q", at, cell, want[at])
		}
		delete(want, at)
		switch {
		case cell[0] == '+' || cell == "○" && c.isSwiss():
			halves += 2
		case cell[0] == '=' || cell == "½":
			halves++
		}
	}
	if got := 2*numberOrZero(row[2]) + strings.Count(row[3], "½"); got != halves {
		v.add("miscounted: the points in %q", row[0])
	}
}
