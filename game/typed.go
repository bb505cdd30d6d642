package game

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The reasons that typed text names no point.
var (
	ErrNotAPoint   = errors.New("a point is a column letter and a row number, such as h8")
	ErrTwoNumbers  = errors.New("two numbers could be read either way: give the column as a letter, such as h8")
	ErrOtherScript = errors.New("that letter could mean more than one column: use a Latin letter, such as h8")
	ErrNoColumn    = errors.New("the board has no such column")
	ErrNoRow       = errors.New("the board has no such row")
)

var (
	letterFirst = regexp.MustCompile(`^(\pL) ?(\d+)$`)
	numberFirst = regexp.MustCompile(`^(\d+) ?(\pL)$`)
	twoNumbers  = regexp.MustCompile(`^\d+ \d+$`)
)

// ParsePoint reads a point as people type it: in any case, order, width or
// keyboard layout, and with any punctuation. It refuses what has two readings.
func ParsePoint(text string, size int) (Point, error) {
	text = simplify(text)
	var letter, number string
	if m := letterFirst.FindStringSubmatch(text); m != nil {
		letter, number = m[1], m[2]
	} else if m := numberFirst.FindStringSubmatch(text); m != nil {
		letter, number = m[2], m[1]
	} else if twoNumbers.MatchString(text) {
		return Point{}, ErrTwoNumbers
	} else {
		return Point{}, ErrNotAPoint
	}
	col, err := column([]rune(letter)[0], size)
	if err != nil {
		return Point{}, err
	}
	row, err := strconv.Atoi(number)
	if err != nil || row < 1 || row > size {
		return Point{}, ErrNoRow
	}
	return Point{col, row - 1}, nil
}

// simplify leaves lower-case letters, ASCII digits and single spaces.
func simplify(text string) string {
	mapped := strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.M, unicode.Cf): // accents, and invisible marks that come with pasting
			return -1
		case unicode.IsDigit(r):
			return '0' + digitValue(r)
		case unicode.IsLetter(r) && !unicode.Is(unicode.Lm, r):
			return unicode.ToLower(r)
		default:
			return ' '
		}
	}, norm.NFKD.String(text))
	return strings.Join(strings.Fields(mapped), " ")
}

// digitValue relies on Unicode keeping each script's digits together, zero first.
func digitValue(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return (r - zero) % 10
}

// What a letter of another script can stand for.
var (
	// looksLike is what a reader of the message takes the letter for.
	looksLike = letterMap("авсенкмортіјѕαβεηικμνορτı", "abcehkmoptijsabehikmnopti")
	// sameKey is the Latin letter on that key of a Russian, Greek, Korean or Japanese layout.
	sameKey = letterMap(
		"фисвуапршолдьтщзкые"+"ψδφγξλπσ"+"ㅁㅠㅊㅇㄷㄹㅎㅗㅑㅓㅏㅣㅡㅜㅐㅔㅂㄱㄴㅅ"+"あえいお",
		"abcdefghijklmnoprst"+"cdfgjlps"+"abcdefghijklmnopqrst"+"aeio")
	// soundsLike matters only where it contradicts sameKey.
	soundsLike = letterMap("фипдлр", "fipdlr")
)

func letterMap(from, to string) map[rune]rune {
	m := map[rune]rune{}
	for i, r := range []rune(norm.NFKD.String(from)) {
		m[r] = rune(to[i])
	}
	return m
}

func column(letter rune, size int) (int, error) {
	onBoard := func(r rune) bool { return 'a' <= r && r < 'a'+rune(size) }
	switch {
	case onBoard(letter):
		return int(letter - 'a'), nil
	case letter <= unicode.MaxASCII:
		return 0, ErrNoColumn
	case onBoard(looksLike[letter]):
		return int(looksLike[letter] - 'a'), nil
	case onBoard(sameKey[letter]) && !onBoard(soundsLike[letter]):
		return int(sameKey[letter] - 'a'), nil
	default:
		return 0, ErrOtherScript
	}
}
