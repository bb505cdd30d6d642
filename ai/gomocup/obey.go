package gomocup

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
)

// server is the engine's side of a conversation.
type server struct {
	Options
	seeds *rand.Rand
	terms terms

	// engine is nil until START.
	engine   *ai.Engine
	size     int
	position position
	// tableMB is the size of the engine's tables, and played is set by its first turn.
	tableMB int
	played  bool

	// board is a command such as BOARD and its rows, until DONE. It holds at most one row past maxRows.
	board    []line
	answered time.Time
}

// obey returns the reply to a command, which is empty if it needs none. A command that fails changes nothing.
func (s *server) obey(ctx context.Context, command line) (string, error) {
	if s.board != nil && command.word != "DONE" {
		if len(s.board[1:]) <= maxRows {
			s.board = append(s.board, command)
		}
		return "", nil
	}
	switch command.word {
	case "START":
		width, height, both := strings.Cut(command.rest, " ")
		if both && width != height {
			return "", errors.New("the board must be square, such as START 15")
		}
		return s.start(width)
	case "RECTSTART":
		sides, ok := parseNumbers(command.rest, 2)
		if !ok || sides[0] != sides[1] {
			return "", errors.New("the board must be square, such as RECTSTART 15,15")
		}
		return s.start(strconv.Itoa(sides[0]))
	case "RESTART":
		if s.engine == nil {
			return "", errNotStarted
		}
		return s.start(strconv.Itoa(s.size))
	case "INFO":
		return s.info(command.rest), nil
	case "BEGIN":
		return s.begin(ctx, command)
	case "TURN":
		return s.turn(ctx, command)
	case "BOARD", "SWAP2BOARD", "YXBOARD", "YXQUERYDATABASEALL":
		s.board = []line{command}
		return "", nil
	case "DONE":
		return s.done(ctx)
	case "TAKEBACK":
		return s.takeBack(command.rest)
	case "ABOUT":
		return fmt.Sprintf(`name="Gomoku Bot", version=%q`, s.Version), nil
	case "YXSHOWINFO":
		return s.yixinInfo(), nil
	case "YXSHOWFORBID":
		return s.showForbidden()
	case "YXNBEST":
		return s.bestMoves(ctx, command.rest, command.read)
	case "YXHASHCLEAR":
		if s.engine != nil {
			s.engine.Reset(s.seeds.Uint64())
		}
		return "", nil
	default:
		return fmt.Sprintf("UNKNOWN %q: the commands are START, RECTSTART, RESTART, BEGIN, TURN, BOARD, SWAP2BOARD, TAKEBACK, INFO, ABOUT, STOP, END, YXBOARD, YXSHOWFORBID, YXNBEST, YXSHOWINFO and YXHASHCLEAR", command.word), nil
	}
}

func (s *server) start(sizeText string) (string, error) {
	size, err := strconv.Atoi(sizeText)
	if err != nil {
		return "", fmt.Errorf("START needs a size from %d to %d, such as START 15", game.MinSize, game.MaxSize)
	}
	// The rule often comes after START, on the first move's clock, so get ready for any.
	for rule := range ruleBits {
		empty, err := game.New(rule, size)
		if err != nil {
			return "", err
		}
		ai.NewEngine(0).Prepare(empty, ai.Level{Network: s.Level.Network})
	}
	if s.engine == nil {
		s.engine = ai.NewEngine(s.seeds.Uint64())
	} else {
		s.engine.Reset(s.seeds.Uint64())
		s.terms.restartClock()
	}
	s.size, s.position = size, position{}
	s.fitTablesToGame()
	return "OK", nil
}

// info never answers ERROR, which a manager would take as the reply to its next command.
func (s *server) info(text string) string {
	key, value, _ := strings.Cut(strings.ToLower(text), " ")
	if err := s.terms.set(key, value); err != nil {
		return "MESSAGE " + err.Error()
	}
	return ""
}

func (s *server) arrange(pos position) (game.Game, error) {
	if s.engine == nil {
		return game.Game{}, errNotStarted
	}
	rule, err := s.terms.rule()
	if err != nil {
		return game.Game{}, err
	}
	empty, err := game.New(rule, s.size)
	if err != nil {
		return game.Game{}, err
	}
	return pos.arrange(empty)
}

func (s *server) begin(ctx context.Context, command line) (string, error) {
	g, err := s.arrange(s.position)
	if err != nil {
		return "", err
	}
	if g.Len() > 0 {
		return "", errors.New("BEGIN needs an empty board: send RESTART first")
	}
	return s.move(ctx, g, command.read)
}

func (s *server) turn(ctx context.Context, command line) (string, error) {
	g, err := s.arrange(s.position)
	if err != nil {
		return "", err
	}
	p, err := parsePoint(command.rest, s.size)
	if err != nil {
		return "", err
	}
	if g, err = g.Play(p); err != nil {
		return "", fmt.Errorf("%s: %w", command.rest, err)
	}
	return s.move(ctx, g, command.read)
}

func (s *server) done(ctx context.Context) (string, error) {
	board := s.board
	s.board = nil
	switch {
	case board == nil:
		return "", errors.New("DONE ends a position: send BOARD first")
	case s.engine == nil:
		return "", errNotStarted
	case len(board[1:]) > maxRows:
		return "", fmt.Errorf("%s has more than %d rows: send one for each stone, then DONE", board[0].word, maxRows)
	case board[0].word == "SWAP2BOARD":
		return s.swap2(ctx, board[1:], board[0].read)
	case board[0].word == "YXBOARD":
		return "", s.setBoard(board[1:])
	case board[0].word == "YXQUERYDATABASEALL":
		return "", nil // Yixin-Board asks after each move; with no database there is nothing to list
	}
	pos, err := parseBoard(board[1:], s.size)
	if err != nil {
		return "", err
	}
	g, err := s.arrange(pos)
	if err != nil {
		return "", err
	}
	return s.move(ctx, g, board[0].read)
}

func (s *server) takeBack(text string) (string, error) {
	if s.engine == nil {
		return "", errNotStarted
	}
	p, err := parsePoint(text, s.size)
	if err != nil {
		return "", err
	}
	if !s.position.remove(p) {
		return "", fmt.Errorf("there is no stone on %s", text)
	}
	return "OK", nil
}
