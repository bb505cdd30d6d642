package match_test

import (
	"errors"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
)

func TestOpenings(t *testing.T) {
	const three = "bob accept, ann e5, ann e6, ann a1"
	for name, c := range map[string]struct {
		opening       match.Opening
		script        string
		err           error
		stones        int
		black, toMove string
	}{
		"center comes first":        {match.Center, "bob accept, ann e6", match.CenterFirst, 0, "ann", "ann"},
		"and then anything":         {match.Center, "bob accept, ann e5, bob a1", nil, 2, "ann", "ann"},
		"one player places three":   {match.Swap2, "bob accept, ann e5, bob e6", match.NotYourTurn, 1, "ann", "ann"},
		"and may think again":       {match.Swap2, "bob accept, ann e5, ann e6, ann undo", nil, 1, "ann", "ann"},
		"no choice before then":     {match.Swap2, "bob accept, ann e5, ann take-black", match.Stale, 1, "ann", "ann"},
		"no draw in the opening":    {match.Swap2, three + ", bob draw", match.OpeningFirst, 3, "ann", "bob"},
		"a side before a stone":     {match.Swap2, three + ", bob d4", match.ChooseFirst, 3, "ann", "bob"},
		"the other one chooses":     {match.Swap2, three + ", ann take-black", match.NotYourTurn, 3, "ann", "bob"},
		"taking black":              {match.Swap2, three + ", bob take-black", nil, 3, "bob", "ann"},
		"taking white":              {match.Swap2, three + ", bob take-white", nil, 3, "ann", "bob"},
		"adding two, taking white":  {match.Swap2, three + ", bob add-two, bob b2, bob c3, ann take-white", nil, 5, "bob", "ann"},
		"adding two, taking black":  {match.Swap2, three + ", bob add-two, bob b2, bob c3, ann take-black", nil, 5, "ann", "bob"},
		"two are added only once":   {match.Swap2, three + ", bob add-two, bob b2, bob c3, ann add-two", match.Stale, 5, "ann", "ann"},
		"no undo into the three":    {match.Swap2, three + ", bob add-two, bob undo", match.OpeningStands, 3, "ann", "bob"},
		"no undo across the choice": {match.Swap2, three + ", bob take-white, bob d4, ann undo", match.OpeningStands, 4, "ann", "ann"},
		"undo back to the choice":   {match.Swap2, three + ", bob take-white, bob d4, bob undo, ann accept-undo", nil, 3, "ann", "bob"},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := run(t, timed(t, time.Hour, c.opening, "bob"), c.script)
			if !errors.Is(err, c.err) || m.Game.Len() != c.stones || m.Black.User != c.black || m.ToMove().User != c.toMove || m.Player(m.Host).User != "ann" {
				t.Errorf("got %v with %+v", err, m)
			}
		})
	}
}

func timed(t *testing.T, clock time.Duration, opening match.Opening, guest string) match.Match {
	t.Helper()
	m, err := match.New(match.Proposal{
		Place: server, Host: players["ann"], Guest: players[guest], Game: gametest.PlaySized(t, game.Freestyle, 9, ""), Opening: opening, Clock: clock,
	}, now)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestResigningToTheAIBeforeOnesFirstStoneIsVoid(t *testing.T) {
	const three = "ai e5, ai e6, ai a1, "
	for _, c := range []struct {
		opening match.Opening
		color   game.Color
		script  string
		void    bool
	}{
		{match.Free, game.Black, "", true},
		{match.Free, game.Black, "ann e5, ", false},
		{match.Center, game.White, "ai e5, ", true},
		{match.Center, game.White, "ai e5, ann e6, ", false},
		{match.Swap2, game.Black, "", true},
		{match.Swap2, game.Black, "ann e5, ", false},
		{match.Swap2, game.Black, "ann e5, ann e6, ann a1, ai take-black, ", false},
		{match.Swap2, game.White, three, true},
		{match.Swap2, game.White, three + "ann take-black, ai d4, ", true},
		{match.Swap2, game.White, three + "ann take-black, ai d4, ann d5, ", false},
		{match.Swap2, game.White, three + "ann take-white, ", true},
		{match.Swap2, game.White, three + "ann add-two, ", true},
		{match.Swap2, game.White, three + "ann add-two, ann b2, ", false},
		{match.Swap2, game.White, three + "ann add-two, ann b2, ann c3, ai take-white, ", false},
	} {
		m, _ := match.New(match.Proposal{
			Place: server, Host: players["ann"], Guest: players["ai"], Color: c.color, Opening: c.opening, Game: gametest.PlaySized(t, game.Freestyle, 9, ""),
		}, now)
		m, err := run(t, m, c.script+"ann resign")
		if err != nil || (m.Outcome.Reason == match.Void) != c.void || m.Counts() == c.void {
			t.Errorf("%s, %q: got %v with %+v", c.opening, c.script, err, m.Outcome)
		}
	}
}

func TestChooserIsWhoeverTookAColor(t *testing.T) {
	const three, five = "bob accept, ann e5, ann e6, ann a1", ", bob add-two, bob b2, bob c3"
	for script, want := range map[string]struct {
		user string
		side game.Color
	}{
		"bob decline":                              {},
		three:                                      {},
		three + ", bob resign":                     {},
		three + five:                               {},
		three + ", bob take-black":                 {"bob", game.Black},
		three + ", bob take-white":                 {"bob", game.White},
		three + five + ", ann take-black":          {"ann", game.Black},
		three + five + ", ann take-white":          {"ann", game.White},
		three + ", bob take-white, bob d4, ann d5": {"bob", game.White},
		three + ", bob take-black, ann d4, ann undo, bob accept-undo": {"bob", game.Black},
		three + five + ", ann take-white, ann d4, bob resign":         {"ann", game.White},
	} {
		m, err := run(t, timed(t, time.Hour, match.Swap2, "bob"), script)
		if side := m.Chooser(); err != nil || side != want.side || side != game.None && m.Player(side).User != want.user {
			t.Errorf("after %s: got %v, %v", script, side, err)
		}
	}
	for _, opening := range []match.Opening{match.Free, match.Center} {
		if m, _ := run(t, timed(t, time.Hour, opening, "bob"), "bob accept, ann e5, bob e6, ann a1"); m.Chooser() != game.None {
			t.Errorf("%v chose in %s", m.Chooser(), opening)
		}
	}
}
