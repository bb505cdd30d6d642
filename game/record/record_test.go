package record_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

const (
	psqHead = "Piskvorky 15x15, 11:11, 0\r\n"
	// Each of these is h8 i9 g6.
	sgf  = "(;GM[4]SZ[15]\n;B[hh]\n;W[ig]\n;B[gj])\n"
	psq  = psqHead + "8,8,0\r\n9,7,12\r\n7,10,3\r\nOne 17.zip\r\npiskvork.exe\r\n-1\r\n2,Freestyle1\r\n"
	list = "1. h8 i9\n2. g6\n"

	three     = "freestyle 15 h8 i9 g6"
	blackFive = "a1 b1 a2 b2 a3 b3 a4 b4 a5"
	foul      = "g8 a1 i8 a3 h7 a5 h9 a7 h8"
)

func describe(records ...record.Record) string {
	var games []string
	for _, r := range records {
		text := strings.TrimSpace(fmt.Sprint(r.Game.Rule(), " ", r.Game.Size(), " ", record.FormatList(r.Game.Moves())))
		if r.Foul != nil {
			text += " foul " + r.Foul.String()
		}
		if r.Forfeit != nil {
			text += " forfeit " + r.Forfeit.String()
		}
		if r.Contradicted {
			text += " contradicted"
		}
		games = append(games, text)
	}
	return strings.Join(games, " | ")
}

func wantGames(t *testing.T, text string, d record.Defaults, want string) {
	t.Helper()
	if records, err := record.Read([]byte(text), d); err != nil || describe(records...) != want {
		t.Errorf("%.200q is read as %q, %v; want %q", text, describe(records...), err, want)
	}
}

// wantIdentity gives each format only the defaults that it needs.
func wantIdentity(t *testing.T, g game.Game) {
	t.Helper()
	for format, d := range map[record.Format]record.Defaults{
		record.Moves: {Rule: g.Rule(), Size: g.Size()},
		record.PSQ:   {Rule: g.Rule()},
		record.SGF:   {Rule: game.Caro},
	} {
		wantGames(t, string(record.Write(g, format)), d, describe(record.Record{Game: g}))
	}
}

func TestExportThenImportIsTheIdentity(t *testing.T) {
	gametest.SkipIfShort(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, rule := range game.Rules() {
		for size := game.MinSize; size <= game.MaxSize; size++ {
			g := gametest.PlaySized(t, rule, size, "")
			for !g.Over() {
				if g.Len()%50 == 0 {
					wantIdentity(t, g)
				}
				if next, err := g.Play(game.Point{Col: random.IntN(size), Row: random.IntN(size)}); err == nil {
					g = next
				}
			}
			wantIdentity(t, g)
		}
	}
	wantIdentity(t, gametest.PlaySized(t, game.Freestyle, 20, "t1")) // "tt", a pass on smaller boards
}

func TestPassesReadBack(t *testing.T) {
	for _, moves := range []string{"--", "h8 -- i9", "h8 i9 g6 --", "h8 i9 g6 -- --", "h8 -- i8 -- j8 -- k8 -- l8"} {
		g := gametest.PlaySized(t, game.Renju, 15, moves)
		if got := record.FormatList(g.Moves()); got != moves {
			t.Fatalf("%q is read as %q", moves, got)
		}
		wantIdentity(t, g)
	}
}

func TestWhatIsWritten(t *testing.T) {
	g := gametest.PlaySized(t, game.Renju, 9, blackFive)
	for format, want := range map[record.Format]string{
		record.Moves: blackFive + "\n",
		record.SGF:   "(;FF[4]GM[4]CA[UTF-8]SZ[9]RU[renju]RE[B+]\n;B[ai];W[bi];B[ah];W[bh];B[ag];W[bg];B[af];W[bf];B[ae])\n",
		record.PSQ:   strings.ReplaceAll("Piskvorky 9x9, 11:11, 0|1,9,0|2,9,0|1,8,0|2,8,0|1,7,0|2,7,0|1,6,0|2,6,0|1,5,0|black|white|-1|", "|", "\r\n"),
	} {
		if got := string(record.Write(g, format)); got != want {
			t.Errorf("%s: got %q, want %q", format, got, want)
		}
	}
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEveryFormatAsPeopleSaveIt(t *testing.T) {
	for _, text := range []string{sgf, psq, list} {
		text = strings.ReplaceAll(text, "\r", "")
		oneLine := strings.ReplaceAll(text, "\n", " ")
		for _, saved := range []string{
			text, oneLine, "\ufeff" + text, text + "\x1a", strings.TrimSpace(text), strings.ToUpper(text), strings.ToLower(text),
			strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), "\n" + strings.ReplaceAll(text, "\n", " \n\n\t"),
			strings.ReplaceAll(oneLine, " ", "\u00a0"),
			inUTF16(text, binary.LittleEndian), inUTF16("\ufeff"+text, binary.LittleEndian),
			inUTF16(text, binary.BigEndian), inUTF16("\ufeff"+text, binary.BigEndian),
			"```\n" + text + "```", "```text\n" + text + "```", "```" + oneLine + "```", "`" + oneLine + "`",
		} {
			wantGames(t, saved, record.Defaults{}, three)
		}
		wantGames(t, "\ufeff"+text+"\ufeff"+text, record.Defaults{}, three+" | "+three)
	}
}

func TestCommentsInAnyEncoding(t *testing.T) {
	for _, comment := range []string{
		`a \] b \\`, `(;B[aa\])`, "中\\] 五子棋", "Piskvorky 20x20, 1:1, 0",
		"caf\xe9",                          // Latin-1
		"\x95\\", "\x83]", "\x83]) \x95\\", // Shift-JIS
		"\xb1\x95\\ \xb1",                // Shift-JIS with one-byte kana
		"\xd5\\", "\xd5] x", "\xd5\\\\]", // GBK
		"\xb3\\\xa5\\", // Big5
	} {
		wantGames(t, strings.ReplaceAll("(;C[#]SZ[15]PB[#];B[hh]C[#];W[ig]C[#]\n;B[gj]C[#])", "#", comment), record.Defaults{Size: 9}, three)
		wantGames(t, "(;B[hh]C["+comment+"];W[ig];B[gj])", record.Defaults{}, three)
	}
}

var accepted = map[string]string{
	"(;B[hh](;W[ig](;B[gj])(;B[aa]))(;W[zz]AB[aa]))":     three,
	"(;GaMe[4]SiZe[15:15];Black[hh];White[ig];B[gj])":    three,
	"(;gm[4];black[hh];white[ig];black[gj])":             three,
	"(GM[4]B[hh]W[ig]B[gj])":                             three,
	"My game (a draw):\n" + sgf + "Thanks :)":            three,
	"(;RE[B+R]RU[Japanese];B[hh];W[ig];B[gj];W[];B[tt])": three,
	"Round 2\n" + psq:                                    three,
	"Piskvorky 15x15, 7:7, 0\n8, 8, 0\n9,7,1\n7,10,1":    three,
	"h8\ni9\ng6":                            three,
	"(;SZ[9]RU[Soosyrv-8];B[aa])":           "renju 9 a9",
	"(;RU[1])(;RU[Caro])":                   "standard 15 | caro 15",
	"(;RU[Omok])(;RU[Gomoku])(;RU[Caro-6])": "omok 15 | freestyle 15 | caro6 15",
	"(;B[hh];W[];B[ii])":                    "freestyle 15 h8 -- i7",
	"1. h8 -- 2. i7":                        "freestyle 15 h8 -- i7",
	"h8 - i9-g6\n-----":                     three,
	"h8 i9\nH8 j9":                          "freestyle 15 h8 i9 | freestyle 15 h8 j9",
	"h8 i9 1-0\na1\na2 *":                   "freestyle 15 h8 i9 | freestyle 15 a1 a2",
	blackFive + " 1-0":                      "freestyle 15 " + blackFive,
	blackFive + " 0-1":                      "freestyle 15 " + blackFive + " contradicted",
	blackFive + " ½-½":                      "freestyle 15 " + blackFive + " contradicted",
}

func TestWhatIsAccepted(t *testing.T) {
	for text, want := range accepted {
		wantGames(t, text, record.Defaults{}, want)
	}
}

func TestAForbiddenMoveLoses(t *testing.T) {
	const want = "renju 15 g8 a1 i8 a3 h7 a5 h9 a7 foul h8"
	wantGames(t, foul+" 0-1", record.Defaults{Rule: game.Renju}, want)
	wantGames(t, foul+" 1-0", record.Defaults{Rule: game.Renju}, want+" contradicted")

	const byWhite = "a1 g8 a3 i8 a5 h7 a7 h9 a9"
	wantGames(t, byWhite+" h8 1-0", record.Defaults{Rule: game.Omok}, "omok 15 "+byWhite+" foul h8")
	wantGames(t, byWhite+" h8 0-1", record.Defaults{Rule: game.Omok}, "omok 15 "+byWhite+" foul h8 contradicted")
}

var refused = map[string]struct {
	problem    record.Problem
	game, move int
	text       string
}{
	"":                          {record.NotARecord, 0, 0, ""},
	"``` ```":                   {record.NotARecord, 0, 0, "``` ```"},
	"hello\nthere":              {record.NotARecord, 0, 0, "hello there"},
	"\x89PNG\r\n":               {record.Binary, 0, 0, "PNG"},
	"h8 z9":                     {record.BadPoint, 1, 2, "z9"},
	"h8 pass i9":                {record.BadPoint, 1, 2, "pass i9"},
	"h8\ni9\nh8":                {record.Taken, 1, 3, "h8"},
	blackFive + " b5":           {record.AfterEnd, 1, 10, "b5"},
	foul + " o1":                {record.AfterEnd, 1, 10, "o1"},
	"(;SZ[19]KM[6.5];B[pd])":    {record.OtherGame, 1, 0, "KM[6.5]"},
	"1. h8 i9 2. g7 j6 4. k5":   {record.Malformed, 1, 0, "4. k5"},
	"(;GM[1];B[hh])":            {record.OtherGame, 1, 0, "GM[1]"},
	"(;SZ[15:19])":              {record.BoardSize, 1, 0, "15x19"},
	"(;SZ[21])":                 {record.BoardSize, 1, 0, "21x21"},
	"(;SZ[15];SZ[19])":          {record.Malformed, 1, 0, "SZ[19]"},
	"(;B[aa];AB[hh][ii])":       {record.Setup, 1, 0, "AB[hh]"},
	"(;W[hh])":                  {record.OutOfTurn, 1, 1, "W[hh]"},
	"(;B[hh];B[];W[ii])":        {record.OutOfTurn, 1, 2, "B[]"},
	blackFive + " --":           {record.AfterEnd, 1, 10, "--"},
	strings.Repeat("-- ", 226):  {record.Malformed, 1, 0, "--"},
	psqHead + "-99,115,0":       {record.BadPoint, 1, 1, "-99,115,0"},
	"(;B[h8])":                  {record.BadPoint, 1, 1, "B[h8]"},
	sgf + "(;B[hp])":            {record.BadPoint, 2, 1, "B[hp]"},
	sgf + "(;B[hh]":             {record.Malformed, 2, 0, "(;B[hh]"},
	sgf + "(;":                  {record.Malformed, 2, 0, "(;"},
	"(;B[hh]);W[ii])":           {record.Malformed, 2, 0, ";W[ii])"},
	"(;B[hh](;W[ii]);W[aa])":    {record.Malformed, 1, 0, ";W[aa])"},
	`(;C[c:\];B[hh])`:           {record.Malformed, 1, 0, `C[c:\];B[hh])`},
	"(;C[open;B[hh])":           {record.Malformed, 1, 0, "C[open;B[hh])"},
	"Piskvorky 15x20, 1:1, 0":   {record.BoardSize, 1, 0, "15x20"},
	psqHead + "16,1,0":          {record.BadPoint, 1, 1, "16,1,0"},
	psqHead + "8,8,0\n9,1":      {record.Malformed, 1, 0, "9,1"},
	psqHead + "8,8,0\nx\n9,9,0": {record.Malformed, 1, 0, "x 9,9,0"},
	psqHead + "8;8;0":           {record.Malformed, 1, 0, "8;8;0"},
	psqHead + "8\t8\t0":         {record.Malformed, 1, 0, "8 8 0"},
	psqHead + "(;B[hh])":        {record.Malformed, 1, 0, "(;B[hh])"},
}

func TestWhatIsRefused(t *testing.T) {
	for text, want := range refused {
		records, err := record.Read([]byte(text), record.Defaults{Rule: game.Renju})
		if got, ok := errors.AsType[*record.Error](err); !ok || *got != (record.Error{Problem: want.problem, Game: want.game, Move: want.move, Text: want.text}) || records != nil {
			t.Errorf("%q is read as %q, %#v; want %#v", text, describe(records...), err, want)
		}
	}
}

func TestErrorsNameTheCauseAndTheWayOut(t *testing.T) {
	for _, problem := range record.Problems() {
		text := (&record.Error{Problem: problem, Game: 2, Move: 3, Text: "h8"}).Error()
		if problem == record.Binary { // whose text is a name, and no quotation
			text = strings.Replace(text, "h8", `"h8"`, 1)
		}
		if rest, ok := strings.CutPrefix(text, `game 2, move 3, "h8": `); !ok || !strings.Contains(rest, ": ") {
			t.Errorf("%s: %s", problem, text)
		}
	}
}

func TestLimits(t *testing.T) {
	gametest.SkipIfShort(t)
	for name, file := range map[string]func(extra int) string{
		"bytes": func(extra int) string { return "h8" + strings.Repeat(" ", record.MaxBytes-2+extra) },
		"SGF":   func(extra int) string { return strings.Repeat(sgf, record.MaxGames+extra) },
		"PSQ":   func(extra int) string { return strings.Repeat(psq, record.MaxGames+extra) },
		"lists": func(extra int) string { return strings.Repeat(list, record.MaxGames+extra) },
		"depth": func(extra int) string {
			return strings.Repeat("(;C[]", record.MaxDepth+extra) + strings.Repeat(")", record.MaxDepth+extra)
		},
	} {
		if _, err := record.Read([]byte(file(0)), record.Defaults{}); err != nil {
			t.Errorf("%s at the limit: %v", name, err)
		}
		_, err := record.Read([]byte(file(1)), record.Defaults{})
		if got, ok := errors.AsType[*record.Error](err); !ok || got.Problem != record.TooLarge {
			t.Errorf("%s past the limit: %v", name, err)
		}
	}
}

func TestAnSGFCutShortIsRefused(t *testing.T) {
	for n := range len(strings.TrimSpace(sgf)) {
		if records, err := record.Read([]byte(sgf[:n]), record.Defaults{}); err == nil {
			t.Errorf("%q is read as %q", sgf[:n], describe(records...))
		}
	}
}
