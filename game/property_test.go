package game_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

// forRandomGames plays seeded games to their end under every rule and size.
// check gets each game's positions, from the empty board on.
func forRandomGames(t *testing.T, check func(t *testing.T, history []game.Game)) {
	t.Helper()
	for _, rule := range game.Rules() {
		for size := game.MinSize; size <= game.MaxSize; size++ {
			t.Run(fmt.Sprintf("%v/%d", rule, size), func(t *testing.T) {
				random := rand.New(rand.NewPCG(uint64(rule), uint64(size)))
				for range max(1, 15-size) { // small boards are quick
					check(t, playOut(t, newGame(t, rule, size, nil), random))
				}
			})
		}
	}
}

func playOut(t *testing.T, g game.Game, random *rand.Rand) []game.Game {
	t.Helper()
	history := []game.Game{g}
	for !g.Over() {
		legal := g.Legal()
		if len(legal) == 0 || g.Len() >= g.Size()*g.Size() {
			t.Fatalf("no move is left, but the game goes on: %s", record.FormatList(g.Moves()))
		}
		g = play(t, g, legal[random.IntN(len(legal))])
		history = append(history, g)
	}
	return history
}

// scanForWinner restates the rules by a scan of the whole board, where the package looks only through the last move.
func scanForWinner(g game.Game) game.Color {
	for _, p := range allPoints(g.Size()) {
		for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			at := func(i int) game.Color { return g.At(game.Point{Col: p.Col + i*d[0], Row: p.Row + i*d[1]}) }
			c := at(0)
			if c == game.None || at(1) != c || at(2) != c || at(3) != c || at(4) != c {
				continue
			}
			if (g.Rule() == game.Caro || g.Rule() == game.Caro6) && at(-1) == c.Opponent() && at(5) == c.Opponent() {
				continue
			}
			needsExactlyFive := g.Rule() == game.Standard || g.Rule() == game.Caro || g.Rule() == game.Omok || g.Rule() == game.Renju && c == game.Black
			if !needsExactlyFive || at(-1) != c && at(5) != c {
				return c
			}
		}
	}
	return game.None
}

func TestRandomGamesEndByTheRules(t *testing.T) {
	gametest.SkipIfShort(t)
	forRandomGames(t, func(t *testing.T, history []game.Game) {
		for _, g := range history {
			if want := scanForWinner(g); g.Winner() != want {
				t.Fatalf("%s: winner %v, want %v", record.FormatList(g.Moves()), g.Winner(), want)
			}
		}
		end := history[len(history)-1]
		if len(end.Legal())+len(end.Forbidden()) > 0 {
			t.Errorf("a finished game lists legal %v and forbidden %v", end.Legal(), end.Forbidden())
		}
		if last, _ := end.Last(); end.Winner() != game.None && !slices.Contains(end.WinningLine(), last) {
			t.Errorf("the winning line %v lacks the last move, %v", end.WinningLine(), last)
		}
	})
}

func TestUndoRestoresEarlierPositions(t *testing.T) {
	gametest.SkipIfShort(t)
	forRandomGames(t, func(t *testing.T, history []game.Game) {
		end := history[len(history)-1]
		for n := 1; n <= end.Len(); n += 1 + n/3 {
			wantSame(t, end.Undo(n), history[end.Len()-n])
		}
	})
}

func TestLaterPlayAndUndoLeaveAGameAlone(t *testing.T) {
	for _, rule := range game.Rules() {
		random := rand.New(rand.NewPCG(uint64(rule), 3))
		games := []game.Game{gametest.Crowded(t, rule, 9, 20, 1)}
		snapshots := []snapshot{snap(games[0])}
		for range 500 {
			g := games[random.IntN(len(games))]
			if legal := g.Legal(); len(legal) > 0 && random.IntN(3) > 0 {
				g = play(t, g, legal[random.IntN(len(legal))])
			} else {
				g = g.Undo(1 + random.IntN(2))
			}
			games, snapshots = append(games, g), append(snapshots, snap(g))
		}
		for i, g := range games {
			wantSnapshot(t, g, snapshots[i])
		}
	}
}

func TestCallersCannotReachAGamesMoves(t *testing.T) {
	moves := gametest.Play(t, game.Freestyle, blackFive).Moves()
	g := newGame(t, game.Freestyle, 15, moves)
	before := snap(g)
	clear(moves)
	clear(g.Moves())
	clear(g.WinningLine())
	wantSnapshot(t, g, before)
}

// transform applies one of the square's eight symmetries.
func transform(points []game.Point, size, symmetry int) []game.Point {
	images := make([]game.Point, len(points))
	for i, p := range points {
		for range symmetry % 4 {
			p = game.Point{Col: p.Row, Row: size - 1 - p.Col}
		}
		if symmetry >= 4 {
			p.Col = size - 1 - p.Col
		}
		images[i] = p
	}
	return images
}

func checkSymmetries(t *testing.T, g game.Game) {
	t.Helper()
	for symmetry := range 8 {
		image := newGame(t, g.Rule(), g.Size(), transform(g.Moves(), g.Size(), symmetry))
		if image.Over() != g.Over() || image.Winner() != g.Winner() || image.MadeOverline() != g.MadeOverline() {
			t.Errorf("%s: symmetry %d changes the result", record.FormatList(g.Moves()), symmetry)
		}
		if want := transform(g.Forbidden(), g.Size(), symmetry); !sameSet(image.Forbidden(), want) {
			t.Errorf("%s: forbidden %v, want %v", record.FormatList(image.Moves()), image.Forbidden(), want)
		}
	}
}

func TestRotationAndMirroringChangeNothing(t *testing.T) {
	gametest.SkipIfShort(t)
	forRandomGames(t, func(t *testing.T, history []game.Game) {
		checkSymmetries(t, history[len(history)-1])
		checkSymmetries(t, history[len(history)-2])
	})
	for _, p := range readSample(t) {
		checkSymmetries(t, gametest.Play(t, game.Renju, p.Moves))
	}
}

func TestLegalListsWhatPlayAccepts(t *testing.T) {
	for _, p := range readSample(t) {
		g := gametest.Play(t, game.Renju, p.Moves)
		legal := g.Legal()
		for _, point := range allPoints(g.Size()) {
			_, err := g.Play(point)
			_, foul := errors.AsType[game.FoulError](err)
			if (err == nil) != slices.Contains(legal, point) || foul != slices.Contains(p.Forbidden, point) {
				t.Errorf("%s: Play(%v) gave %v", p.Moves, point, err)
			}
		}
	}
}
