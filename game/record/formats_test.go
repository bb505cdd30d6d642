package record_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

const (
	sgfMoves = ";B[hh];W[ig];B[gj]"
	sgfFive  = ";B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae]"
	topFive  = "a15 b15 a14 b14 a13 b13 a12 b12 a11"
	// overline is won by six, so only under freestyle.
	overline = "a1 c1 a2 c3 a3 c5 a5 c7 a6 c9 a4"
	playOK   = "[Event \"?\"]\n[Black \"a\"]\n[White \"b\"]\n[GameType \"61,15\"]\n\n"
	c5Head   = "{[C5][\xbc\xd7\xd5}][\xd2]B][\xcf\xc8\xca\xd6][2025.08.02 10:00][CCGC]"
	rifRules = `<?xml version="1.0" encoding="windows-1252"?><database><rules><rule id="1" name="Soosyrv-8"/>` +
		`<rule id="7" name="Gomoku - Swap 2"><info>A & B ` + "\xe9" + `</info></rule></rules><games>`
)

// outline gives each game with the kinds of its notes, or else its problem.
func outline(entries []record.Entry) string {
	var games []string
	for _, e := range entries {
		if e.Err != nil {
			games = append(games, strings.TrimSpace(fmt.Sprintf("!%s %s", e.Err.Problem, e.Err.Text)))
			continue
		}
		words := []string{describe(e.Record)}
		for _, note := range e.Notes {
			words = append(words, string(note.Kind))
		}
		games = append(games, strings.Join(words, " #"))
	}
	return strings.Join(games, " | ")
}

// samples has each format's files, and their outlines when nothing is given. They also seed the fuzzing.
var samples = map[string]map[string]string{
	"SGF": {
		sgf: three,
		"(;GM[1]SZ[15]KM[6.5]RU[Chinese]" + sgfMoves + ")":          three + " #foreign-tag #rule-unknown",
		"(;GM[5]SZ[15]" + sgfMoves + ")":                            three + " #foreign-tag",
		"(;GM[4]KM[7.5];B[aa])":                                     "freestyle 15 a15 #foreign-tag",
		"(;GM[1]SZ[19];B[jj];W[kk];B[ij])":                          "freestyle 19 j10 k9 i10 #foreign-tag",
		"(;GM[1]" + sgfFive + ")":                                   "freestyle 15 " + topFive + " #foreign-tag",
		"(;GM[1]SZ[19]RU[Renju];B[pd])":                             "renju 19 p16 #foreign-tag",
		"(;GM[1]SZ[15];B[hh];W[hh])":                                "!taken W[hh]",
		"(;GM[1]SZ[19]RE[B+R];B[pd];W[dp];B[pp];W[dd];B[fq])":       "!other-game GM[1]",
		"(;GM[1]SZ[9];B[ee];W[ec];B[gd];W[cd])":                     "!other-game GM[1]",
		"(;GM[1]SZ[15]RE[W+3.5]" + sgfMoves + ")":                   "!other-game GM[1]",
		"(;SZ[19]RE[W+12];B[pd])":                                   "!other-game RE[W+12]",
		"(;SZ[19]HA[2]AB[pd][dp];W[dd])":                            "!other-game HA[2]",
		"(;GM[11]SZ[15]" + sgfMoves + ")":                           "!other-game GM[11]",
		"(;GM[11]SZ[15]" + sgfFive + ")":                            "freestyle 15 " + topFive + " #foreign-tag",
		"(;SZ[15]KM[7.5];B[lm];W[lc];B[dm];W[dc];B[me])":            "!other-game KM[7.5]",
		"(;GM[4]RE[0:1]" + sgfFive + ")":                            "freestyle 15 " + topFive + " contradicted",
		"(;GM[4];QPR[hh,hg,jf];QSLW[ig];B[gg])":                     "!setup QPR[hh,hg,jf]",
		"(;AB[hh][gh]AW[ig];W[ih])":                                 "freestyle 15 g8 i9 h8 i8 #setup",
		"(;AB[hh]AW[ig]PL[W])":                                      "freestyle 15 -- i9 h8 #setup",
		"(;AB[aa:ba][hh]AE[ba];AW[ig])":                             "freestyle 15 a15 i9 h8 #setup",
		"(;AB[aa:ae]AW[ca:cd])":                                     "freestyle 15 a11 c12 a12 c13 a13 c14 a14 c15 a15 #setup",
		"(;PL[W];W[hh])":                                            "freestyle 15 -- h8 #setup",
		"(;AB[]PL[B]" + sgfMoves + ")":                              three,
		"(;RU[renju]AB[fh][gh][hh][hi][hj]AW[aa:ad])":               "renju 15 h8 a12 f8 a13 g8 a14 h6 a15 h7 #setup",
		"(;AB[aa:ae]AW[ca:ce])":                                     "!setup AB[aa:ae]",
		"(;AB[zz])":                                                 "!setup AB[zz]",
		"(;PB[Ann[2k]]PW[[x] Bo]b]C[see [1], [2]]" + sgfMoves + ")": three,
		"(;PB[a] - SZ[19];B[hh])":                                   "!malformed PB[a] - SZ[19];B[hh]",
		"(;B[hh]C[x] 2. W[ig])":                                     "!malformed C[x] 2. W[ig])",
		`(;C[not \] but W[ig]` + sgfMoves + ")":                     three,
		"(;RU[Gomoku (no renju)];B[hh])":                            "freestyle 15 h8 #rule-unknown",
		"(;RU[无禁手连珠];B[hh])":                                        "freestyle 15 h8",
		"(;B[hh](;W[ig];B[gj])(;W[aa]))":                            three + " #variations",
		"Round 2 (" + sgfMoves + ";W[])":                            three + " #words #last-passes",
		sgf + "(;GM[4];B[zz])" + sgf:                                three + " | !bad-point B[zz] | " + three,
		"(;GM[4];B[hh];W[ig]\n" + sgf:                               "!malformed (;GM[4];B[hh];W[ig] | " + three,
		"(;GM[4]C[cut\n" + sgf:                                      "!malformed C[cut (;GM[4]SZ[15] | " + three,
		"(;GM[4];B[hh]?;W[ig](;B[aa]))" + sgf:                       "!malformed ?;W[ig](;B[aa]))(;GM | " + three,
	},
	"PSQ": {
		psq:                                      three,
		psqHead + "8,8,0\nA\nB\n-1\n2,Renju":     "renju 15 h8",
		psqHead + "8,8,0\nA\nB\n-1\n1,Standard2": "standard 15 h8",
		psqHead + "8,8,0\nA\nB\n-1\n0,Caro":      "caro 15 h8",
		psqHead + "8,8,0\nA\nB\n-1\n0,Blitz":     "freestyle 15 h8 #rule-unknown",
		psqHead + "8,8,0\n8,8,0\n-1":             "freestyle 15 h8 forfeit h8 #forfeit",
		psqHead + "8,8,0\n8,8,0\n9,9,0\n" + psq:  "!taken 8,8,0 | " + three,
		psqHead + "1,15,0 3,15,0 1,14,0 3,13,0 1,13,0 3,11,0 1,11,0 3,9,0 1,10,0 3,7,0 1,12,0": "freestyle 15 " + overline + " #rule-assumed",
	},
	"Lists": {
		list:                    three,
		"h8\ni9\ng6":            three,
		"h8 i9\ng6":             three + " #joined",
		"h8 i9\nh8 j9":          "freestyle 15 h8 i9 #parted | freestyle 15 h8 j9 #parted",
		"h8 i9\ng7 h8":          "freestyle 15 h8 i9 #parted | freestyle 15 g7 h8 #parted",
		"h8 i9\nh8 z9\nh8 j9":   "freestyle 15 h8 i9 #parted | !bad-point z9 | freestyle 15 h8 j9 #parted",
		"h8 h8 *\nh8 i9 g6 1-0": "!taken h8 | " + three,
		"\nh8i9g6j7k5":          "freestyle 15 h8 i9 g6 j7 k5", // which has the shape of .pos
	},
	"PlayOK": {
		playOK + "1. a1 b1 2. a2 white 3. -- b2 4. a3 b3 5. a4 b4 6. a5 1-0":                       "standard 15 " + blackFive + " #opening #rule-assumed",
		playOK + "1. a1 b1 2. a2 black 3. b2 a3 4. b3 a4 5.\nb4 a5 0-1":                            "standard 15 " + blackFive + " #opening #rule-assumed",
		playOK + "1. a1 b1 2. a2 black 3. b2 a3 4. b3 a4 5. b4 a5 1-0":                             "standard 15 " + blackFive + " contradicted #opening #rule-assumed",
		"1. h8 i9 2. g6 white 3. -- a1":                                                            "standard 15 h8 i9 g6 a1 #opening #rule-assumed",
		"[Black \"a\"] 1. h8 -- 2. h9 -- 3. h7 black 4. h6 i8 5. -- j8 6. j8 -- 7. g8 f7 8. -- g6": "renju 15 h8 h9 h7 h6 j8 g8 f7 -- g6 #opening #rule-assumed",
		playOK + "1. h8 z9 0-1\n\n" + playOK + "1. h8 *":                                           "!bad-point z9 | standard 15 h8 #rule-assumed",
		playOK + "1. h8 i9 3. g6":                                                                  "!malformed 3. g6",
		"[GameType \"61,19\"] 1. s19":                                                              "standard 19 s19 #rule-assumed",
		"[GameType \"20,8\"] 1. f5":                                                                "!other-game GameType 20,8",
	},
	"RIF": {
		"<games><game><move>h8</move><game><move>a1</move></game></games>": "!malformed <game>",
		rifRules + `<game rule="1" bresult="0" alt="b9" swap="R"><move>` + blackFive + `</move></game><game rule="7"><move>h8</move><info>x</info></game></games></database>`: "renju 15 " + blackFive + " contradicted #opening | standard 15 h8",
		`<games><game><move>h8 h8</move></game><game><move>h8 -- i9</move></game></games>`:                                                                                    "!taken h8 | renju 15 h8 -- i9 #rule-assumed",
		`<games><game><move>h8</move></game><game id="2"><move>h8 i9`:                                                                                                         `renju 15 h8 #rule-assumed | !malformed e id="2"><move>h8 i9`,
		"<game><move>h8 <b>i9 j9</b> a1</move></game>":                                                                                                                        "!malformed <move>",
		`<game name="chess"/>`: "!malformed <game>",
	},
	"C5": {
		"{[C5][a][b];X(H,8);Y(I,9);B(J,9)}":              "!malformed ;X(H,8);Y(I,9)",
		c5Head + ";B(H,8)MARK[1];W(I,9);\nB(G,6);}":      "renju 15 h8 i9 g6 #header #rule-assumed",
		c5Head + ";B(H,8);W(P,9)}" + c5Head + ";B(A,1)}": "!bad-point W(P,9) | renju 15 a1 #header #rule-assumed",
		c5Head + ";B(H,8);B(I,9)}":                       "!out-of-turn B(I,9)",
		c5Head + ";B(H,8);W(I,":                          "!malformed B(H,8);W(I,",
		"{[C6][a][b];B(J,10);W(I,9);W(I,8)}":             "!other-game {[C6]",
		// Black goes on after a double three, so this was no renju.
		"{[C5];B(G,8);W(A,1);B(I,8);W(A,3);B(H,7);W(A,5);B(H,9);W(A,7);B(H,8);W(A,9)}": "freestyle 15 " + foul + " a9 #header #rule-assumed",
	},
	"Pos": {
		"\x03\x70\x62\x8d":               "renju 15 h8 i9 g6 #pos #rule-assumed",
		"\x03\x00\xf0\xe0":               "renju 15 a15 -- o1 #pos #rule-assumed",
		"\x04\x70\x62\x8d":               "!binary",
		"\xffRenLib\xff\x03\x04(;B[hh])": "!binary RenLib",
		"PK\x03\x04" + sgf:               "!binary ZIP",
		"\x07\x00\x81\x82\x83\x84\x85\x86\x87\x88" + strings.Repeat("\x99", 90): "!binary",
	},
	"Links": {
		"https://www.gomocalc.com/#/h8i9g6":                    three + " #size-assumed",
		"Look: <gomocalc.com/#/h8i9g6>.":                       three + " #size-assumed #words",
		"https://renjuportal.com/board?mvs=778669":             "renju 15 h8 i9 g6 #rule-assumed",
		"https://v1.renjuportal.com/board/?x=1&mv=0E":          "renju 15 a1 #rule-assumed",
		"https://renjuportal.com/board?mvs=77f0":               "!bad-point f0",
		"https://renjuportal.com/board?mvs=778":                "!malformed 8",
		"https://renjuportal.com/puzzle/3040/":                 "!link renjuportal.com",
		"https://notgomocalc.com/#/h8":                         "!link notgomocalc.com",
		"https://gomocalc.com/#/z8\nhttps://gomocalc.com/#/h8": "!bad-point z8 | freestyle 15 h8 #size-assumed",
		"From https://example.org/game\n" + sgf:                three + " #words",
	},
}

func TestEveryFormatAsItsProgramsWriteIt(t *testing.T) {
	var all strings.Builder
	for _, files := range samples {
		for text, want := range files {
			entries := record.ReadEach([]byte(text), record.Defaults{})
			if got := outline(entries); got != want {
				t.Errorf("%q\n got %s\nwant %s", text, got, want)
			}
			all.WriteString(want)
		}
	}
	for _, kind := range record.NoteKinds() {
		if !strings.Contains(all.String()+"#rule-kept #rule-overruled", "#"+string(kind)) {
			t.Errorf("no sample has the note %s", kind)
		}
	}
}

func TestARuleThatIsGiven(t *testing.T) {
	for text, want := range map[string]string{
		psqHead + "8,8,0\n-1\n2,Renju": "caro 15 h8 #rule-overruled",
		psqHead + "8,8,0\n-1\n2,Caro":  "caro 15 h8",
		"{[C5];B(H,8)}":                "caro 15 h8 #header",
		"(;RU[renju];B[hh])":           "renju 15 h8 #rule-kept",
		"(;RU[Japanese];B[hh])":        "caro 15 h8",
	} {
		if got := outline(record.ReadEach([]byte(text), record.Defaults{Rule: game.Caro, RuleGiven: true})); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestAnyLegalPositionCanBeSetUp(t *testing.T) {
	for seed := range uint64(60) {
		rule := game.Rules()[int(seed)%len(game.Rules())]
		g := gametest.Crowded(t, rule, 15, 20+int(seed), seed)
		text := fmt.Appendf(nil, "(;RU[%v]", rule)
		for _, p := range g.Stones() {
			text = fmt.Appendf(text, "A%c[%c%c]", g.At(p).String()[0], 'a'+p.Col, 'a'+14-p.Row)
		}
		got := record.ReadEach(append(text, ')'), record.Defaults{})[0]
		differs := func(p game.Point) bool { return got.Game.At(p) != g.At(p) }
		if got.Err != nil || got.Game.Len() != g.Len() || slices.ContainsFunc(g.Stones(), differs) {
			t.Errorf("%s is read as %s", text, outline([]record.Entry{got}))
		}
	}
}

func TestRandomBytesAreNeverQuoted(t *testing.T) {
	source := rand.NewChaCha8([32]byte{1})
	for n := range 200 {
		data := make([]byte, 200+n*10)
		_, _ = source.Read(data) // It never fails.
		data[n%2] *= byte(n % 3) // a zero there looks like UTF-16
		if got := outline(record.ReadEach(data, record.Defaults{})); got != "!binary" {
			t.Errorf("%d bytes are read as %s", len(data), got)
		}
	}
}
