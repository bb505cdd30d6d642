package match

import (
	"slices"
	"testing"

	"gomokubot/game"
)

// The code that walks a table relies on these.
func TestEveryOpeningIsWellFormed(t *testing.T) {
	for name, turns := range openings {
		seen := map[Step]bool{}
		for i, turn := range turns {
			isStep := turn.Step != ""
			leadsOn := turn.Choices == nil || slices.ContainsFunc(turn.Choices, func(v Verb) bool { return v.Takes() == game.None })
			last := i == len(turns)-1
			for fault, found := range map[string]bool{
				"mixes steps and ordinary moves":        isStep != name.picksSides(),
				"repeats a step":                        isStep && seen[turn.Step],
				"needs both a step and a seat, or none": isStep != (turn.by != game.None),
				"needs both a zone and its refusal":     (turn.zone != nil) != (turn.Outside != ""),
				"has a zone that the AI would not keep": isStep && turn.zone != nil,
				"offers a choice outside a step":        !isStep && turn.Choices != nil,
				"ends without settling the colors":      isStep && leadsOn && last,
				"misstates the stones that it leads to": turn.Choices != nil && leadsOn && !last && turn.Until != turns[i+1].Until,
			} {
				if found {
					t.Errorf("row %d of %s %s", i, name, fault)
				}
			}
			seen[turn.Step] = true
		}
	}
}
