package match

import (
	"slices"
	"testing"

	"gomokubot/game"
)

// The code that walks a table relies on these.
func TestEveryOpeningIsWellFormed(t *testing.T) {
	for name, table := range openings {
		turns, seen := table.turns, map[Step]bool{}
		for i, turn := range turns {
			isStep := turn.Step != ""
			leadsOn := turn.Choices == nil || slices.ContainsFunc(turn.Choices, func(v Verb) bool { return v.Takes() == game.None })
			last := i == len(turns)-1
			for fault, found := range map[string]bool{
				"is a step after an ordinary move":                    isStep && i > 0 && turns[i-1].Step == "",
				"returns to a step, or shares it with the other seat": isStep && seen[turn.Step] && (turns[i-1].Step != turn.Step || turns[i-1].by != turn.by),
				"needs both a step and a seat, or none":               isStep != (turn.by != game.None),
				"has a zone with no center":                           turn.Zone.Side > 0 && turn.Zone.Side%2 == 0,
				"has a zone wider than its smallest board":            turn.Zone.Side >= name.MinSize(),
				"offers a choice outside a step":                      !isStep && (turn.Choices != nil || turn.Instead != nil || turn.Task != Placing),
				"places stones without end":                           turn.Choices == nil && (turn.Task == Placing || turn.Task == Keeping) && turn.Until == 0,
				"offers fifths that nobody keeps":                     turn.Task == Offering && (last || turns[i+1].Task != Keeping),
				"ends without settling the colors":                    isStep && leadsOn && last,
				"misstates the stones that it leads to":               turn.Choices != nil && leadsOn && !last && turn.Until != turns[i+1].Until,
			} {
				if found {
					t.Errorf("row %d of %s %s", i, name, fault)
				}
			}
			seen[turn.Step] = true
		}
	}
}
