package record

import (
	"regexp"
	"slices"
	"strings"

	"gomokubot/game"
)

// ruleSource is how much a file says of its rule.
type ruleSource uint8

const (
	// unsaid is a list's, which is typed together with its command.
	unsaid ruleSource = iota
	// omitted is worth a note only if another rule would have changed the game.
	omitted
	// unknown is a name that means nothing here.
	unknown
	// customary is the rule of those who use the format.
	customary
	// labelled is the name of a league or a tournament's rule, which yields to the command.
	labelled
	// stated is SGF's RU, which does not.
	stated
)

// ruleNames reads a name, an opening rule of renju, or Gomocup's number. The first match counts.
var ruleNames = []struct {
	names *regexp.Regexp
	rule  game.Rule
}{
	{regexp.MustCompile(`无禁`), game.Freestyle}, // "no forbidden moves", which may go with the word for renju
	{regexp.MustCompile(`renju|^rif|soosyrv|yamaguchi|taraguchi|tarannikov|sakata|^4$|连珠|連珠|有禁`), game.Renju},
	{regexp.MustCompile(`^omok`), game.Omok}, // not within "gomoku"
	{regexp.MustCompile(`caro-?6`), game.Caro6},
	{regexp.MustCompile(`caro|^[89]$`), game.Caro},
	{regexp.MustCompile(`free|fastgame|^0$`), game.Freestyle},
	{regexp.MustCompile(`standard|^1$`), game.Standard},
}

// negation marks a name that says what the rule is not, as "Gomoku (no renju)" does.
var negation = regexp.MustCompile(`(?i)\b(no|non|not|without)[\s-]+(renju|caro|standard|free)`)

// plain is a value in lower case and without spaces.
func plain(value string) string { return strings.ToLower(strings.Join(strings.Fields(value), "")) }

// nameRule takes the rule that a file names.
func (t *transcript) nameRule(name string, source ruleSource) {
	t.ruleText, t.ruleSource = name, unknown
	if negation.MatchString(name) {
		return
	}
	name = plain(name)
	for _, known := range ruleNames {
		if known.names.MatchString(name) {
			t.rule, t.ruleSource = known.rule, source
			return
		}
	}
}

// rules returns those to try in turn.
func (t transcript) rules(d Defaults) []game.Rule {
	switch {
	case t.ruleSource == stated, t.ruleSource == labelled && !d.RuleGiven:
		return []game.Rule{t.rule}
	case t.ruleSource == customary && !d.RuleGiven:
		return slices.Compact([]game.Rule{t.rule, d.Rule})
	default:
		return []game.Rule{d.Rule}
	}
}

// ruleNote says how r came by its rule, if that could surprise.
func (t transcript) ruleNote(r Record, d Defaults) (NoteKind, bool) {
	switch {
	case d.RuleGiven && t.ruleSource == stated:
		return ruleKept, t.rule != d.Rule
	case d.RuleGiven:
		return ruleOverruled, t.ruleSource == labelled && t.rule != d.Rule
	case t.ruleSource == unknown:
		return ruleUnknown, true
	default:
		return ruleAssumed, t.ruleSource == customary || t.ruleSource == omitted && ruleMatters(r)
	}
}

// ruleMatters reports whether one of the common rules would have ended the game otherwise.
func ruleMatters(r Record) bool {
	return r.Foul != nil || slices.ContainsFunc([]game.Rule{game.Freestyle, game.Standard, game.Renju}, func(rule game.Rule) bool {
		other, err := game.New(rule, r.Game.Size(), r.Game.Moves()...)
		return err != nil || other.Winner() != r.Game.Winner()
	})
}
