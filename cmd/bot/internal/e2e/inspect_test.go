package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gomokubot/game/record"
)

func TestInspectAnswersEveryGameOfEveryFile(t *testing.T) {
	t.Chdir(t.TempDir())
	args := []string{"inspect", "--rule", "renju"}
	for _, file := range [][2]string{
		{"two.sgf", "(;GM[4]RE[W+R];B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae])\n(;GM[4];B[hh])"},
		{"go.sgf", "(;GM[1];B[pd])"},
		{"game.psq", "Piskvorky 20x20, 11:11, 0\r\n20,20,5\r\n1,1,5\r\n-1\r\n"},
		{"trap.txt", "g8 a1 i8 a3 h7 a5 h9 a7"},
		{"foul.txt", "g8 a1 i8 a3 h7 a5 h9 a7 h8"},
		{"huge.txt", "h8" + strings.Repeat(" ", record.MaxBytes)},
	} {
		if err := os.WriteFile(file[0], []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		args = append(args, file[0])
	}
	inOrder(t, succeed(t, "", args...),
		`{"moves":9,"turn":"white","result":"black","forbidden":[],"contradicted":true}`+"\n",
		`{"moves":1,"turn":"white","result":"none","forbidden":[]}`+"\n",
		`{"error":"go.sgf: \"GM[1]\": the record is of another game`,
		`{"moves":2,"turn":"black","result":"none","forbidden":[]}`+"\n",
		`{"moves":8,"turn":"black","result":"none","forbidden":["h8"]}`+"\n",
		`{"moves":9,"turn":"white","result":"white","forbidden":[],"foul":"double three"}`+"\n",
		`{"error":"huge.txt: the record is past a limit`,
	)
}

func TestInspectRefusesALineThatIsTooLongAndStaysInStep(t *testing.T) {
	out := succeed(t, "h8\nh8"+strings.Repeat(" ", 10*record.MaxBytes)+"i9\nh8 i9 j9", "inspect")
	inOrder(t, out, `{"moves":1,`, `{"error":"the line is too long`, "256 KiB", `{"moves":3,`)
	if strings.Count(out, "\n") != 3 {
		t.Error(out)
	}
}

func TestInspectFailsOnAMissingFile(t *testing.T) {
	if status, _, stderr := call(t, "", "inspect", filepath.Join(t.TempDir(), "lost.sgf")); status != 1 || !strings.Contains(stderr, "lost.sgf") {
		t.Errorf("ended with %d: %s", status, stderr)
	}
}
