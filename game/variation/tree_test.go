package variation_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gomokubot/game"
	"gomokubot/game/variation"
)

var runs = flag.Int("runs", 12, "how many runs of 200 random actions to compare with the model")

// model keeps every line whole, in a list.
type model struct {
	lines         [][]game.Point
	chosen, shown int
	marks         map[string][]game.Point
}

func (m *model) here() []game.Point { return slices.Clone(m.lines[m.chosen][:m.shown]) }

func common(a, b []game.Point) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func through(moves []game.Point) func([]game.Point) bool {
	return func(line []game.Point) bool { return common(line, moves) == len(moves) }
}

func (m *model) play(p game.Point) {
	here := m.here()
	next := append(m.here(), p)
	switch known := slices.IndexFunc(m.lines, through(next)); {
	case through(next)(m.lines[m.chosen]):
	case known >= 0:
		m.chosen = known
	case len(m.lines[m.chosen]) == m.shown:
		m.lines[m.chosen] = next
	default:
		for m.chosen < len(m.lines) && through(here)(m.lines[m.chosen]) {
			m.chosen++
		}
		m.lines = slices.Insert(m.lines, m.chosen, next)
	}
	m.shown++
}

func (m *model) delete() {
	if m.shown == 0 {
		return
	}
	here := m.here()
	before, first := here[:m.shown-1], slices.IndexFunc(m.lines, through(here))
	for _, line := range m.lines {
		for n := m.shown; through(here)(line) && n <= len(line); n++ {
			delete(m.marks, fmt.Sprint(line[:n]))
		}
	}
	if m.lines = slices.DeleteFunc(m.lines, through(here)); !slices.ContainsFunc(m.lines, through(before)) {
		m.lines = slices.Insert(m.lines, first, before)
	}
	m.chosen, m.shown = slices.IndexFunc(m.lines, through(before)), m.shown-1
}

func (m *model) promote() {
	main := m.lines[m.chosen]
	slices.SortStableFunc(m.lines, func(a, b []game.Point) int { return common(b, main) - common(a, main) })
	m.chosen = 0
}

func (m *model) mark(p game.Point) {
	key := fmt.Sprint(m.here())
	if i := slices.Index(m.marks[key], p); i >= 0 {
		m.marks[key] = slices.Delete(m.marks[key], i, i+1)
	} else {
		m.marks[key] = append(m.marks[key], p)
	}
}

func (m *model) describe() string {
	var next []game.Point
	all, following := map[string]bool{}, map[string]bool{}
	for _, line := range m.lines {
		for n := 1; n <= len(line); n++ {
			key := fmt.Sprint(line[:n])
			if all[key] = true; n <= m.shown || !through(m.here())(line) {
				continue
			}
			if following[key] = true; !slices.Contains(next, line[m.shown]) {
				next = append(next, line[m.shown])
			}
		}
	}
	return fmt.Sprintln(m.lines, m.chosen, m.here(), m.marks[fmt.Sprint(m.here())], next, len(all), len(following))
}

func describe(t variation.Tree) string {
	lines, chosen := t.Lines()
	var whole [][]game.Point
	var last []game.Point
	for _, line := range lines {
		last = slices.Concat(last[:line.From-1], line.Moves)
		whole = append(whole, last)
	}
	return fmt.Sprintln(whole, chosen, t.Game().Moves(), t.Marks(), t.Next(), t.Len(), t.Following())
}

func empty(t *testing.T, rule game.Rule, size int) variation.Tree {
	t.Helper()
	g, err := game.New(rule, size)
	if err != nil {
		t.Fatal(err)
	}
	return variation.New(g)
}

// act does one random thing to both. The points are few, so that lines meet and fives are made.
func act(t *testing.T, random *rand.Rand, tree variation.Tree, m *model) variation.Tree {
	p := game.Point{Col: random.IntN(5), Row: random.IntN(2)}
	switch n := random.IntN(40); {
	case n < 22:
		if n < 2 {
			p = game.Pass
		}
		_, illegal := game.New(tree.Game().Rule(), 9, append(m.here(), p)...)
		next, err := tree.Play(p)
		if (err == nil) != (illegal == nil) {
			t.Fatalf("%v after %v: %v, want %v", p, m.here(), err, illegal)
		} else if err == nil {
			m.play(p)
		}
		return next
	case n < 29:
		to := m.shown + random.IntN(9) - 5
		m.shown = min(max(to, 0), len(m.lines[m.chosen]))
		return tree.Seek(to)
	case n < 32:
		line := random.IntN(len(m.lines)+2) - 1
		next, ok := tree.Follow(line)
		if ok != (0 <= line && line < len(m.lines)) {
			t.Fatalf("line %d of %d: %v", line, len(m.lines), ok)
		} else if ok && line != m.chosen {
			m.chosen, m.shown = line, common(m.lines[line], m.lines[m.chosen])+1
		}
		return next
	case n < 34:
		m.delete()
		return tree.Delete()
	case n < 35:
		m.promote()
		return tree.Promote()
	case n < 36:
		delete(m.marks, fmt.Sprint(m.here()))
		return tree.ClearMarks()
	default:
		m.mark(p)
		next, _ := tree.Mark(p)
		return next
	}
}

func TestRandomActionsAgreeWithAListOfLines(t *testing.T) {
	for seed := range *runs {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		tree := empty(t, game.Rules()[seed%len(game.Rules())], 9)
		m := &model{lines: [][]game.Point{nil}, marks: map[string][]game.Point{}}
		for step := range 200 {
			old, was := tree, describe(tree)
			if tree = act(t, random, tree, m); describe(old) != was {
				t.Fatalf("seed %d, step %d changed the tree before it", seed, step)
			}
			if step%20 == 0 {
				data, err := json.Marshal(tree)
				if tree = (variation.Tree{}); errors.Join(err, json.Unmarshal(data, &tree)) != nil {
					t.Fatalf("seed %d: cannot read back %s", seed, data)
				}
			}
			if got, want := describe(tree), m.describe(); got != want {
				t.Fatalf("seed %d, step %d:\n got %swant %s", seed, step, got, want)
			}
		}
	}
}

func TestAFullTreeTakesOnlyTheMovesThatItHas(t *testing.T) {
	tree := empty(t, game.Freestyle, 20)
	for i := 0; tree.Len() < variation.MaxMoves; i++ {
		tree, _ = tree.Seek(0).Play(game.Point{Col: i % 20})
		tree, _ = tree.Play(game.Point{Col: i / 20 % 10, Row: 1 + i/200})
	}
	if _, err := tree.Play(game.Point{Row: 19}); !errors.Is(err, variation.ErrFull) {
		t.Errorf("a new move: %v", err)
	}
	if _, err := tree.Seek(0).Play(game.Point{}); err != nil {
		t.Errorf("a known move: %v", err)
	}
	if _, err := tree.Delete().Play(game.Point{Row: 19}); err != nil {
		t.Errorf("after a deletion: %v", err)
	}
}

func TestMarksAreBounded(t *testing.T) {
	tree := empty(t, game.Freestyle, 19)
	for _, p := range []game.Point{game.Pass, {Col: 19}} {
		if _, err := tree.Mark(p); !errors.Is(err, game.ErrOffBoard) {
			t.Errorf("%v: %v", p, err)
		}
	}
	for col := range variation.MaxMarks {
		tree, _ = tree.Mark(game.Point{Col: col})
	}
	if _, err := tree.Mark(game.Point{Row: 1}); !errors.Is(err, variation.ErrTooManyMarks) {
		t.Errorf("one more: %v", err)
	}
	if fewer, err := tree.Mark(game.Point{}); err != nil || len(fewer.Marks()) != variation.MaxMarks-1 {
		t.Errorf("one less: %v, %v", fewer.Marks(), err)
	}
}

func TestAnImpossibleTreeIsNotRead(t *testing.T) {
	for _, nodes := range []string{
		``, `{"n":1,"move":"a1"}`, `{"n":0},{"n":2,"move":"a1"}`, `{"n":0},{"n":0,"move":"a1"}`, `{"n":0},{"n":1,"move":"t1"}`,
		`{"n":0},{"n":1,"move":"a1"},{"n":1,"move":"a2"},{"n":2,"move":"a2"}`, `{"n":0},{"n":1,"move":"a1","marks":["t1"]}`,
		`{"n":0},{"n":1,"move":"a1"},{"n":2,"move":"a2"}`, // the chosen line stops short
	} {
		if json.Unmarshal([]byte(`{"rule":"freestyle","size":9,"end":1,"nodes":[`+nodes+`]}`), new(variation.Tree)) == nil {
			t.Errorf("read %s", nodes)
		}
	}
}
