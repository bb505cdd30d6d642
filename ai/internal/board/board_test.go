package board

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"

	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/pattern"
	"gomokubot/game"
	"gomokubot/internal/gametest"
	"gomokubot/internal/refdata"
)

func from(g game.Game) *Board { return From(eval.Default(g.Rule()), g, 0) }

func empties(b *Board) []Pos { return b.AppendOthers(b.AppendCandidates(nil)) }

// eachPosition runs check on crowded positions of every rule, on small and large boards.
func eachPosition(t *testing.T, n int, check func(t *testing.T, g game.Game, b *Board)) {
	t.Helper()
	for _, rule := range game.Rules() {
		t.Run(rule.String(), func(t *testing.T) {
			t.Parallel()
			for seed := range n {
				g := gametest.Crowded(t, rule, []int{9, 15, 20}[seed%3], 8+seed%45, uint64(seed))
				if check(t, g, from(g)); t.Failed() {
					t.Fatalf("size %d, moves %v", g.Size(), g.Moves())
				}
			}
		})
	}
}

// shapeOf reads a line that starts at the left edge; * is the point that black would play.
func shapeOf(rule game.Rule, line string) pattern.Shape {
	b := New(eval.Default(rule), 15)
	var point Pos
	for col, mark := range line {
		switch p := At(game.Point{Col: col, Row: 7}); mark {
		case '*':
			point = p
		case 'X':
			b.Play(p)
			b.pass()
		case 'O':
			b.pass()
			b.Play(p)
		}
	}
	return b.Code(pattern.Black, point).Shape(0)
}

func TestShapesKnowGapsEdgesAndRules(t *testing.T) {
	for _, c := range []struct {
		line                       string
		freestyle, standard, renju pattern.Shape
	}{
		{"XX*XX", pattern.Five, pattern.Five, pattern.Five},
		{"XXX*XX", pattern.Five, pattern.Dead, pattern.Foul},
		{".XXX*", pattern.OpenFour, pattern.OpenFour, pattern.OpenFour},
		{"XXX*", pattern.Four, pattern.Four, pattern.Four},
		{".XX.X*", pattern.Four, pattern.Four, pattern.Four},
		{"X.X*X.X", pattern.OpenFour, pattern.OpenFour, pattern.Foul},
		{"X.XXX*", pattern.OpenFour, pattern.Four, pattern.Four},
		{"..XX*", pattern.StrongThree, pattern.StrongThree, pattern.StrongThree},
		{".XX*", pattern.OpenThree, pattern.OpenThree, pattern.OpenThree},
		{".X.X*", pattern.OpenThree, pattern.OpenThree, pattern.OpenThree},
		{".XX*.O", pattern.Three, pattern.Three, pattern.Three},
		{"...X*", pattern.WidestTwo, pattern.WidestTwo, pattern.WidestTwo},
		{"XXX*O", pattern.Dead, pattern.Dead, pattern.Dead},
	} {
		for rule, want := range map[game.Rule]pattern.Shape{game.Freestyle: c.freestyle, game.Standard: c.standard, game.Renju: c.renju} {
			if got := shapeOf(rule, c.line); got != want {
				t.Errorf("%s under %v is shape %d, want %d", c.line, rule, got, want)
			}
		}
	}
}

func TestCaroShapesTellAStoneFromTheEdge(t *testing.T) {
	for line, want := range map[string]pattern.Shape{
		"OXXXX*":    pattern.Five,
		"XXXX*O":    pattern.Five,
		"OXXXX*O":   pattern.Dead,
		"XXX*XX":    pattern.Dead,
		"OXXX*.O":   pattern.Dead,
		"..XXX*":    pattern.OpenFour,
		".XXX*":     pattern.OpenFour,
		"..XXX*.O":  pattern.Four,
		".XXX*.O":   pattern.Four,
		"O.XXX*.O":  pattern.Four,
		"...XX*":    pattern.StrongThree,
		"...XX*..O": pattern.OpenThree,
		"...XX*.O":  pattern.Three,
	} {
		if got := shapeOf(game.Caro, line); got != want {
			t.Errorf("%s is shape %d, want %d", line, got, want)
		}
	}
}

func TestBlocksAreTheMovesThatLeaveNoFive(t *testing.T) {
	gametest.SkipIfShort(t)
	var twoBlocks, twoFivesStopped atomic.Int32
	t.Run("positions", func(t *testing.T) {
		eachPosition(t, 1500, func(t *testing.T, g game.Game, b *Board) {
			fives := b.AppendThreats(nil, b.Turn().Other(), pattern.MakesFive)
			if len(fives) == 0 || b.WinsIn() == 1 {
				return
			}
			var want []Pos
			for _, p := range g.Legal() {
				blocked, _ := g.Play(p)
				if !slices.ContainsFunc(fives, func(five Pos) bool {
					next, _ := blocked.Play(five.Point())
					return next.Winner() != game.None
				}) {
					want = append(want, At(p))
				}
			}
			got, lost := b.AppendBlocks(nil)
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) || lost != (len(want) == 0) || len(got) > MaxBlocks {
				t.Errorf("the blocks are %v and lost is %v, want %v", got, lost, want)
			}
			if len(got) > 1 {
				twoBlocks.Add(1)
			}
			if len(fives) > 1 && !lost {
				twoFivesStopped.Add(1)
			}
		})
	})
	if twoBlocks.Load() < 10 || twoFivesStopped.Load() < 3 {
		t.Errorf("only %d positions had two blocks, and %d a block for two fives", twoBlocks.Load(), twoFivesStopped.Load())
	}
}

func TestFivesAndFoulsAgreeWithTheRules(t *testing.T) {
	eachPosition(t, 300, func(t *testing.T, g game.Game, b *Board) {
		if got, want := len(empties(b)), g.Size()*g.Size()-g.Len(); got != want || b.Empties() != want {
			t.Errorf("%d points listed and %d counted, want %d", got, b.Empties(), want)
		}
		for _, p := range empties(b) {
			next, err := g.Play(p.Point())
			if b.IsLegal(p) != (err == nil) {
				t.Errorf("IsLegal(%v) = %v, but the rules say %v", p, b.IsLegal(p), err)
			}
			if five := b.Threat(b.Turn(), p) == pattern.MakesFive; five != (next.Winner() != game.None) {
				t.Errorf("%v makes five: %v, but the winner is %v", p, five, next.Winner())
			}
		}
	})
}

func TestFoulsAgreeWithTheReferencePositions(t *testing.T) {
	gametest.SkipIfShort(t)
	for line := range bytes.Lines(refdata.Read(t, "renju-forbidden.jsonl")) {
		var position struct {
			Moves     string
			Forbidden []game.Point
		}
		if err := json.Unmarshal(line, &position); err != nil {
			t.Fatal(err)
		}
		b := from(gametest.Play(t, game.Renju, position.Moves))
		for _, p := range empties(b) {
			if b.IsLegal(p) == slices.Contains(position.Forbidden, p.Point()) {
				t.Errorf("%s: IsLegal(%v) = %v", position.Moves, p, b.IsLegal(p))
			}
		}
	}
}

func TestUpdatesMatchAFreshScan(t *testing.T) {
	eachPosition(t, 100, func(t *testing.T, _ game.Game, b *Board) {
		var want frame
		for _, p := range empties(b) {
			if b.entries[p] != b.entryOf(b.codes[p]) {
				t.Errorf("%v has the entry of other codes", p)
			}
			for side := pattern.Black; side <= pattern.White; side++ {
				var code pattern.Code
				for direction := range 4 {
					code = code.With(direction, pattern.Shape(b.tables.Lines.Shapes(b.Window(p, direction))>>(4*side)&15))
				}
				entry := b.tables.Entries[side][code]
				if b.Code(side, p) != code || b.Threat(side, p) != entry.Threat(side) {
					t.Errorf("%v has code %04x for side %d, want %04x", p, b.Code(side, p), side, code)
				}
				want.counts[side][entry.Threat(side)]++
				black, white := entry.Values().Split()
				want.value[0] += black
				want.value[1] += white
			}
		}
		for side := range 2 { // stones count as Nothing too
			want.counts[side][pattern.Nothing] = b.counts[side][pattern.Nothing]
		}
		if b.counts != want.counts || b.value != want.value {
			t.Errorf("counts %v and value %v, want %v and %v", b.counts, b.value, want.counts, want.value)
		}
	})
}

func TestUndoRestoresEverything(t *testing.T) {
	eachPosition(t, 50, func(t *testing.T, _ game.Game, b *Board) {
		before := *b
		moves := empties(b) // to the last point, which is when the most changes are held
		for _, p := range moves {
			b.Play(p)
		}
		b.pass()
		for range len(moves) + 1 {
			b.Undo()
		}
		if b.frame != before.frame || b.codes != before.codes || b.threats != before.threats || b.lines != before.lines {
			t.Error("the position differs after undoing")
		}
	})
}

func TestSymmetriesHaveInverses(t *testing.T) {
	p, images := game.Point{Col: 1, Row: 3}, map[game.Point]bool{}
	for s := range Symmetry(Symmetries) {
		images[s.Apply(p, 15)] = true
		if back := s.Inverse().Apply(s.Apply(p, 15), 15); back != p {
			t.Errorf("symmetry %d takes %v back to %v", s, p, back)
		}
	}
	if len(images) != Symmetries {
		t.Errorf("%d distinct images", len(images))
	}
}

// winsByFours is a slow check that uses no shortcut: the side to move makes five
// within the given number of fours.
func winsByFours(b *Board, fours int) bool {
	side := b.Turn()
	if b.Count(side, pattern.MakesFive) > 0 {
		return true
	}
	if fours == 0 {
		return false
	}
	for _, p := range b.AppendThreats(nil, side, pattern.MakesFour) {
		if !b.IsLegal(p) {
			continue
		}
		b.Play(p)
		blocks, _ := b.AppendBlocks(nil)
		won := b.Count(side.Other(), pattern.MakesFive) == 0
		for _, block := range blocks {
			b.Play(block)
			won = won && winsByFours(b, fours-1)
			b.Undo()
		}
		b.Undo()
		if won {
			return true
		}
	}
	return false
}

func TestEveryMoveOutsideTheDefencesLoses(t *testing.T) {
	gametest.SkipIfShort(t)
	seen := make(chan int, 10_000)
	t.Run("positions", func(t *testing.T) {
		eachPosition(t, 1500, func(t *testing.T, _ game.Game, b *Board) {
			if b.Count(pattern.Black, pattern.MakesFive)+b.Count(pattern.White, pattern.MakesFive) > 0 {
				return
			}
			defences, plies := b.AppendDefences(nil)
			if plies == 0 {
				return
			}
			seen <- plies
			if unique := slices.Compact(slices.Sorted(slices.Values(defences))); len(unique) != len(defences) {
				t.Errorf("the defences %v repeat", defences)
			}
			for _, p := range empties(b) {
				if slices.Contains(defences, p) || !b.IsLegal(p) {
					continue
				}
				b.Play(p)
				if !winsByFours(b, plies/2-1) {
					t.Errorf("%v defends, but is not among %v", p, defences)
				}
				b.Undo()
			}
		})
	})
	close(seen)
	kinds := map[int]int{}
	for plies := range seen {
		kinds[plies]++
	}
	if kinds[4] < 100 || kinds[6] < 20 {
		t.Errorf("too few threats were tried: %s", fmt.Sprint(kinds))
	}
}
