package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// member is one of the two people in a scenario.
type member int

const first, second member = 0, 1

// stage is a platform with the real program behind it, as a scenario uses it. Each
// method does what a person would do there.
type stage interface {
	// command takes options as name:value. The value "other" is the other member.
	command(who member, name string, options ...string)
	// press uses the newest button with a label, once there is one.
	press(who member, label string)
	// sees waits until the member has been shown the words.
	sees(who member, words string)
	// crash kills the program and starts it again.
	crash()
}

var stages = map[string]func(*testing.T) stage{
	"discord": newDiscordStage, "telegram": newTelegramStage, "web": newWebStage, "terminal": newTerminalStage,
}

func beginDuel(s stage, options ...string) {
	s.command(first, "start", append(options, "opponent:other", "color:black")...)
	s.press(second, "Accept")
	s.sees(first, "accepted the challenge")
}

// alternate plays moves from the one with the given number.
func alternate(s stage, from int, points string) {
	for i, point := range strings.Fields(points) {
		who := member((from + i + 1) % 2)
		s.command(who, "move", "point:"+point)
		s.sees(1-who, fmt.Sprintf("Move %d: %s played %s", from+i, []string{"black", "white"}[who], point))
	}
}

var scenarios = map[string]func(stage){
	"a game against the AI, with a hint and an undo": func(s stage) {
		s.command(first, "start", "rule:standard")
		s.sees(first, "Standard")
		s.command(first, "move", "point:H8")
		s.sees(first, "answered h8")
		s.command(first, "move", "point:h8")
		s.sees(first, "h8 is taken")
		s.command(first, "hint")
		s.sees(first, "With a hint")
		s.command(first, "undo")
		s.sees(first, "took back a move")
	},
	"a rated game through a crash, and its review": func(s stage) {
		beginDuel(s)
		alternate(s, 1, "h8 h9 i8 i9")
		s.crash()
		alternate(s, 5, "j8 a1 k8 g8 l8")
		s.sees(second, "(+162)")
		s.press(second, "Review")
		s.sees(second, "6. a1 (white) gave black a forced win")
		s.command(first, "stats")
		s.sees(first, "1 won, 0 drawn, 0 lost")
	},
	"consent to an undo and to a draw": func(s stage) {
		beginDuel(s, "size:9")
		alternate(s, 1, "e5 d4 c3")
		s.command(first, "move", "point:a1")
		s.sees(first, "not your turn")
		s.command(first, "undo")
		s.sees(second, "asks to take back")
		s.press(second, "Decline")
		s.sees(first, "declined the undo")
		s.command(second, "offer-draw")
		s.sees(first, "offers a draw")
		s.press(first, "Accept")
		s.sees(second, "by agreement")
		s.command(second, "export")
		s.sees(second, "e5 d4 c3")
	},
	"a forbidden move, and a resignation": func(s stage) {
		s.command(first, "start", "rule:renju", "moves:g8a1i8a3h7a5h9a7")
		s.sees(first, "Move 8")
		s.command(first, "move", "point:h8")
		s.sees(first, "double three")
		s.command(first, "move", "point:o15")
		s.sees(first, "answered o15")
		s.command(first, "resign")
		s.sees(first, "This game counts for no record")
		s.press(first, "Resign")
		s.sees(first, "resigned, so AI")
	},
	"a swap2 opening": func(s stage) {
		beginDuel(s, "opening:swap2")
		for i, point := range []string{"h8", "h9", "i10"} {
			s.command(first, "move", "point:"+point)
			s.sees(first, fmt.Sprintf("Move %d", i+1))
		}
		s.press(second, "Take white")
		s.sees(first, "took white")
		alternate(s, 4, "g7")
	},
	"a soosyrv8 opening through a crash": func(s stage) {
		beginDuel(s, "opening:soosyrv8")
		s.command(first, "move", "point:h8h9i8")
		s.sees(second, "Or swap colors")
		s.command(second, "move", "point:i9")
		s.sees(second, "declare how many")
		s.press(second, "8")
		s.sees(first, "offer fifth 1 of 8")
		s.command(first, "move", "point:swap")
		s.sees(second, "swapped colors")
		s.command(second, "move", "point:g8 j8")
		s.sees(second, "j8 is symmetrical to g8")
		s.command(second, "move", "point:g8 g7 g6 g5")
		s.sees(second, "offer fifth 5 of 8")
		s.crash()
		s.command(second, "move", "point:a1 a2 a3 a4")
		s.sees(first, "keep one")
		s.press(first, "g7")
		s.sees(second, "kept g7")
	},
	"a puzzle": func(s stage) {
		s.command(second, "puzzle", "difficulty:easy")
		s.sees(second, "Force a win")
		s.press(second, "Solution")
		s.sees(second, "The win starts with")
	},
	"a language of one's own, and being forgotten": func(s stage) {
		s.command(first, "preferences", "language:ru")
		s.sees(first, "language: ru")
		s.command(first, "help")
		s.sees(first, "пять")
		s.command(second, "delete-my-data")
		s.press(second, "Delete my data")
		s.sees(second, "Your data is deleted")
	},
}

func TestEveryScenarioOnEveryPlatform(t *testing.T) {
	t.Parallel()
	for platform, open := range stages {
		for name, play := range scenarios {
			t.Run(platform+"/"+name, func(t *testing.T) { play(open(t)) })
		}
	}
}
