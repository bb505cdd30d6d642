package record_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
)

func TestListsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "",
		" \r\n":                     "",
		"h8h9i8":                    "h8 h9 i8",
		"h8 i9 g7":                  "h8 i9 g7",
		"H6, J8, I7":                "h6 j8 i7",
		"h8_i9_i7":                  "h8 i9 i7",
		"h8-i9;i7.":                 "h8 i9 i7",
		"a1a10a11o15":               "a1 a10 a11 o15",
		"1. h8 i9 2. i8 g8 1-0":     "h8 i9 i8 g8",
		"1.h8 2.i9 3.g7 0-1":        "h8 i9 g7",
		"1) h8\r\n2) i9\r\n1/2-1/2": "h8 i9",
		"h8 i9 ½-½":                 "h8 i9",
		"h8 i9 *\n":                 "h8 i9",
		"\ufeffh8\ti9\n":            "h8 i9",
		"Ｈ８，Ｉ９、Ｇ７":                  "h8 i9 g7",
		"Н8 С3":                     "h8 c3",
		"h8 h8":                     "h8 h8", // legality is for game.New to judge
	} {
		moves, err := record.ParseList(text, 15)
		if got := record.FormatList(moves); err != nil || got != want {
			t.Errorf("ParseList(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestListsCountFromTheBottomLeft(t *testing.T) {
	got, err := record.ParseList("a1 b3 t20", 20)
	if want := []game.Point{{Col: 0, Row: 0}, {Col: 1, Row: 2}, {Col: 19, Row: 19}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestBadListsNameTheMove(t *testing.T) {
	tests := []struct {
		text   string
		reason error
		want   string
	}{
		{"h8 p8", game.ErrNoColumn, `move 2, "p8"`},
		{"h8 i9 h16", game.ErrNoRow, "from a1 to o15"},
		{"h89", game.ErrNoRow, `move 1, "h89"`},
		{"h8 ф8", game.ErrOtherScript, "move 2"},
		{"h8 i", game.ErrNotAPoint, `move 2, "i"`},
		{"h8 9", game.ErrNotAPoint, `move 2, "9"`},
		{"8,8 9,9", game.ErrNotAPoint, "move 1"},
		{"h8 pass i9", game.ErrNotAPoint, "move 2"},
		{"h8 1-0 i9", game.ErrNotAPoint, "move 2"},
	}
	for _, test := range tests {
		moves, err := record.ParseList(test.text, 15)
		if moves != nil || !errors.Is(err, test.reason) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("ParseList(%q) = %v, %v; want an error with %q and %q", test.text, moves, err, test.want, test.reason)
		}
	}
}

func FuzzParseList(f *testing.F) {
	for i, text := range []string{"h8h9i8", "H6, J8, I7", "1. h8 i9 2. i8 g8 1-0", "Ｈ８、t20 ½-½", strings.Repeat("x", 500), "\xff"} {
		f.Add(text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, n uint8) {
		size := game.MinSize + int(n)%(game.MaxSize-game.MinSize+1)
		moves, err := record.ParseList(text, size)
		if err != nil {
			if len(err.Error()) > 300 {
				t.Errorf("the error is too long to show: %v", err)
			}
			return
		}
		written := record.FormatList(moves)
		for _, list := range []string{written, strings.ReplaceAll(written, " ", "")} {
			if again, err := record.ParseList(list, size); err != nil || !slices.Equal(again, moves) {
				t.Errorf("%q is read back as %v, %v", list, again, err)
			}
		}
	})
}

func TestAListIsReadNoFurtherThanAnyGameGoes(t *testing.T) {
	_, err := record.Read([]byte(strings.Repeat("h8", 500)+"z99"), record.Defaults{})
	if got, ok := errors.AsType[*record.Error](err); !ok || *got != (record.Error{Problem: record.Taken, Game: 1, Move: 2, Text: "h8"}) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkEndlessList(b *testing.B) {
	data := []byte(strings.Repeat("h8", record.MaxBytes/2))
	for b.Loop() {
		if _, err := record.Read(data, record.Defaults{}); err == nil {
			b.Fatal("accepted")
		}
	}
}
