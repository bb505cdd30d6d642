package gomocup

import (
	"context"
	"fmt"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
)

// swap2 answers SWAP2BOARD, whose rows are the stones in the order played. The
// reply is the stones to add, SWAP to take black, or white's move to take white.
func (s *server) swap2(ctx context.Context, rows []line, asked time.Time) (string, error) {
	g, err := s.parseOpening(rows)
	if err != nil {
		return "", err
	}
	level, clock := s.allowance(g, asked)
	deadline := time.Now().Add(level.Time)
	if g.Len() > 0 { // keep half for white's move
		level.Time, level.Nodes = level.Time/2, (level.Nodes+1)/2
	}
	decision, err := ai.Swap2(ctx, g, level, s.seeds.Uint64())
	if err != nil {
		return "", err
	}
	switch decision.Take {
	case game.Black:
		_, err := s.place(g, clock)
		return "SWAP", err
	case game.White:
		level.Time = max(time.Until(deadline), 0)
		p, err := s.engine.Choose(ctx, g, level)
		if err != nil {
			return "", err
		}
		return s.place(g, clock, p)
	default:
		return s.place(g, clock, decision.Stones...)
	}
}

func (s *server) parseOpening(rows []line) (game.Game, error) {
	g, err := s.arrange(position{})
	if err != nil {
		return g, err
	}
	for _, row := range rows {
		p, err := parsePoint(row.text, s.size)
		if err != nil {
			return g, err
		}
		if g, err = g.Play(p); err != nil {
			return g, fmt.Errorf("%s: %w", row.text, err)
		}
	}
	return g, nil
}
