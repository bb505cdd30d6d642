package arena

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/record"
)

// ample is a time that no test reaches.
const ample = time.Hour

var (
	quick  = ai.Level{Depth: 2, Nodes: 200, Time: ample}
	greedy = Greedy("greedy", ample)
)

func position(t *testing.T, rule game.Rule, list string) game.Game {
	t.Helper()
	empty, _ := game.New(rule, game.MinSize)
	g, err := parseOpening(list, empty)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func matchOf(t *testing.T, first, second Player, pairs int) Match {
	return Match{Players: [2]Player{first, second}, Pairs: pairs, Openings: RandomOpenings(position(t, game.Renju, ""), pairs, 1)}
}

func play(t *testing.T, m Match) (Result, []Record) {
	t.Helper()
	var records []Record
	result, err := m.Play(t.Context(), func(rec Record, _ Result) error {
		rec.clocks = [2]clock{}
		records = append(records, rec)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.SortFunc(records, func(a, b Record) int { return a.Number - b.Number })
	return result, records
}

func TestOpeningsCycleWithColorsSwapped(t *testing.T) {
	m := matchOf(t, Level("ours", quick), greedy, 3)
	m.Openings = []game.Game{position(t, game.Renju, "e5 d4 c3"), position(t, game.Renju, "d5")}
	result, records := play(t, m)

	wins := 0
	for i, rec := range records {
		g, err := replay(rec)
		opening := m.Openings[i/2%2]
		if err != nil || !g.Over() || !slices.Equal(g.Moves()[:rec.Opening], opening.Moves()) || rec.Black != m.Players[i%2].Name {
			t.Errorf("game %d is %+v: %v", i+1, rec, err)
		}
		if want := strings.Replace(g.Winner().String(), "none", "draw", 1); rec.Result != want {
			t.Errorf("game %d went to %s, not %s", i+1, want, rec.Result)
		}
		if g.Winner() == game.Black+game.Color(i%2) {
			wins++
		}
	}
	if result.games() != 6 || result.wins != wins {
		t.Errorf("the games have %d wins, but the report is\n%s", wins, result.Report())
	}
}

func replay(rec Record) (game.Game, error) {
	moves, err := record.ParseList(rec.Moves, rec.Size)
	if err != nil {
		return game.Game{}, err
	}
	return game.New(rec.Rule, rec.Size, moves...)
}

func TestTheSeedAloneSettlesTheGames(t *testing.T) {
	m := matchOf(t, Level("ours", quick), greedy, 2)
	_, first := play(t, m)
	m.Parallel = 3
	_, again := play(t, m)
	m.Seed++
	_, other := play(t, m)
	if !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("got\n%v\n%v\n%v", first, again, other)
	}
}

func TestAFullBoardIsADraw(t *testing.T) {
	g := position(t, game.Freestyle, "")
	var stones [2][]game.Point
	for _, p := range g.Legal() {
		side := (p.Col/2 + p.Row) % 2 // runs of two at most
		stones[side] = append(stones[side], p)
	}
	for g.Len() < 80 {
		g, _ = g.Play(stones[g.Len()%2][g.Len()/2])
	}
	m := matchOf(t, greedy, greedy, 1)
	m.Openings = []game.Game{g}
	if result, records := play(t, m); result.draws != 2 || records[0].Result != "draw" || records[0].Reason != byNoMove {
		t.Errorf("got %+v", records)
	}
}

func TestSPRTStopsEarlyEitherWay(t *testing.T) {
	careless := Level("careless", ai.Level{Depth: 1, Time: ample, SlipChance: 1, SlipWidth: 50})
	for verdict, players := range map[string][2]Player{"SPRT passed": {greedy, careless}, "SPRT failed": {careless, greedy}} {
		m := matchOf(t, players[0], players[1], 100)
		m.SPRT = &SPRT{Elo0: 0, Elo1: 100}
		if result, _ := play(t, m); result.games() == 200 || !strings.Contains(result.Report(), verdict) {
			t.Errorf("want %s early in\n%s", verdict, result.Report())
		}
	}
}

func TestAMatchThatIsCutShortKeepsItsFinishedGames(t *testing.T) {
	for _, failure := range []error{nil, errors.New("the disk is full")} {
		m := matchOf(t, greedy, greedy, 50)
		m.Parallel = 2
		ctx, interrupt := context.WithCancel(t.Context())
		result, err := m.Play(ctx, func(Record, Result) error {
			if failure == nil {
				interrupt()
			}
			return failure
		})
		interrupt()
		if !errors.Is(err, failure) || !strings.Contains(result.Report(), "1 of 100 games") {
			t.Errorf("got %v and\n%s", err, result.Report())
		}
	}
}

func TestLateMovesAreCountedButStand(t *testing.T) {
	m := matchOf(t, Greedy("late", -1), greedy, 1)
	m.Grace = ample
	result, _ := play(t, m)
	if late, prompt := result.sides[0], result.sides[1]; late.clock.late == 0 || late.clock.late != late.clock.moves || late.timeouts != 0 || prompt.clock.late != 0 {
		t.Error(result.Report())
	}
}

func TestGreedy(t *testing.T) {
	for _, test := range []struct {
		name        string
		rule        game.Rule
		moves, want string
	}{
		{"opens in the center", game.Freestyle, "", "e5"},
		{"wins rather than blocks", game.Freestyle, "a1 i1 a2 i2 a3 i3 a4 i4", "a5"},
		{"blocks a four", game.Freestyle, "a1 e5 a2 e6 a3 e7 a4", "a5"},
		{"knows that six is no win", game.Standard, "a1 i1 a2 i2 a3 i3 a4 e9 a6 i4", "i5"},
	} {
		s := greedy.newSeat()
		g := position(t, test.rule, test.moves)
		if err := s.begin(t.Context(), g, 1); err != nil {
			t.Fatal(err)
		}
		if p, err := s.move(t.Context(), g); err != nil || p.String() != test.want {
			t.Errorf("%s: got %v, %v", test.name, p, err)
		}
	}
}

func TestParseOpenings(t *testing.T) {
	empty := position(t, game.Renju, "")
	if openings, err := ParseOpenings("\uFEFF# two\r\ne5d4\r\n\r\nc3\n", empty); err != nil || len(openings) != 2 {
		t.Errorf("got %d openings, %v", len(openings), err)
	}
	for text, want := range map[string]string{
		"\n":                             "no openings",
		"e5 -- d4":                       "cannot be told of a pass",
		"e5\nk10":                        "line 2",
		"d5 a1 f5 a3 e4 a5 e6 a7 e5":     "double three",
		"a1 b1 a2 b2 a3 b3 a4 b4 a5\ne5": "the game is over",
	} {
		if _, err := ParseOpenings(text, empty); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestProgress(t *testing.T) {
	result := newResult(Match{Pairs: 2})
	result.add(Record{Number: 1, loser: 1})
	var screen, log strings.Builder

	bar := NewProgress(&screen, true)
	bar.Show(result)
	bar.Clear()
	if got := screen.String(); !strings.HasPrefix(got, "\r[#####               ] 1/4  +1 =0 -0, 100.0%") || !strings.HasSuffix(got, "  \r") {
		t.Errorf("the bar is %q", got)
	}

	lines := NewProgress(&log, false)
	lines.shown = time.Time{}
	lines.Show(result)
	lines.shown = time.Now().Add(ample)
	lines.Show(result)
	lines.Clear()
	if got := log.String(); !strings.HasPrefix(got, "1/4 ") || strings.Count(got, "\n") != 1 || strings.Contains(got, "\r") {
		t.Errorf("the log is %q", got)
	}
}
