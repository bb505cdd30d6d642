package record_test

import (
	"strings"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

func TestSheetsAreWrittenAsOneCollection(t *testing.T) {
	passed, won := gametest.Play(t, game.Renju, "h8 --"), gametest.Play(t, game.Caro, blackFive)
	data := string(record.WriteSGF(
		record.Sheet{
			Game: passed, Black: "Ann [2k]", White: "a\\\nb", Event: "Cup", Round: "2", Date: time.Date(2026, 3, 4, 5, 0, 0, 0, time.UTC),
			Opening: "soosyrv8", Time: 10 * time.Minute, Increment: 5 * time.Second, Ending: record.Timeout, Winner: game.White,
		},
		record.Sheet{Game: won, MoveTime: time.Minute},
		record.Sheet{Game: passed, Ending: record.Draw},
	))
	for _, want := range []string{
		`RU[renju]AP[gomoku-bot]PB[Ann \[2k\]]PW[a\\ b]EV[Cup]RO[2]DT[2026-03-04]ON[soosyrv8]TM[600]OT[5 fischer]RE[W+T]` + "\n;B[hh];W[])",
		"RU[caro]TM[0]OT[1x60 byo-yomi]RE[B+]\n", "AP[gomoku-bot]RE[0]\n",
	} {
		if !strings.Contains(data, want) {
			t.Errorf("%s lacks %s", data, want)
		}
	}
	wantGames(t, data, record.Defaults{}, "renju 15 h8 -- | caro 15 "+blackFive+" | renju 15 h8 --")
}

func FuzzNamesStayNames(f *testing.F) {
	for _, name := range []string{"];B[aa", `\`, "中];W[aa]", "a]b[c", "(;GM[4", "\xff\\", "\x00\x01\x02", "```", "a\\\ufeff]", "Piskvorky 9x9"} {
		f.Add(name)
	}
	g := gametest.Play(f, game.Renju, "h8 i9 --")
	f.Fuzz(func(t *testing.T, name string) {
		data := record.WriteSGF(record.Sheet{Game: g, Black: name, White: name})
		if got := outline(record.ReadEach(data, record.Defaults{})); got != "renju 15 h8 i9 --" {
			t.Errorf("%q is read as %s", data, got)
		}
	})
}
