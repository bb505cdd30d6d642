package game_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gomokubot/game"
)

func TestPointsAsPeopleTypeThem(t *testing.T) {
	tests := []struct {
		name, want string
		size       int
		texts      []string
	}{
		{"case and order", "h8", 15, []string{"h8", "H8", "h 8", "8h", "8 H", "h08"}},
		{"punctuation", "h8", 15, []string{"h,8", "h-8", "(h, 8)", "H8.", "h8!", "`h8`", "“h8”", " h\t8\n", "h、8。", "hー8"}},
		{"wide and styled", "h8", 15, []string{"Ｈ８", "ｈ\u3000８", "𝐡𝟖", "𝚑𝟾", "ⓗ⑧", "h⁸", "h8\ufe0f\u20e3"}},
		{"pasted marks", "h8", 15, []string{"\u200eh8\u200f", "h\u200b8", "\ufeffh8", "h\u00a08"}},
		{"other digits", "h8", 15, []string{"h٨", "h۸", "h८", "h๘"}},
		{"two other digits", "h10", 15, []string{"h١٠", "ｈ１０", "h⑩"}},
		{"accents", "e8", 15, []string{"é8", "È8", "e\u03018"}},
		{"Turkish i", "i9", 15, []string{"İ9", "ı9", "I9"}},
		{"Cyrillic that looks like h", "h8", 15, []string{"Н8", "н8"}},
		{"Cyrillic that looks like c", "c3", 15, []string{"С3", "с3"}},
		{"the Russian h key", "h8", 15, []string{"р8"}},
		{"the same letter where p is a column", "p8", 19, []string{"р8"}},
		{"the Russian i key", "i9", 15, []string{"ш9"}},
		{"Greek", "h8", 15, []string{"Η8", "η8", "ή8"}},
		{"the Greek g key", "g7", 15, []string{"γ7"}},
		{"the Korean h key", "h8", 15, []string{"ㅗ8", "8ㅗ"}},
		{"a Japanese vowel", "i9", 15, []string{"い９"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			for _, text := range test.texts {
				if p, err := game.ParsePoint(text, test.size); err != nil || p.String() != test.want {
					t.Errorf("ParsePoint(%q) = %v, %v; want %s", text, p, err, test.want)
				}
			}
		})
	}
}

func TestUnclearPointsAreRefused(t *testing.T) {
	for want, texts := range map[error][]string{
		game.ErrTwoNumbers:  {"8 8", "8,8", "(7, 12)", "８　８"},
		game.ErrNoColumn:    {"p8", "P8", "8z", "ｐ８"},
		game.ErrNoRow:       {"h0", "h16", "h88", "h99999999999999999999"},
		game.ErrOtherScript: {"ф8", "д8", "л8", "и8", "ж8", "中8"},
		game.ErrNotAPoint:   {"", " ", "h", "8", "88", "hh8", "h8h", "h8 i9", "h1 0", "h8.5", "center", "\xff"},
	} {
		for _, text := range texts {
			if p, err := game.ParsePoint(text, 15); !errors.Is(err, want) {
				t.Errorf("ParsePoint(%q) = %v, %v; want the error %q", text, p, err, want)
			}
		}
	}
}

func TestEveryPointHasItsName(t *testing.T) {
	for size := game.MinSize; size <= game.MaxSize; size++ {
		for _, want := range allPoints(game.MaxSize) {
			name := fmt.Sprintf("%c%d", "abcdefghijklmnopqrst"[want.Col], want.Row+1)
			if want.String() != name {
				t.Fatalf("%#v is named %v, want %s", want, want, name)
			}
			got, err := game.ParsePoint(strings.ToUpper(name), size)
			if onBoard := want.Col < size && want.Row < size; onBoard != (err == nil) || onBoard && got != want {
				t.Errorf("ParsePoint(%q, %d) = %v, %v", name, size, got, err)
			}
		}
	}
}

func FuzzParsePoint(f *testing.F) {
	for i, text := range []string{"h8", "8 H", "Ｈ８", "8 8", "р8", "ㅗ٨", "t20", "h0", "\xff"} {
		f.Add(text, uint8(i))
	}
	reasons := []error{game.ErrNotAPoint, game.ErrTwoNumbers, game.ErrOtherScript, game.ErrNoColumn, game.ErrNoRow}
	f.Fuzz(func(t *testing.T, text string, n uint8) {
		size := game.MinSize + int(n)%(game.MaxSize-game.MinSize+1)
		p, err := game.ParsePoint(text, size)
		if err != nil {
			if !slices.Contains(reasons, err) {
				t.Errorf("callers cannot explain the error %v", err)
			}
			return
		}
		play(t, newGame(t, game.Freestyle, size, nil), p)
		if padded, err := game.ParsePoint(" "+text+" ", size); err != nil || padded != p {
			t.Errorf("%q is %v, but with spaces around it %v, %v", text, p, padded, err)
		}
	})
}
