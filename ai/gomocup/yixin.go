package gomocup

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"time"

	"gomokubot/game/record"
)

// This file has the commands that Yixin-Board adds to the protocol.

// yixinRenju is its INFO rule for renju. To Gomocup, 2 is a continuous game, which Serve does not play.
const yixinRenju = 2

// maxBestMoves bounds YXNBEST.
const maxBestMoves = 20

// yixinInfo answers YXSHOWINFO. Yixin-Board takes the range of its setting for threads from it.
func (s *server) yixinInfo() string {
	return fmt.Sprintf("MESSAGE Gomoku Bot %s\nMESSAGE INFO MAX_THREAD_NUM %d", s.Version, runtime.NumCPU())
}

// setBoard takes YXBOARD's rows, in which the first stone is black's. The position may be finished.
func (s *server) setBoard(rows []line) error {
	own, opponent, err := parseStones(rows, s.size)
	if err != nil {
		return err
	}
	pos := position{black: own, white: opponent}
	if len(rows) > 0 {
		if fields, _ := parseNumbers(rows[0].text, 3); fields[2] == opponentStone {
			pos = position{black: opponent, white: own}
		}
	}
	if err := pos.checkCounts(); err != nil {
		return err
	}
	s.position = pos
	return nil
}

// showForbidden answers YXSHOWFORBID, with two digits for x and two for y.
func (s *server) showForbidden() (string, error) {
	if s.engine == nil {
		return "", errNotStarted
	}
	var points strings.Builder
	// Yixin-Board also asks about finished games, which have no such points.
	if g, err := s.arrange(s.position); err == nil && g.Restricted() == g.Turn() {
		for _, p := range g.Forbidden() {
			fmt.Fprintf(&points, "%02d%02d", p.Col, s.size-1-p.Row)
		}
	}
	return "FORBID " + points.String() + ".", nil
}

// bestMoves answers YXNBEST with a MESSAGE for each of the best moves, and plays the first.
func (s *server) bestMoves(ctx context.Context, count string, asked time.Time) (string, error) {
	n, err := strconv.Atoi(count)
	if err != nil || n < 1 {
		return "", errors.New("YXNBEST needs a number of moves, such as YXNBEST 3")
	}
	g, err := s.arrange(s.position)
	if err != nil {
		return "", err
	}
	level, clock := s.allowance(g, asked)
	analysis, err := s.engine.Analyze(ctx, g, level, min(n, maxBestMoves))
	if err != nil {
		return "", err
	}
	var messages strings.Builder
	for i, found := range analysis.Lines {
		fmt.Fprintf(&messages, "MESSAGE (%d) %.0f%% | %s\n", i+1, 100*found.Chance(), strings.ToUpper(record.FormatList(found.Moves)))
	}
	move, err := s.place(g, clock, analysis.Lines[0].Moves[0])
	return messages.String() + move, err
}
