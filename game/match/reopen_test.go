package match_test

import (
	"errors"
	"reflect"
	"testing"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
)

const (
	nearlyLost = "ann a1, ai e2, ann a3, ai e3, ann a5, ai e4, ann a7, ai e5, ann a9"
	lost       = nearlyLost + ", ai e6"
)

func TestUndoLossPlaysOnBeforeTheLastMove(t *testing.T) {
	over, _ := run(t, begin(t, "ai", game.Black), lost)
	later := now.Add(2 * match.IdleLimit)
	m, err := over.UndoLoss(match.Action{By: players["ann"], Position: over.Position}, later)
	if err != nil || m.ToMove() != players["ann"] || m.Game.Len() != 8 || m.Game.Over() || !m.Assisted || m.Outcome != (match.Outcome{}) {
		t.Fatalf("got %v with %+v", err, m)
	}
	if m.Position <= over.Position || m.Revision != over.Revision+1 || !m.Due().Equal(later.Add(match.IdleLimit)) {
		t.Errorf("the counters or the deadline did not move on: %+v", m)
	}
	again, _ := run(t, m, "ann b9, ai e6")
	if !over.Counts() || again.Counts() || !again.MayUndoLoss() {
		t.Errorf("the first loss should count, and the second only be open to an undo: %+v", again)
	}
}

func TestOnlyTheLoserUndoesAndOnlyTheAIsFive(t *testing.T) {
	for name, c := range map[string]struct {
		guest, script, by string
		position          uint32
		may               bool
		err               error
	}{
		"an onlooker":   {"ai", lost, "eve", 0, true, match.Onlooker},
		"the AI":        {"ai", lost, "ai", 0, true, match.Finished},
		"an old board":  {"ai", lost, "ann", 3, true, match.Stale},
		"a live game":   {"ai", nearlyLost, "ann", 0, false, match.Stale},
		"a resignation": {"ai", nearlyLost + ", ann resign", "ann", 0, false, match.Finished},
		"a win":         {"ai", "ann a1, ai e2, ann a2, ai e3, ann a3, ai e4, ann a4, ai e5, ann a5", "ann", 0, false, match.Finished},
		"a member's five": {
			"bob", "bob accept, ann a1, bob e2, ann a3, bob e3, ann a5, bob e4, ann a7, bob e5, ann a9, bob e6", "ann", 0, false, match.Finished,
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, _ := run(t, begin(t, c.guest, game.Black), c.script)
			after, err := before.UndoLoss(match.Action{By: players[c.by], Position: c.position}, now)
			if before.MayUndoLoss() != c.may || !errors.Is(err, c.err) || !reflect.DeepEqual(after, before) {
				t.Errorf("MayUndoLoss is %v; got %v with %+v", before.MayUndoLoss(), err, after)
			}
		})
	}
	if over, _ := run(t, begin(t, "ai", game.Black), lost); over.Without("ann").MayUndoLoss() {
		t.Error("a forgotten player's loss may be undone")
	}
}

func TestALossFromAPositionIsUndoneNoFurtherThanThePosition(t *testing.T) {
	for _, c := range []struct {
		moves, script string
		may           bool
	}{
		{"a1 e2 a3 e3 a5 e4 a7 e5", "ann a9, ai e6", true},
		{"a1 e2 a3 e3 a5 e4 a7 e5 a9", "ai e6", false},
	} {
		m, _ := match.New(match.Proposal{Place: server, Host: players["ann"], Guest: players["ai"], Game: gametest.PlaySized(t, game.Freestyle, 9, c.moves)}, now)
		over, _ := run(t, m, c.script)
		m, err := over.UndoLoss(match.Action{By: players["ann"]}, now)
		if over.Phase != match.Over || over.MayUndoLoss() != c.may || (err == nil) != c.may || c.may && m.Game.Len() != m.Floor {
			t.Errorf("after %s: got %v with %+v", c.script, err, m)
		}
	}
}
