package view

import "testing"

func TestABareLineMayBeAStepOfAnOpening(t *testing.T) {
	for line, want := range map[string]bool{
		"f6 f7, g5": true, "Swap": true, "스왑": true, "take white": true, "8": true, "３": true,
		"9": false, "2026": false, "shall we swap": false, "f6 or f7": false, "": false,
	} {
		if IsTypedMove(line) != want {
			t.Errorf("%q: want %v", line, want)
		}
	}
}
