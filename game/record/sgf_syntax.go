package record

import (
	"cmp"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	sgfStart = regexp.MustCompile(`\(\s*(?:;[\s;]*(?:\)|[A-Za-z]+\s*\[|[A-Za-z]*$)|[A-Za-z]{1,2}\[)`)
	sgfName  = regexp.MustCompile(`^[A-Za-z]+`)
	// sgfRoot starts a game and not a variation, so reading can go on there after a damaged game.
	sgfRoot   = regexp.MustCompile(`(?i)\(\s*;\s*(?:GM|FF|SZ|CA|AP)\[`)
	atSGFRoot = regexp.MustCompile(`^` + sgfRoot.String())
	// overrun matches a value that missed its own "]" and ended at that of the next property.
	overrun = regexp.MustCompile(`(?:\][\s;()]*[A-Za-z]+\s*\[[^\[\]]*|(?i:;\s*[BW]\[[a-z]{0,2}|\(\s*;\s*(?:GM|FF|SZ)\[\d*))$`)
	// swallowed matches one that ran past its own "]" and some stray text, and took in the next property.
	swallowed = regexp.MustCompile(`(?:^|[^\\])\][^\[\]]*\b[A-Z]{1,2}\s*\[[^\[\]]*$`)
)

// longNames are how SGF before version 4 could spell the tags that matter here.
var longNames = map[string]string{
	"BLACK": "B", "WHITE": "W", "ADDBLACK": "AB", "ADDWHITE": "AW", "ADDEMPTY": "AE",
	"GAME": "GM", "SIZE": "SZ", "RULES": "RU", "RESULT": "RE",
}

// property is a tag with one value. Nodes are not kept, as real files drop their semicolons.
type property struct{ name, value string }

func (p property) String() string { return p.name + "[" + p.value + "]" }

// sgfTree is one game.
type sgfTree struct {
	// line is the first variation: all that comes before the first ")".
	line     []property
	branches bool
	// whole, if it was asked for, is every variation. Each "(", ")" and ";" is in it as a property of that name.
	whole []property
	// around is the words before it, or else after the last game.
	around string
}

type sgfScanner struct {
	rest string
	// rawBytes says that the text is not UTF-8, so that a "\" may be the second half of a character.
	rawBytes  bool
	keepWhole bool
}

func sgfTrees(text string, keepWhole bool) iter.Seq2[sgfTree, *Error] {
	return func(yield func(sgfTree, *Error) bool) {
		s := &sgfScanner{text, !utf8.ValidString(text), keepWhole}
		for before := s.skipTo(sgfStart); ; {
			// Words around a game are skipped, unless they are the remains of one.
			if holdsGame(before) {
				if !yield(sgfTree{}, refuse(Malformed, 0, before)) {
					return
				}
				before = ""
			}
			if s.rest == "" {
				return
			}
			tree, err := s.tree()
			tree.around, before = before, ""
			if err != nil {
				s.skipTo(sgfRoot)
			} else if before = s.skipTo(sgfStart); s.rest == "" && !holdsGame(before) {
				tree.around += before
			}
			if !yield(tree, err) {
				return
			}
		}
	}
}

func holdsGame(words string) bool {
	return strings.ContainsAny(words, "[]") || psqHeader.MatchString(words)
}

// skipTo returns the text before the next mark, or all if there is none.
func (s *sgfScanner) skipTo(mark *regexp.Regexp) (skipped string) {
	end := len(s.rest)
	if found := mark.FindStringIndex(s.rest); found != nil {
		end = found[0]
	}
	skipped, s.rest = s.rest[:end], s.rest[end:]
	return skipped
}

func (s *sgfScanner) tree() (tree sgfTree, _ *Error) {
	whole := s.rest
	depth, main, closed := 0, true, false
	keep := func(properties ...property) {
		if s.keepWhole {
			tree.whole = append(tree.whole, properties...)
		}
	}
	for s.skipSpace(); s.rest != "" && (tree.line == nil || !atSGFRoot.MatchString(s.rest)); s.skipSpace() {
		switch c := s.rest[0]; {
		case c == '(':
			keep(property{name: "("})
			s.rest, closed, tree.branches = s.rest[1:], false, !main
			if depth++; depth > MaxDepth {
				return tree, &Error{Problem: TooLarge}
			}
		case c == ')':
			keep(property{name: ")"})
			s.rest, main, closed = s.rest[1:], false, true
			if depth--; depth == 0 {
				return tree, nil
			}
		case closed: // moves after a variation belong to no line
			return tree, refuse(Malformed, 0, s.rest)
		case c == ';':
			keep(property{name: ";"})
			s.rest = s.rest[1:]
		default:
			properties, err := s.properties()
			if err != nil {
				return tree, err
			}
			keep(properties...)
			if main {
				tree.line = append(tree.line, properties...)
			}
		}
	}
	whole = strings.TrimSpace(whole[:len(whole)-len(s.rest)])
	return tree, refuse(Malformed, 0, whole[max(len(whole)-excerptLength, 0):])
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
		value, ok := s.value(!holdsPoints[name])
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

var holdsPoints = map[string]bool{"B": true, "W": true, "AB": true, "AW": true, "AE": true}

// value leaves escapes in place, since no value that matters has any. Programs forget to escape a "]" in
// words, and in a legacy encoding it may be half of a character. So words end only where SGF can go on.
func (s *sgfScanner) value(isWords bool) (string, bool) {
	escaped := false
	for i := 1; i < len(s.rest); i++ {
		c := s.rest[i]
		if c == ']' && !escaped && (!isWords || goesOn(s.rest[i+1:])) {
			value := s.rest[1:i]
			if strings.Contains(value, "[") && (overrun.MatchString(value) || swallowed.MatchString(value)) {
				s.rest = s.rest[strings.LastIndexByte(value, '(')+1:] // the next game may have begun in it
				return "", false
			}
			s.rest = s.rest[i+1:]
			return value, true
		}
		escaped = c == '\\' && !escaped && (!s.rawBytes || s.rest[i-1] < utf8.RuneSelf)
	}
	s.rest = ""
	return "", false
}

// goesOn reports whether text can follow a value. It looks no further than the next bracket.
func goesOn(text string) bool {
	next := strings.IndexAny(text, "[]")
	if next < 0 {
		return true
	}
	between := strings.TrimSpace(text[:next])
	switch {
	case strings.HasPrefix(between, ";"):
		return true
	case text[next] == ']':
		return false
	default:
		return between == sgfName.FindString(between) || between[0] == '(' || between[0] == ')'
	}
}

func (s *sgfScanner) skipSpace() { s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace) }
