package service

import (
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
)

func TestAnAIThatSpendsItsWholeBudgetKeepsTime(t *testing.T) {
	for _, control := range match.TimeControls() {
		m := match.Match{Phase: match.Playing, Host: game.White, Timer: match.Timer{Control: control, Guest: control.Base}}
		for turn := range game.MaxSize * game.MaxSize / 2 {
			limit := aiBudget(m).Limit
			if m.Timer.Guest -= limit; limit < time.Second || m.Timer.Guest < time.Second {
				t.Fatalf("under %v, turn %d takes %v and leaves %v", control, turn, limit, m.Timer.Guest)
			}
			m.Timer.Guest += control.Increment
		}
	}
}
