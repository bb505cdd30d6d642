package match_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

var (
	now     = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	server  = match.Place{Platform: "test", Server: "s", Channel: "c"}
	players = map[string]match.Player{"ann": {User: "ann"}, "bob": {User: "bob"}, "eve": {User: "eve"}, "ai": {Level: "easy"}}
)

// begin has ann, as the given color, invite the guest.
func begin(t *testing.T, guest string, color game.Color) match.Match {
	t.Helper()
	m, err := match.New(match.Proposal{
		ID: 1, Place: server, Host: players["ann"], Guest: players[guest], Color: color, Game: gametest.PlaySized(t, game.Renju, 9, ""),
	}, now)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// run applies steps such as "ann e5, bob undo", and returns the last one's error.
func run(t *testing.T, m match.Match, script string) (_ match.Match, err error) {
	t.Helper()
	for step := range strings.SplitSeq(script, ", ") {
		if err != nil {
			t.Fatalf("before %q: %v", step, err)
		}
		who, what, _ := strings.Cut(step, " ")
		action := match.Action{By: players[who], Verb: match.Verb(what)}
		if action.Point.UnmarshalText([]byte(what)) == nil {
			action.Verb = match.Move
		}
		m, err = m.Apply(action, now)
	}
	return m, err
}

func TestScripts(t *testing.T) {
	const twoMoves = "bob accept, ann e5, bob d4"
	for name, c := range map[string]struct {
		guest, script string
		err           error
		moves         string
		outcome       match.Outcome
	}{
		"no move before accept":      {"bob", "ann e5", match.NotStarted, "", match.Outcome{}},
		"host cannot accept":         {"bob", "ann accept", match.NotYourAnswer, "", match.Outcome{}},
		"onlooker cannot accept":     {"bob", "eve accept", match.Onlooker, "", match.Outcome{}},
		"guest cannot withdraw":      {"bob", "bob withdraw", match.NotYourOffer, "", match.Outcome{}},
		"no withdrawing a game":      {"bob", "bob accept, ann withdraw", match.Stale, "", match.Outcome{}},
		"declined":                   {"bob", "bob decline, bob accept", match.Finished, "", match.Outcome{Reason: match.Declined}},
		"withdrawn":                  {"bob", "ann withdraw, bob accept", match.Finished, "", match.Outcome{Reason: match.Withdrawn}},
		"turns alternate":            {"bob", "bob accept, ann e5, ann e6", match.NotYourTurn, "e5", match.Outcome{}},
		"taken point":                {"bob", "bob accept, ann e5, bob e5", game.ErrOccupied, "e5", match.Outcome{}},
		"undo waits for consent":     {"bob", twoMoves + ", bob undo, bob accept-undo", match.NotYourAnswer, "e5 d4", match.Outcome{}},
		"undo of the last move":      {"bob", twoMoves + ", bob undo, ann accept-undo", nil, "e5", match.Outcome{}},
		"undo past the reply":        {"bob", twoMoves + ", ann undo, bob accept-undo", nil, "", match.Outcome{}},
		"undo lapses with a move":    {"bob", twoMoves + ", ann undo, ann a1, bob accept-undo", match.NoOffer, "e5 d4 a1", match.Outcome{}},
		"no asking twice":            {"bob", twoMoves + ", bob undo, ann decline-undo, bob undo", match.AlreadyOffered, "e5 d4", match.Outcome{}},
		"own offer stays open":       {"bob", twoMoves + ", bob draw, bob undo", match.OfferOpen, "e5 d4", match.Outcome{}},
		"no withdrawing from the AI": {"ai", "ann e5, ann withdraw", match.Stale, "e5", match.Outcome{}},
		"one offer at a time":        {"bob", twoMoves + ", bob undo, ann draw", match.AnswerFirst, "e5 d4", match.Outcome{}},
		"an undo is not a draw":      {"bob", twoMoves + ", bob draw, ann accept-undo", match.NoOffer, "e5 d4", match.Outcome{}},
		"draw outlasts own move":     {"bob", twoMoves + ", ann draw, ann a1, bob accept-draw", nil, "e5 d4 a1", match.Outcome{Reason: match.Agreed}},
		"moving declines a draw":     {"bob", "bob accept, bob draw, ann e5, ann accept-draw", match.NoOffer, "e5", match.Outcome{}},
		"both offer a draw":          {"bob", twoMoves + ", bob draw, ann draw", nil, "e5 d4", match.Outcome{Reason: match.Agreed}},
		"resign out of turn":         {"bob", twoMoves + ", bob resign", nil, "e5 d4", match.Outcome{Winner: game.Black, Reason: match.Resigned}},
		"resign before any stone":    {"bob", "bob accept, bob resign", nil, "", match.Outcome{Reason: match.Void}},
		"resign before both moved":   {"bob", "bob accept, ann e5, bob resign", nil, "e5", match.Outcome{Reason: match.Void}},
		"draw before any stone":      {"bob", "bob accept, bob draw, ann draw", nil, "", match.Outcome{Reason: match.Void}},
		"undo while the AI thinks":   {"ai", "ann e5, ai d4, ann e6, ann undo", nil, "e5 d4", match.Outcome{}},
		"undo after the AI replied":  {"ai", "ann e5, ai d4, ann undo, ann undo", match.NothingToUndo, "", match.Outcome{}},
		"no draw with the AI":        {"ai", "ann draw", match.NoDrawWithAI, "", match.Outcome{}},
		"five ends it": {
			"ai", "ann a1, ai a9, ann b1, ai c9, ann c1, ai e9, ann d1, ai g9, ann e1, ann undo", match.Finished,
			"a1 a9 b1 c9 c1 e9 d1 g9 e1", match.Outcome{Winner: game.Black, Reason: match.Five},
		},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := run(t, begin(t, c.guest, game.Black), c.script)
			if moves := record.FormatList(m.Game.Moves()); !errors.Is(err, c.err) || moves != c.moves || m.Outcome != c.outcome {
				t.Errorf("got %v, %q, %v; want %v, %q, %v", err, moves, m.Outcome, c.err, c.moves, c.outcome)
			}
		})
	}
}

func TestUndoKeepsTheAIsOpeningMove(t *testing.T) {
	m, err := run(t, begin(t, "ai", game.White), "ai e5, ann d4, ai f6, ann undo, ann undo")
	if !errors.Is(err, match.NothingToUndo) || m.Game.Len() != 1 {
		t.Errorf("got %v with %d moves", err, m.Game.Len())
	}
}

func TestAnOldPositionIsStaleEvenWithTheSameStones(t *testing.T) {
	before, _ := run(t, begin(t, "ai", game.Black), "ann e5")
	after, _ := run(t, before, "ann undo, ann e5")
	late := match.Action{Verb: match.Move, By: players["ai"], Point: gametest.Point(t, "d4"), Position: before.Position}
	if _, err := after.Apply(late, now); !errors.Is(err, match.Stale) {
		t.Errorf("got %v", err)
	}
}

func TestNewRefusesImpossibleOpponents(t *testing.T) {
	if _, err := match.New(match.Proposal{Place: server, Host: players["ann"], Guest: players["ann"]}, now); !errors.Is(err, match.OwnOpponent) {
		t.Errorf("against oneself: %v", err)
	}
	if _, err := match.New(match.Proposal{Host: players["ann"], Guest: players["bob"]}, now); !errors.Is(err, match.NeedsServer) {
		t.Errorf("in a private chat: %v", err)
	}
}

func TestRematchSwapsColors(t *testing.T) {
	m, _ := run(t, begin(t, "bob", game.Black), "bob accept, ann e5, bob resign")
	proposal, err := m.Rematch(players["ann"])
	if err != nil {
		t.Fatal(err)
	}
	next, err := match.New(proposal, now)
	if err != nil || next.Black != m.White || next.White != m.Black || next.Game.Len() != 0 || next.Game.Rule() != game.Renju {
		t.Errorf("got %+v, %v", next, err)
	}
	if _, err := m.Rematch(players["eve"]); !errors.Is(err, match.Onlooker) {
		t.Errorf("an onlooker's rematch: %v", err)
	}
}
