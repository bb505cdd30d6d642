package conditional

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// longestText is the most characters that one request may hold.
const longestText = 1000

// fold evens out case, and the full-width forms of East Asian keyboards.
func fold(typed string) string { return strings.ToLower(strings.TrimSpace(norm.NFKC.String(typed))) }

var (
	gameNumber = regexp.MustCompile(`^#(\d{1,18})[\s:,]*`)
	clearing   = regexp.MustCompile(`^(?:clear|delete|remove|cancel|none|off|清除|删除|クリア|削除|지우기|삭제|очистить|удалить|xóa|xoá)(?:\s+all|\s*(\d{1,4}))?$`)
)

// cutGame takes a game's number, as in "#12", off the start of a folded text.
func cutGame(typed string) (_ match.ID, rest string) {
	found := gameNumber.FindStringSubmatch(typed)
	if found == nil {
		return 0, typed
	}
	id, _ := strconv.ParseUint(found[1], 10, 64)
	return match.ID(id), typed[len(found[0]):]
}

type token int

const (
	point token = iota
	pass
	ifWord
	thenWord
	comma
	lineBreak
	filler
)

// tokens are tried in order.
var tokens = []struct {
	token
	*regexp.Regexp
}{
	{point, regexp.MustCompile(`^\pL ?\d+`)},
	{thenWord, regexp.MustCompile(`^(?:-*>|→|then|那么|就|则|ならば?|이면|라면|면|тогда|то|thì)`)},
	{pass, regexp.MustCompile(`^(?:--|pass)`)},
	{ifWord, regexp.MustCompile(`^(?:if|如果|若|もし|만약|если|nếu)`)},
	{comma, regexp.MustCompile(`^[,、]`)},
	{lineBreak, regexp.MustCompile(`^(?:[;\n|/。]|or\b|или)`)},
	{filler, regexp.MustCompile(`^(?:and\b|\d+[.)]|[^\pL\d])`)},
	{point, regexp.MustCompile(`^\d+\pL(?:$|[^\pL\d]?\b)`)},
}

func nextToken(typed string) (_ token, word string) {
	for _, t := range tokens {
		if word := t.FindString(typed); word != "" {
			return t.token, word
		}
	}
	return filler, ""
}

// readLines reads a folded text. After a reply, "if" begins another line, and so does a comma, unless commas
// part all the moves. "then" goes on with the same line. No line that it returns is empty.
func readLines(typed string, g game.Game, ownTurn bool) (lines []line, _ error) {
	var current line
	// between has the tokens since the last move. listed is set if only a comma came before that move.
	between, listed := map[token]bool{}, false
	for rest := typed; rest != ""; {
		kind, word := nextToken(rest)
		if word == "" {
			return nil, command.Refuse("if.unreadable", text.Args{"Typed": text.Excerpt(strings.Fields(rest)[0])})
		}
		if rest = rest[len(word):]; kind != point && kind != pass {
			between[kind] = true
			continue
		}
		move := game.Pass
		if kind == point {
			var err error
			if move, err = game.ParsePoint(word, g.Size()); err != nil {
				return nil, command.RefuseMove(err, g, word, move)
			}
		}
		another := isWhole(current, ownTurn) && !between[thenWord] && (between[ifWord] || between[comma] && !listed)
		if len(current) > 0 && (another || between[lineBreak]) {
			lines, current = append(lines, current), nil
		}
		current, listed = append(current, move), between[comma] && !between[thenWord]
		clear(between)
	}
	if len(current) == 0 {
		return nil, command.Refuse("if.unreadable", text.Args{"Typed": text.Excerpt(typed)})
	}
	return append(lines, current), nil
}
