package game_test

import (
	"errors"
	"slices"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
)

const (
	blackFive = "h8 a1 i8 a3 j8 a5 k8 a7 l8"
	blackSix  = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8"
	whiteSix  = "a1 c8 a3 d8 a5 e8 a7 g8 a9 h8 a11 f8"

	closedFive = "h8 f8 g8 l8 i8 a1 j8 a3 k8"
)

func TestResults(t *testing.T) {
	type rules = []game.Rule
	tests := []struct {
		name     string
		rules    rules
		moves    string
		winner   game.Color
		line     string
		overline bool
	}{
		{"empty board", game.Rules(), "", game.None, "", false},
		{"four", game.Rules(), "h8 a1 i8 a3 j8 a5 k8", game.None, "", false},
		{"row", game.Rules(), blackFive, game.Black, "h8 i8 j8 k8 l8", false},
		{"column on the edge", game.Rules(), "o15 a1 o14 a3 o12 a5 o11 a7 o13", game.Black, "o11 o12 o13 o14 o15", false},
		{"rising diagonal", game.Rules(), "o1 a1 o3 b2 o5 c3 o7 d4 o9 e5", game.White, "a1 b2 c3 d4 e5", false},
		{"falling diagonal", game.Rules(), "o1 a1 n2 a3 m3 a5 l4 a7 k5", game.Black, "k5 l4 m3 n2 o1", false},
		{"five closed at both ends", rules{game.Freestyle, game.Standard, game.Renju}, closedFive, game.Black, "g8 h8 i8 j8 k8", false},
		{"a blocked five does nothing", rules{game.Caro}, closedFive, game.None, "", false},
		{"five closed at one end", game.Rules(), "h8 f8 g8 m8 i8 a1 j8 a3 k8", game.Black, "g8 h8 i8 j8 k8", false},
		{"the edge is no block", game.Rules(), "a8 f8 b8 a1 c8 a3 d8 a5 e8", game.Black, "a8 b8 c8 d8 e8", false},
		{"no wrapping round the edge", game.Rules(), "m8 h1 n8 h3 o8 h5 a9 h7 b9", game.None, "", false},
		{"black's six wins", rules{game.Freestyle}, blackSix, game.Black, "c8 d8 e8 f8 g8 h8", false},
		{"black's six does nothing", rules{game.Standard, game.Caro}, blackSix, game.None, "", true},
		{"play goes on after six", rules{game.Standard, game.Caro}, blackSix + " o1", game.None, "", false},
		{"white's six wins", rules{game.Freestyle, game.Renju}, whiteSix, game.White, "c8 d8 e8 f8 g8 h8", false},
		{"white's six does nothing", rules{game.Standard, game.Caro}, whiteSix, game.None, "", true},
		{
			"five beats the double three", game.Rules(),
			"d8 a1 e8 a3 f8 a5 g8 a7 h9 a9 h10 a11 i9 a13 j10 a15 h8", game.Black, "d8 e8 f8 g8 h8", false,
		},
		{
			"five beats the overline", rules{game.Standard, game.Renju, game.Caro},
			"c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f9 a11 f10 a13 f11 a15 f12 o1 f8", game.Black, "f8 f9 f10 f11 f12", false,
		},
	}
	for _, test := range tests {
		for _, rule := range test.rules {
			t.Run(test.name+"/"+rule.String(), func(t *testing.T) {
				g := gametest.Play(t, rule, test.moves)
				if g.Winner() != test.winner || g.Over() != (test.winner != game.None) {
					t.Errorf("winner %v, over %t; want winner %v", g.Winner(), g.Over(), test.winner)
				}
				if got := record.FormatList(g.WinningLine()); got != test.line {
					t.Errorf("winning line %q, want %q", got, test.line)
				}
				if g.MadeOverline() != test.overline {
					t.Errorf("MadeOverline() = %t, want %t", g.MadeOverline(), test.overline)
				}
			})
		}
	}
}

func TestMadeBlockedFive(t *testing.T) {
	for _, test := range []struct {
		name  string
		rule  game.Rule
		moves string
		want  bool
	}{
		{"empty board", game.Caro, "", false},
		{"black's", game.Caro, closedFive, true},
		{"white's", game.Caro, "a1 b2 g7 c3 o1 d4 o3 e5 o5 f6", true},
		{"a move later", game.Caro, closedFive + " a5", false},
		{"it wins", game.Standard, closedFive, false},
		{"a blocked four", game.Caro, "h8 f8 g8 k8 i8 a1 j8", false},
		{"a blocked six", game.Caro, "c8 b8 d8 i8 e8 a5 g8 a7 h8 a9 f8", false},
		{"another line wins", game.Caro, "h8 f8 g8 l8 i8 a1 j8 a3 k9 a5 k10 a7 k11 a9 k12 a11 k8", false},
	} {
		if got := gametest.Play(t, test.rule, test.moves).MadeBlockedFive(); got != test.want {
			t.Errorf("%s: got %t", test.name, got)
		}
	}
}

// fillWithoutFive returns moves that fill a board in a pattern with no five.
func fillWithoutFive(size int) []game.Point {
	var black, white []game.Point
	for _, p := range allPoints(size) {
		if (p.Col+2*p.Row)%4 < 2 {
			black = append(black, p)
		} else {
			white = append(white, p)
		}
	}
	var moves []game.Point
	for i, p := range black {
		moves = append(moves, p)
		if i < len(white) {
			moves = append(moves, white[i])
		}
	}
	return moves
}

func TestFullBoardIsADraw(t *testing.T) {
	g := newGame(t, game.Freestyle, 15, fillWithoutFive(15))
	if g.Len() != 225 || !g.Over() || g.Winner() != game.None {
		t.Errorf("after %d moves: over %t, winner %v; want a draw on move 225", g.Len(), g.Over(), g.Winner())
	}
	if g.Undo(1).Over() {
		t.Error("the game is over with a point left")
	}
}

// trade gives each side the other's point in a list of moves.
func trade(t *testing.T, moves []game.Point, a, b string) {
	t.Helper()
	i, j := slices.Index(moves, gametest.Point(t, a)), slices.Index(moves, gametest.Point(t, b))
	moves[i], moves[j] = moves[j], moves[i]
}

func TestWinOnTheLastPointIsNoDraw(t *testing.T) {
	moves := fillWithoutFive(9) // black has a1 b1 e1 f1, and plays i9 last
	trade(t, moves, "c1", "f1")
	trade(t, moves, "d1", "i9")

	g := newGame(t, game.Freestyle, 9, moves)
	if g.Len() != 81 || g.Winner() != game.Black {
		t.Errorf("after %d moves the winner is %v, want black on move 81", g.Len(), g.Winner())
	}
}

func TestOnlyForbiddenPointsLeftIsADraw(t *testing.T) {
	moves := fillWithoutFive(9)
	trade(t, moves, "c1", "a9")
	trade(t, moves, "d1", "i9") // the last point would make six, a1 to f1

	for rule, wantOver := range map[game.Rule]bool{game.Renju: true, game.Standard: false} {
		if g := newGame(t, rule, 9, moves[:80]); g.Over() != wantOver || g.Winner() != game.None {
			t.Errorf("under %v: over %t, winner %v", rule, g.Over(), g.Winner())
		}
	}
}

func TestRefusedMovesChangeNothing(t *testing.T) {
	tests := []struct {
		name, moves string
		point       game.Point
		want        error
	}{
		{"own stone", "h8 i9", game.Point{Col: 7, Row: 7}, game.ErrOccupied},
		{"opponent's stone", "h8", game.Point{Col: 7, Row: 7}, game.ErrOccupied},
		{"left", "h8", game.Point{Col: -1, Row: 7}, game.ErrOffBoard},
		{"right", "h8", game.Point{Col: 15, Row: 7}, game.ErrOffBoard},
		{"below", "h8", game.Point{Col: 7, Row: -1}, game.ErrOffBoard},
		{"above", "h8", game.Point{Col: 7, Row: 15}, game.ErrOffBoard},
		{"finished game", blackFive, game.Point{Col: 0, Row: 8}, game.ErrOver},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			g := gametest.Play(t, game.Freestyle, test.moves)
			after, err := g.Play(test.point)
			if !errors.Is(err, test.want) {
				t.Errorf("Play gave %v, want %v", err, test.want)
			}
			wantSame(t, after, g)
			if _, err := game.New(game.Freestyle, 15, append(g.Moves(), test.point)...); !errors.Is(err, test.want) {
				t.Errorf("New gave %v, want %v", err, test.want)
			}
		})
	}
}

func TestNewRefusesImpossibleSettings(t *testing.T) {
	for _, size := range []int{-1, 0, 8, 21} {
		if _, err := game.New(game.Freestyle, size); err == nil {
			t.Errorf("size %d is accepted", size)
		}
	}
	if _, err := game.New(game.Rule(200), 15); err == nil {
		t.Error("an unknown rule is accepted")
	}
}

func TestStonesTakenBackDoNotCount(t *testing.T) {
	g := gametest.Play(t, game.Freestyle, "h8 a1 i8 a3 j8 a5 k8 a7").Undo(2)
	for _, name := range []string{"o15", "a7", "l8"} {
		g = play(t, g, gametest.Point(t, name))
	}
	if g.Over() {
		t.Errorf("%v won with a stone that was taken back", g.Winner())
	}
}

func TestUndoStaysWithinTheGame(t *testing.T) {
	g := gametest.Play(t, game.Renju, blackFive)
	wantSame(t, g.Undo(0), g)
	wantSame(t, g.Undo(-1), g)
	wantSame(t, g.Undo(100), gametest.Play(t, game.Renju, ""))
}

func TestCenter(t *testing.T) {
	for size, want := range map[int]string{9: "e5", 15: "h8", 20: "k11"} {
		if got := newGame(t, game.Freestyle, size, nil).Center().String(); got != want {
			t.Errorf("the center of size %d is %s, want %s", size, got, want)
		}
	}
}
