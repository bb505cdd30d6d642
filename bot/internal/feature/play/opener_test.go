package play_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func loadMatch(w *featuretest.World, id match.ID) (m match.Match) {
	w.Helper()
	if err := w.Store.View(func(tx storage.Tx) (err error) {
		m, err = tx.Match(id)
		return err
	}); err != nil {
		w.Fatal(err)
	}
	return m
}

// afterAI returns a match once the AI has had the time for all its turns in a row.
func afterAI(w *featuretest.World, id match.ID) match.Match {
	w.Helper()
	time.Sleep(3 * time.Second)
	m := loadMatch(w, id)
	if m.ToMove().IsAI() {
		w.Fatalf("the AI is stuck in %s at %q after %v", m.Opening, m.Step, m.Game.Moves())
	}
	return m
}

// annSteps types a random point or number, unless she has a choice to press. If she is eager
// she takes the last that is on offer, but for a swap after the fourth stone, and else only those that she must.
func annSteps(w *featuretest.World, m match.Match, eager bool, random *rand.Rand) {
	turn := m.Turn()
	verbs := slices.Concat(turn.Choices, turn.Instead)
	if !eager {
		verbs = verbs[:min(len(turn.Choices), 1)]
	} else if m.Game.Len() >= 4 {
		verbs = slices.DeleteFunc(verbs, func(verb match.Verb) bool { return verb == match.SwapColors })
	}
	switch {
	case len(verbs) > 0:
		board, verb := w.Latest(), verbs[len(verbs)-1]
		for _, button := range board.Buttons {
			if control, _ := view.DecodeControl(button.Data); control.Intent == view.Intent(verb) {
				w.Ann.Use(board, button.Data, "").Public()
				return
			}
		}
		w.Fatalf("there is no %s on: %v", verb, board)
	case turn.Task == match.Declaring:
		w.Ann.Say("move point:" + strconv.Itoa(1+random.IntN(match.MaxDeclared))).Public()
	default:
		points := turn.Points(m.Game)
		if points == nil {
			points = m.Game.Legal()
		}
		w.Ann.Say("move point:" + points[random.IntN(len(points))].String()).Public()
	}
}

func TestTheAITakesEveryRoleInEveryOpening(t *testing.T) {
	for _, c := range []struct {
		opening match.Opening
		games   int
		// handed lists the turns that Ann must have handed to the AI, by their step and the stones before them.
		handed []string
	}{
		{match.Center, 2, []string{"0"}},
		{match.Pro, 2, []string{"0", "1", "2"}},
		{match.LongPro, 2, []string{"0", "1", "2"}},
		{match.Swap, 2, []string{"place-three0", "last-choice3"}},
		{match.Swap2, 4, []string{"place-three0", "first-choice3", "last-choice5"}},
		{match.Soosyrv8, 4, []string{"three0", "fourth3", "offer4", "keep4"}},
		{match.Taraguchi10, 8, []string{"first0", "second1", "third2", "fourth3", "fifth4", "sixth5", "keep4"}},
	} {
		featuretest.Run(t, func(w *featuretest.World) {
			random, handed := rand.New(rand.NewPCG(1, 0)), map[string]bool{}
			// Which turns come up depends on how the AI swaps, so the games go on while one is missing.
			isMissing := func(turn string) bool { return !handed[turn] }
			for i := 0; i < c.games || i < 48 && slices.ContainsFunc(c.handed, isMissing); i++ {
				id := match.ID(i + 1)
				w.Ann.Say(fmt.Sprintf("start rule:renju opening:%s color:%s difficulty:%s",
					c.opening, []string{"black", "white"}[i%2], []string{"easy", "medium", "adaptive"}[i%3])).Public()
				for {
					if m := loadMatch(w, id); m.ToMove().IsAI() {
						handed[fmt.Sprint(m.Step, "", m.Game.Len())] = true
					}
					m := afterAI(w, id)
					if !m.InOpening() {
						break
					}
					annSteps(w, m, i%4 < 2, random)
				}
				resign(w.Ann)
			}
			for _, turn := range c.handed {
				if !handed[turn] {
					t.Errorf("in %s the AI never had %s, only %v", c.opening, turn, handed)
				}
			}
		})
	}
}

func TestTheAIPlaysOnAgainstAPlayerWhoOnlyPasses(t *testing.T) {
	// Black can fill two of the three empty points. The last is then forbidden, which draws, so the AI never has to pass.
	const nearlyFull = "g6b4c1c6a3h2c3e2h9b7c9h4f3g4h5b5f5d5d7f8g2i2f1b9c5c7b3a4g8a6g5e3h8f2i8c8a2" +
		"i6e7a7i7d8f6d1e8a1e6h6b1i5d6e5f9i1h3h7i9b2e1d9d4a9g1g9i3i4a5h1b6b8e9g7e4f7f4g3a8c4"
	for options, want := range map[string]match.Outcome{
		"color:white moves:h8h9i9":               {Winner: game.Black, Reason: match.Five},
		"color:black moves:h8h9i9a1":             {Winner: game.White, Reason: match.Five},
		"color:white size:9 moves:" + nearlyFull: {Reason: match.NoMoves},
	} {
		featuretest.Run(t, func(w *featuretest.World) {
			w.Ann.Say("start rule:renju " + options).Public()
			m := afterAI(w, 1)
			for ; m.Phase == match.Playing; m = afterAI(w, 1) {
				w.Ann.Say("pass").Public()
			}
			if size := m.Game.Size(); m.Outcome != want || len(m.Game.Stones()) == size*size {
				t.Errorf("%s: got %+v after %v", options, m.Outcome, m.Game.Moves())
			}
		})
	}
}
