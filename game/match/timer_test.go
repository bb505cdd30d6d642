package match_test

import (
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
)

func TestOffersThatWereTakenBackCostNobodyTheirSeconds(t *testing.T) {
	m, err := match.New(match.Proposal{
		Place: server, Host: players["ann"], Guest: players["bob"], Game: gametest.Play(t, game.Renju, ""),
		Opening: match.Taraguchi10, Time: match.TimeControl{Base: time.Minute, Increment: time.Second},
	}, now)
	if err == nil {
		m, err = run(t, m, "bob accept")
	}
	if err == nil {
		m, err = inTurn(t, m, "h8 h9 h6 h10 offer-ten a1 f6 f7 f8 undo undo undo undo undo g7 a1 a2 a3", now)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, side := range []game.Color{game.Black, game.White} {
		if left := m.TimeLeft(side, now); left != 64*time.Second {
			t.Errorf("after four turns %v has %v", side, left)
		}
	}
}
