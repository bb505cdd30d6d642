package game

import (
	"fmt"
	"strings"
)

// Rule says which lines win and which moves are forbidden.
type Rule uint8

const (
	// Freestyle is won by five or more in a row.
	Freestyle Rule = iota
	// Standard is won by exactly five; a longer line does nothing.
	Standard
	// Renju is won by exactly five for black and five or more for white, and
	// forbids black the moves that Foul lists.
	Renju
	// Caro is won by exactly five, unless the opponent's stones stand at both
	// ends of it. The edge of the board is no block.
	Caro
	// Omok is won by exactly five, and forbids both sides a DoubleThree. Two
	// fours are allowed, and a longer line does nothing.
	Omok
	// Caro6 is Caro in which six or more in a row always win.
	Caro6
)

var ruleNames = [...]string{Freestyle: "freestyle", Standard: "standard", Renju: "renju", Caro: "caro", Omok: "omok", Caro6: "caro6"}

// Rules lists every rule, the default first.
func Rules() []Rule { return []Rule{Freestyle, Standard, Renju, Caro, Omok, Caro6} }

// String returns the rule's name in lower case.
func (r Rule) String() string {
	if int(r) >= len(ruleNames) {
		return fmt.Sprintf("Rule(%d)", uint8(r))
	}
	return ruleNames[r]
}

// MarshalText writes the rule's name.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rule's name in any case.
func (r *Rule) UnmarshalText(text []byte) error {
	for _, rule := range Rules() {
		if strings.EqualFold(rule.String(), string(text)) {
			*r = rule
			return nil
		}
	}
	return fmt.Errorf("unknown rule %q: use one of %s", text, strings.Join(ruleNames[:], ", "))
}

// Restricts reports whether the rule forbids a side some moves.
func (r Rule) Restricts(c Color) bool { return r == Renju && c == Black || r == Omok && c != None }

// LongLinesWin reports whether a side wins by six or more in a row.
func (r Rule) LongLinesWin(c Color) bool {
	return r == Freestyle || r == Caro6 || r == Renju && c == White
}

// EndsBlock reports whether the opponent's stones at both ends of a five keep it from winning.
func (r Rule) EndsBlock() bool { return r == Caro || r == Caro6 }

// wins reports whether an unbroken line of c's stones wins.
func (r Rule) wins(b *board, line run, c Color) bool {
	if line.length == five {
		return !r.EndsBlock() || !b.isBlocked(line, c)
	}
	return line.length > five && r.LongLinesWin(c)
}
