package match_test

import (
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
)

const tenFifths = "a1 f6 f7 f8 g5 g6 g7 g8 g9 g10"

// opened has ann, as black, begin an opening against bob, with an hour a move.
func opened(t *testing.T, opening match.Opening) match.Match {
	t.Helper()
	m, err := match.New(match.Proposal{
		Place: server, Host: players["ann"], Guest: players["bob"], Game: gametest.Play(t, game.Renju, ""), Opening: opening, Clock: time.Hour,
	}, now)
	if err == nil {
		m, err = run(t, m, "bob accept")
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// inTurn has whoever is to act take each step: a point, a verb or a number. It returns the last one's error.
func inTurn(t *testing.T, m match.Match, steps string, at time.Time) (_ match.Match, err error) {
	t.Helper()
	for step := range strings.FieldsSeq(steps) {
		if err != nil {
			t.Fatalf("before %s: %v", step, err)
		}
		action, before := match.Action{By: m.ToMove(), Verb: match.Verb(step)}, m
		if count, err := strconv.Atoi(step); err == nil {
			action.Verb, action.Count = match.Declare, count
		} else if action.Point.UnmarshalText([]byte(step)) == nil {
			action.Verb = match.Move
		}
		if m, err = m.Apply(action, at); err != nil && !reflect.DeepEqual(m, before) {
			t.Errorf("the refusal of %s left %+v", step, m)
		}
	}
	return m, err
}

func TestTournamentOpenings(t *testing.T) {
	const four = "h8 h9 h6 h10 "
	for opening, cases := range map[match.Opening][]struct {
		steps         string
		err           error
		black, toMove string
	}{
		match.Taraguchi10: {
			{"h9", match.CenterFirst, "ann", "ann"},
			{"swap", match.NoSwapNow, "ann", "ann"},
			{"h8 swap swap", match.SwapBack, "bob", "ann"},
			{"h8 h10", match.TooFar, "ann", "bob"},
			{"h8 h9 h5", match.TooFar, "ann", "ann"},
			{"h8 h9 h6 h12", match.TooFar, "ann", "bob"},
			{"h8 h9 h6 offer-ten", match.NoTenNow, "ann", "bob"},
			{four + "l12 swap", nil, "bob", "ann"},
			{four + "l12 --", match.PassTooEarly, "ann", "bob"},
			{four + "l12 a1 swap", match.NoSwapNow, "ann", "ann"},
			{four + "m8", match.TooFar, "ann", "ann"},
			{four + "swap offer-ten", match.TenAfterSwap, "bob", "bob"},
			{four + "offer-ten swap", match.NoSwapNow, "ann", "ann"},
			{four + "offer-ten " + tenFifths, nil, "ann", "bob"},
			{four + "offer-ten " + tenFifths + " swap", match.NoSwapNow, "ann", "bob"},
			{four + "offer-ten " + tenFifths + " a2", match.NotOffered, "ann", "bob"},
			{four + "offer-ten " + tenFifths + " a1 swap", match.NoSwapNow, "ann", "bob"},
			{four + "offer-ten " + tenFifths + " a1 f6 --", nil, "ann", "bob"},
			{four + "offer-ten a1 a1", match.OfferedTwice, "ann", "ann"},
			{four + "offer-ten a1 undo undo swap", nil, "bob", "bob"},
			{four + "offer-ten undo undo", match.OpeningStands, "ann", "ann"},
			{"h8 h9 h7 h6 offer-ten g8 i7", match.Symmetrical, "ann", "ann"},
		},
		match.Soosyrv8: {
			{"h8 swap", match.NoSwapNow, "ann", "ann"},
			{"h8 h9 k8", match.TooFar, "ann", "ann"},
			{"h8 h9 h6 swap a1 8 swap", nil, "ann", "ann"},
			{"h8 h9 h6 swap a1 undo swap", match.SwapBack, "bob", "ann"},
			{"h8 h9 h6 2", match.NoDeclaring, "ann", "bob"},
			{four + "9", match.BadCount, "ann", "bob"},
			{four + "0", match.BadCount, "ann", "bob"},
			{four + "a1", match.DeclareFirst, "ann", "bob"},
			{four + "2 a1 swap", match.NoSwapNow, "ann", "ann"},
			{four + "2 undo", match.OpeningStands, "ann", "ann"},
			{four + "1 a1 a1 b1", nil, "ann", "ann"},
			{"h8 h9 j10 g9 2 g8 i8", nil, "ann", "bob"},
			{"h8 i9 g7 j10 2 h7 g8", match.Symmetrical, "ann", "ann"},
			{"h8 h9 i8 i9 2 g8 j8", match.Symmetrical, "ann", "ann"},
			{"h8 h9 i8 i9 2 g8 g7", nil, "ann", "bob"},
			{"h8 h9 h10 f6 2 i9 g9", nil, "ann", "bob"},
		},
		match.Pro: {
			{"g8", match.CenterFirst, "ann", "ann"},
			{"h8 a1", nil, "ann", "ann"},
			{"h8 h9 j10", match.TooNear, "ann", "ann"},
			{"h8 h9 k11", nil, "ann", "bob"},
			{"h8 h9 l8", nil, "ann", "bob"},
			{"h8 h9 l8 i8 g8", nil, "ann", "bob"},
		},
		match.LongPro: {
			{"g8", match.CenterFirst, "ann", "ann"},
			{"h8 a1", nil, "ann", "ann"},
			{"h8 h9 j10", match.TooNear, "ann", "ann"},
			{"h8 h9 k11", match.TooNear, "ann", "ann"},
			{"h8 h9 l8", nil, "ann", "bob"},
			{"h8 h9 l8 i8 g8", nil, "ann", "bob"},
		},
		match.Swap: {
			{"a1 o15 h8", nil, "ann", "bob"},
			{"h8 h9 take-white", match.Stale, "ann", "ann"},
			{"h8 h9 h6 take-white", nil, "ann", "bob"},
			{"h8 h9 h6 take-black", nil, "bob", "ann"},
			{"h8 h9 h6 i7", match.ChooseFirst, "ann", "bob"},
			{"h8 h9 h6 add-two", match.Stale, "ann", "bob"},
		},
	} {
		for _, c := range cases {
			m, err := inTurn(t, opened(t, opening), c.steps, now)
			if !errors.Is(err, c.err) || m.Black.User != c.black || m.ToMove().User != c.toMove || m.Player(m.Host).User != "ann" {
				t.Errorf("%s, %s: got %v with %+v", opening, c.steps, err, m)
			}
		}
	}
}

func TestNobodyGainsTimeByTakingBackTheirOwnSteps(t *testing.T) {
	for _, c := range []struct {
		opening      match.Opening
		before, then string
		restarts     bool
	}{
		{match.Taraguchi10, "h8 h9 h6 h10", "offer-ten a1 undo undo", false},
		{match.Taraguchi10, "h8 h9 h6 h10", "swap", true},
		{match.Taraguchi10, "h8 h9 h6 h10", "offer-ten " + tenFifths, true},
		{match.Soosyrv8, "h8 h9 h6", "a1 undo a2", false},
		{match.Soosyrv8, "h8 h9 h6 a1", "3", true},
	} {
		before, _ := inTurn(t, opened(t, c.opening), c.before, now)
		m, err := inTurn(t, before, c.then, now.Add(time.Minute))
		if err != nil || m.Deadline.After(before.Deadline) != c.restarts {
			t.Errorf("%s, then %s: got %v and %v", c.before, c.then, err, m.Deadline)
		}
	}
}

func TestTimeRunsOutOnWhoeverIsToActAndTheOtherOpensTheRematch(t *testing.T) {
	for _, c := range []struct {
		opening       match.Opening
		steps, winner string
	}{
		{match.Taraguchi10, "h8", ""},
		{match.Taraguchi10, "h8 swap", "bob"},
		{match.Taraguchi10, "h8 swap h9", "ann"},
		{match.Taraguchi10, "h8 swap h9 swap", "bob"},
		{match.Taraguchi10, "h8 h9 h6 h10 offer-ten a1", "bob"},
		{match.Soosyrv8, "h8 h9 h6", ""},
		{match.Soosyrv8, "h8 h9 h6 a1", "ann"},
		{match.Soosyrv8, "h8 h9 h6 a1 1 swap b1", "bob"},
		{match.Swap, "h8 h9 h6", ""},
		{match.Swap, "h8 h9 h6 take-black", "bob"},
		{match.Pro, "h8 h9", "bob"},
	} {
		m, _ := inTurn(t, opened(t, c.opening), c.steps, now)
		m, _ = m.Tick(m.Deadline)
		if c.winner == "" && m.Outcome.Reason != match.Void || c.winner != "" && (!m.Counts() || m.Player(m.Outcome.Winner).User != c.winner) {
			t.Errorf("%s, %s: got %+v", c.opening, c.steps, m)
		}
		proposal, err := m.Rematch(players["ann"])
		if next, _ := match.New(proposal, now); err != nil || next.Black.User != "bob" || next.Opening != c.opening {
			t.Errorf("%s, %s: got %v and the rematch %+v", c.opening, c.steps, err, next)
		}
	}
}
