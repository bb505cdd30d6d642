package record

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	sgfStart = regexp.MustCompile(`\(\s*(?:;[\s;]*(?:\)|[A-Za-z]+\s*\[|[A-Za-z]*$)|[A-Za-z]{1,2}\[)`)
	sgfName  = regexp.MustCompile(`^[A-Za-z]+`)
	// overrun matches a value that missed its own "]" and ended at that of the next property.
	overrun = regexp.MustCompile(`(?:\][\s;()]*[A-Za-z]+\s*\[[^\[\]]*|(?i:;\s*[BW]\[[a-z]{0,2}))$`)
)

// longNames are how SGF before version 4 could spell the tags that matter here.
var longNames = map[string]string{
	"BLACK": "B", "WHITE": "W", "ADDBLACK": "AB", "ADDWHITE": "AW", "ADDEMPTY": "AE",
	"GAME": "GM", "SIZE": "SZ", "RULES": "RU", "RESULT": "RE",
}

// property is a tag with one value. Nodes are not kept, as real files drop their semicolons.
type property struct{ name, value string }

func (p property) String() string { return p.name + "[" + p.value + "]" }

// charset reports whether a byte starts a pair, whose second byte may look like "\" or "]".
type charset func(b byte) bool

func asciiSafe(byte) bool   { return false }
func shiftJIS(b byte) bool  { return 0x81 <= b && b <= 0x9f || 0xe0 <= b && b <= 0xfc }
func gbkOrBig5(b byte) bool { return 0x81 <= b && b <= 0xfe }

// mainLines returns the first variation of each game, up to the first error.
//
// The CA tag is often missing or stale, so charsets are tried in turn. A wrong
// one ends a value early, which breaks the syntax, or late, which is an overrun.
func mainLines(text string) ([][]property, *Error) {
	lines, err := (&sgfScanner{text, asciiSafe}).collection()
	if err == nil || utf8.ValidString(text) {
		return lines, err
	}
	for _, paired := range []charset{shiftJIS, gbkOrBig5} {
		if lines, err := (&sgfScanner{text, paired}).collection(); err == nil {
			return lines, nil
		}
	}
	return lines, err
}

type sgfScanner struct {
	rest   string
	paired charset
}

func (s *sgfScanner) collection() ([][]property, *Error) {
	var lines [][]property
	for len(lines) <= MaxGames {
		start := len(s.rest)
		if found := sgfStart.FindStringIndex(s.rest); found != nil {
			start = found[0]
		}
		// Words around a game are skipped, unless they are the remains of one.
		if around := s.rest[:start]; strings.ContainsAny(around, "[]") || psqHeader.MatchString(around) {
			return lines, refuse(Malformed, 0, around)
		}
		if s.rest = s.rest[start:]; s.rest == "" {
			break
		}
		line, err := s.tree()
		if err != nil {
			return lines, err
		}
		lines = append(lines, line)
	}
	return lines, nil
}

// tree reads one game. Its main line is all that comes before the first ")".
func (s *sgfScanner) tree() ([]property, *Error) {
	var line []property
	whole := s.rest
	depth, main, closed := 0, true, false
	for s.skipSpace(); s.rest != ""; s.skipSpace() {
		switch c := s.rest[0]; {
		case c == '(':
			s.rest, closed = s.rest[1:], false
			if depth++; depth > MaxDepth {
				return nil, &Error{Problem: TooLarge}
			}
		case c == ')':
			s.rest, main, closed = s.rest[1:], false, true
			if depth--; depth == 0 {
				return line, nil
			}
		case closed: // moves after a variation belong to no line
			return nil, refuse(Malformed, 0, s.rest)
		case c == ';':
			s.rest = s.rest[1:]
		default:
			properties, err := s.properties()
			if err != nil {
				return nil, err
			}
			if main {
				line = append(line, properties...)
			}
		}
	}
	whole = strings.TrimSpace(whole)
	return nil, refuse(Malformed, 0, whole[max(len(whole)-excerptLength, 0):])
}

// properties reads a name and its values.
func (s *sgfScanner) properties() ([]property, *Error) {
	start := s.rest
	name := sgfName.FindString(s.rest)
	s.rest = s.rest[len(name):]
	name = strings.ToUpper(name)
	name = cmp.Or(longNames[name], name)
	var properties []property
	for s.skipSpace(); strings.HasPrefix(s.rest, "["); s.skipSpace() {
		value, ok := s.value()
		if !ok {
			return nil, refuse(Malformed, 0, start)
		}
		properties = append(properties, property{name, value})
	}
	if name == "" || properties == nil {
		return nil, refuse(Malformed, 0, start)
	}
	return properties, nil
}

// value leaves escapes in place, since no value that matters has any.
func (s *sgfScanner) value() (string, bool) {
	escaped := false
	for i := 1; i < len(s.rest); i++ {
		c := s.rest[i]
		if c == ']' && !escaped {
			value := s.rest[1:i]
			s.rest = s.rest[i+1:]
			return value, !strings.Contains(value, "[") || !overrun.MatchString(value)
		}
		escaped = c == '\\' && !escaped
		if s.paired(c) {
			i++
		}
	}
	return "", false
}

func (s *sgfScanner) skipSpace() { s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace) }
