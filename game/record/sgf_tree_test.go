package record_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/game/variation"
)

var treesFile = flag.String("trees", "", "a file to write 1,000 random trees to, for testdata/check_trees.mjs")

func readTree(t *testing.T, sgf string) (variation.Tree, record.Omitted) {
	t.Helper()
	records, err := record.Read([]byte(sgf), record.Defaults{Variations: true})
	if err != nil {
		t.Fatalf("%s: %v", sgf, err)
	}
	return records[0].Tree()
}

// nodesOf writes each node as its number, its move and its marks.
func nodesOf(tree variation.Tree) string {
	var words []string
	for _, node := range tree.Nodes() {
		parts := []string{fmt.Sprint(node.Number, ".", node.Move)}
		for _, p := range node.Marks {
			parts = append(parts, p.String())
		}
		words = append(words, strings.Join(parts, "^"))
	}
	return strings.Join(words, " ")
}

func TestATreeKeepsWhatItCanOfSGF(t *testing.T) {
	for _, c := range []struct {
		sgf, want string
		omitted   record.Omitted
	}{
		{";B[ee](;W[ed];B[dd])(;W[fd](;B[ff])(;B[]))", "0.-- 1.e5 2.e6 3.d6 2.f6 3.f4 3.--", record.Omitted{}},
		{"TR[aa];CR[ba]B[ee];LB[ca:x]SQ[ai:bi]MA[ca][zz];W[ed]", "0.--^a9 1.e5^b9^c9^a1^b1 2.e6", record.Omitted{}},
		{";B[ee]C[good](;W[ed])(;W[ed];B[aa])", "0.-- 1.e5 2.e6 3.a9", record.Omitted{Comments: true}},
		{";B[ee](;W[ed])(;W[ee]TR[aa];B[aa])(;B[aa])(;W[a])(;W[zz])(;W[bb];AB[cc];B[dd])", "0.-- 1.e5 2.e6 2.b8", record.Omitted{Unplayable: 5}},
		{"AB[aa][ba]AW[ca](;W[ee])(;W[ff])", "0.-- 1.a9 2.c9 3.b9 4.e5 4.f4", record.Omitted{}},
		{"(;AB[aa];W[ee])(;W[ff])", "0.-- 1.a9 2.e5", record.Omitted{Unplayable: 1}},
		{";B[ee](;W[ed];B[];W[])(;W[ff])", "0.-- 1.e5 2.e6 2.f4", record.Omitted{}},
		{"RU[renju];B[de];W[aa];B[fe];W[ca];B[ed];W[ea];B[ef];W[ga](;B[ee])(;B[ii])", "0.-- 1.d5 2.a9 3.f5 4.c9 5.e6 6.e9 7.e4 8.g9 9.i1", record.Omitted{}},
	} {
		if tree, omitted := readTree(t, "(;GM[4]SZ[9]"+c.sgf+")"); nodesOf(tree) != c.want || omitted != c.omitted {
			t.Errorf("%s: got %s, %+v", c.sgf, nodesOf(tree), omitted)
		}
	}
}

func TestATreeThatIsTooLargeKeepsItsMainLine(t *testing.T) {
	sgf := []byte("(;GM[4]SZ[20]TR[aa:tt](;B[jj];W[kk])")
	for i := range 380 {
		sgf = fmt.Appendf(sgf, "(;B[%c%c];W[at];B[bt])", 'a'+i%20, 'a'+i/20)
	}
	tree, omitted := readTree(t, string(sgf)+")")
	if tree.Len() != variation.MaxMoves || len(tree.Seek(0).Marks()) != variation.MaxMarks || omitted != (record.Omitted{Moves: true, Marks: true}) {
		t.Errorf("%d moves, %+v", tree.Len(), omitted)
	}
	if got := record.FormatList(tree.Game().Moves()); got != "j11 k10" {
		t.Errorf("it shows %s", got)
	}
}

func randomTree(seed int) variation.Tree {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	size := game.MinSize + random.IntN(game.MaxSize-game.MinSize+1)
	g, _ := game.New(game.Rules()[seed%len(game.Rules())], size)
	tree := variation.New(g)
	for range random.IntN(200) {
		switch n, p := random.IntN(20), (game.Point{Col: random.IntN(size), Row: random.IntN(size)}); {
		case n == 0:
			tree, _ = tree.Play(game.Pass)
		case n < 4:
			tree = tree.Seek(tree.Game().Len() - random.IntN(6))
		case n < 7:
			tree, _ = tree.Mark(p)
		default:
			tree, _ = tree.Play(p)
		}
	}
	return tree
}

func TestATreeIsReadAsItWasWritten(t *testing.T) {
	count, written := 30, new(strings.Builder)
	if *treesFile != "" {
		count = 1000
	}
	for seed := range count {
		tree := randomTree(seed)
		sgf := string(record.WriteTree(tree))
		back, omitted := readTree(t, sgf)
		if nodesOf(back) != nodesOf(tree) || omitted != (record.Omitted{}) || back.Game().Rule() != tree.Game().Rule() {
			t.Fatalf("%s\n got %s, %+v\nwant %s", sgf, nodesOf(back), omitted, nodesOf(tree))
		}
		fmt.Fprintf(written, "%q\t%s\n", sgf, nodesOf(tree))
	}
	if *treesFile != "" {
		if err := os.WriteFile(*treesFile, []byte(written.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
