package record

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gomokubot/game"
)

// PlayOK writes tags as chess's PGN does, and then numbered pairs of turns, one for each seat. A turn is a
// stone, a choice of color or "--", which in the opening is no pass. "Black" and the result mean the first seat.
var (
	playOKStart = regexp.MustCompile(`(?i)\[(?:Event|Site|Date|Black|White|Result|GameType) +"|^\s*1\.\s*[a-t]\d+\s[\w\s.-]*\s(?:white|black)\s+(?:\d+\.|--)`)
	playOKTag   = regexp.MustCompile(`^\[(\w+) +"([^\n]{0,200}?)"\]`)
	playOKWord  = regexp.MustCompile(`^(?:(\d+)\.|[^\s\[]+|\[)`)
	// playOKType is the kind of game, of which the sixties are five in a row, and the board's size.
	playOKType = regexp.MustCompile(`^6\d(?:,(\d+))?(?:,|$)`)
)

// playOKOpening is the most stones that an opening puts on the board.
const playOKOpening = 5

type playOKGame struct {
	title, gameType, result string
	turns                   []string
	// damaged is the first broken tag or wrong move number.
	damaged string
}

func readPlayOK(text string, d Defaults) iter.Seq2[Record, *Error] {
	return func(yield func(Record, *Error) bool) {
		start := playOKStart.FindStringIndex(text)[0]
		title := text[:start]
		for text = strings.TrimSpace(text[start:]); text != ""; title = "" {
			g := playOKGame{title: title}
			text = g.scan(text)
			if !yield(g.replay(d)) {
				return
			}
		}
	}
}

// scan reads one game, which ends at its result or at the next one's tags, and returns the rest.
func (g *playOKGame) scan(text string) string {
	for ; text != ""; text = strings.TrimSpace(text) {
		if tag := playOKTag.FindStringSubmatch(text); tag != nil {
			if g.turns != nil {
				break
			}
			switch text = text[len(tag[0]):]; strings.ToLower(tag[1]) {
			case "gametype":
				g.gameType = tag[2]
			case "result":
				g.result = tag[2]
			}
			continue
		}
		word := playOKWord.FindStringSubmatch(text)
		at := text
		switch text = text[len(word[0]):]; {
		case word[0] == "[": // a damaged tag, which spoils the rest of its line
			line, rest, _ := strings.Cut(at, "\n")
			g.damage(line)
			text = rest
		case word[1] != "":
			if len(g.turns)%2 != 0 || word[1] != strconv.Itoa(len(g.turns)/2+1) {
				g.damage(at)
			}
		case slices.Contains([]string{"1-0", "0-1", "1/2-1/2", "*"}, word[0]):
			g.result = word[0]
			return strings.TrimSpace(text)
		default:
			g.turns = append(g.turns, strings.ToLower(word[0]))
		}
	}
	return text
}

func (g *playOKGame) damage(text string) {
	if g.damaged == "" {
		g.damaged = text
	}
}

func (g *playOKGame) replay(d Defaults) (Record, *Error) {
	t := transcript{rule: game.Standard, ruleSource: customary, size: d.Size}
	if g.gameType != "" {
		kind := playOKType.FindStringSubmatch(g.gameType)
		if kind == nil {
			return Record{}, refuse(OtherGame, 0, "GameType "+g.gameType)
		}
		if size, err := strconv.Atoi(kind[1]); err == nil {
			t.size = size
		}
	}
	if g.damaged != "" {
		return Record{}, refuse(Malformed, 0, g.damaged)
	}
	t.skip(g.title)
	swapped, err := g.readTurns(&t)
	if err != nil {
		return Record{}, err
	}
	if t.noteResult(g.result); swapped && t.winner != game.None {
		t.winner = t.winner.Opponent()
	}
	return t.replay(d)
}

// readTurns reports whether the first seat ended up with white.
func (g *playOKGame) readTurns(t *transcript) (swapped bool, _ *Error) {
	pass := game.Pass.String()
	// Under renju the first seat places three stones alone, and later two fifths are offered, of which one is named again.
	offers := 0
	if len(g.turns) > 3 && g.turns[1] == pass && g.turns[3] == pass {
		t.rule, offers = game.Renju, 2
	}
	for i, turn := range g.turns {
		firstSeat := i%2 == 0
		switch {
		case turn == "black" || turn == "white":
			swapped = firstSeat != (turn == "black")
		case turn == pass && len(t.moves) <= playOKOpening:
		case turn == pass:
			t.moves = append(t.moves, move{game.Pass, turn})
			continue
		case offers > 0 && len(t.moves) == playOKOpening-1:
			offers--
		default:
			p, err := game.ParsePoint(turn, t.size)
			if err != nil {
				return false, refuse(BadPoint, len(t.moves)+1, turn)
			}
			if len(t.moves) >= playOKOpening {
				swapped = firstSeat != (len(t.moves)%2 == 0)
			}
			t.moves = append(t.moves, move{p, turn})
			continue
		}
		t.note(openingSteps, "")
	}
	return swapped, nil
}
