package ai_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

// starter places the first stone.
var starter, responder = match.Player{Level: "starter"}, match.Player{Level: "responder"}

func newMatch(tb testing.TB, opening match.Opening, g game.Game) match.Match {
	tb.Helper()
	m, err := match.New(match.Proposal{Host: starter, Guest: responder, Color: game.Black, Game: g, Opening: opening}, time.Time{})
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// apply has the player to move take all the actions.
func apply(tb testing.TB, m match.Match, actions ...match.Action) match.Match {
	tb.Helper()
	by := m.ToMove()
	for _, action := range actions {
		action.By = by
		next, err := m.Apply(action, time.Time{})
		if err != nil {
			tb.Fatalf("%s after %v: %+v: %v", m.Opening, m.Game.Moves(), action, err)
		}
		m = next
	}
	return m
}

// opened returns the match after the engine's turn.
func opened(ctx context.Context, tb testing.TB, m match.Match, level ai.Level, seed uint64) match.Match {
	tb.Helper()
	actions, err := ai.Open(ctx, m, level, seed)
	if err != nil || len(actions) == 0 {
		tb.Fatalf("%s after %v: got %v, %v", m.Opening, m.Game.Moves(), actions, err)
	}
	return apply(tb, m, actions...)
}

// scripted returns a renju match after some points, verbs and declared numbers.
func scripted(t *testing.T, opening match.Opening, script string) match.Match {
	t.Helper()
	m := newMatch(t, opening, gametest.Play(t, game.Renju, ""))
	for word := range strings.FieldsSeq(script) {
		m = apply(t, m, actionOf(word))
	}
	return m
}

func actionOf(word string) match.Action {
	if point, err := game.ParsePoint(word, game.DefaultSize); err == nil {
		return match.Action{Verb: match.Move, Point: point}
	}
	if count, err := strconv.Atoi(word); err == nil {
		return match.Action{Verb: match.Declare, Count: count}
	}
	return match.Action{Verb: match.Verb(word)}
}

// anyAction draws one of the actions that a turn allows.
func anyAction(m match.Match, random *rand.Rand) match.Action {
	turn := m.Turn()
	if verbs := slices.Concat(turn.Choices, turn.Instead); turn.Choices != nil || verbs != nil && random.IntN(2) == 0 {
		if verb := verbs[random.IntN(len(verbs))]; verb != match.OfferTen || !m.JustSwapped() {
			return match.Action{Verb: verb}
		}
	}
	if turn.Task == match.Declaring {
		return match.Action{Verb: match.Declare, Count: 1 + random.IntN(match.MaxDeclared)}
	}
	points := turn.Points(m.Game)
	if points == nil {
		points = m.Game.Legal()
	}
	return match.Action{Verb: match.Move, Point: points[random.IntN(len(points))]}
}

func withNodes(name string, nodes int) ai.Level {
	level := untimed()[name]
	level.Nodes = nodes
	return level
}

// The engine steps in at random, so it also meets turns that are half done.
func TestOpenIsLegalAtAnyStepLevelAndSizeEvenIfStopped(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	random := rand.New(rand.NewPCG(1, 0))
	for _, opening := range match.Openings() {
		for _, name := range []string{"easy", "level2", "medium", "hard", "level9", "master", "mcts", "adaptive"} {
			for _, ctx := range []context.Context{t.Context(), stopped} {
				rule := game.Rules()[random.IntN(len(game.Rules()))]
				if !opening.Allows(rule) {
					rule = game.Renju
				}
				size := []int{opening.MinSize(), game.DefaultSize, game.MaxSize}[random.IntN(3)]
				m := newMatch(t, opening, gametest.PlaySized(t, rule, size, ""))
				for turns := 0; m.InOpening(); turns++ {
					switch {
					case turns > 25:
						t.Fatalf("%s does not end: %+v", opening, m)
					case random.IntN(2) == 0:
						m = apply(t, m, anyAction(m, random))
					default:
						m = opened(ctx, t, m, withNodes(name, 100), random.Uint64())
					}
				}
			}
		}
	}
}

func TestOpenRefusesAFinishedMatch(t *testing.T) {
	if got, err := ai.Open(t.Context(), scripted(t, match.Soosyrv8, "h8 resign"), master(100), 1); !errors.Is(err, game.ErrOver) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOpeningsVaryByTheSeedAlone(t *testing.T) {
	for _, opening := range []match.Opening{match.Pro, match.LongPro, match.Swap, match.Taraguchi10, match.Soosyrv8} {
		start := func(seed uint64) string {
			m := scripted(t, opening, "")
			for m.Game.Len() < 3 {
				m = opened(t.Context(), t, m, master(300), seed+uint64(m.Game.Len()))
			}
			return record.FormatList(m.Game.Moves())
		}
		starts := map[string]bool{}
		for seed := range uint64(8) {
			starts[start(100*seed)] = true
		}
		if len(starts) < 6 || !starts[start(0)] {
			t.Errorf("%s began with %v, and then with %s", opening, starts, start(0))
		}
	}
}

func TestOpenDecidesLopsidedPositions(t *testing.T) {
	holds := func(side game.Color) func(match.Match, match.Player) bool {
		return func(m match.Match, engine match.Player) bool { return m.Side(engine) == side }
	}
	for name, c := range map[string]struct {
		opening match.Opening
		script  string
		want    func(after match.Match, engine match.Player) bool
	}{
		"takes black's pair":             {match.Swap, "h8 a1 i8", holds(game.Black)},
		"takes white's center":           {match.Swap, "a1 h8 o15", holds(game.White)},
		"swaps into a strong fifth":      {match.Taraguchi10, "h8 h9 i9 e5 i8", holds(game.Black)},
		"stays against a wasted fifth":   {match.Taraguchi10, "h8 h9 h6 i9 d12", holds(game.White)},
		"stays against a wasted fourth":  {match.Soosyrv8, "h8 h9 i9 a1 1", holds(game.Black)},
		"swaps out of eight poor fifths": {match.Soosyrv8, "h8 i9 f6 i8 8", holds(game.White)},
		"asks much of a strong black": {match.Soosyrv8, "h8 h9 i9 a1", func(m match.Match, _ match.Player) bool {
			return m.Declared >= match.MaxDeclared-2
		}},
		"offers ten if all are good": {match.Taraguchi10, "h8 h9 i9 e11", func(m match.Match, _ match.Player) bool {
			return len(m.Fifths) == 10
		}},
		"offers no ten if few are": {match.Taraguchi10, "h8 i9 f6 i8", func(m match.Match, _ match.Player) bool {
			return m.Declared == 0
		}},
		"keeps the wasted fifth": {match.Soosyrv8, "h8 h9 i9 g7 3 i8 a15 j10", func(m match.Match, _ match.Player) bool {
			return m.Game.Moves()[4] == game.Point{Col: 0, Row: 14}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			m := scripted(t, c.opening, c.script)
			for seed := range uint64(2) {
				if after := opened(t.Context(), t, m, withNodes("easy", 20_000), seed); !c.want(after, m.ToMove()) {
					t.Errorf("seed %d: it holds %v after %v, with %d fifths: %v", seed, after.Side(m.ToMove()), after.Game.Moves(), after.Declared, after.Fifths)
				}
			}
		})
	}
}

func TestOfferedFifthsIncludeTheBestMove(t *testing.T) {
	gametest.SkipIfShort(t)
	for _, four := range []string{"h8 h9 h6 h10", "h8 i9 g7 j10", "h8 h9 j10 g9"} {
		m := scripted(t, match.Soosyrv8, four+" 4 swap")
		best := bestLine(t, m.Game, master(40_000)).Moves[0]
		offered := opened(t.Context(), t, m, withNodes("easy", 40_000), 1).Fifths
		if _, mirrored := match.Twin(m.Game, offered, best); len(offered) != 4 || !mirrored && !slices.Contains(offered, best) {
			t.Errorf("after %s it offered %v, and not %v", four, offered, best)
		}
	}
}
