package gomocup

import (
	"context"
	"strings"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
)

// turnClock is when a turn's clock started, and how much of it the engine means to use.
type turnClock struct {
	started time.Time
	planned time.Duration
}

// move plays in g, on a clock that has run since it was asked to.
func (s *server) move(ctx context.Context, g game.Game, asked time.Time) (string, error) {
	level, clock := s.allowance(g, asked)
	stretched := s.terms.stretch(level)
	clock.planned += stretched.Time - level.Time
	p, err := s.engine.Choose(ctx, g, stretched)
	if err != nil {
		return "", err
	}
	return s.place(g, clock, p)
}

// allowance returns the level for what is left of a turn in g.
func (s *server) allowance(g game.Game, asked time.Time) (ai.Level, turnClock) {
	if asked.Before(s.answered) {
		asked = s.answered // a script sends its commands without waiting for the replies
	}
	empties := g.Size()*g.Size() - g.Len()
	level := s.terms.apply(s.Level, (empties+1)/2)
	clock := turnClock{asked, level.Time}
	s.fitTablesToTurn(level)
	level.MemoryMB, s.played = s.tableMB, true
	level.Time = max(level.Time-time.Since(asked), 0)
	if level.Time == 0 {
		level.Nodes = 1 // or it would search on until its first look at the clock
	}
	return level, clock
}

// place ends a turn by adding stones to g, and returns the reply that names them.
func (s *server) place(g game.Game, clock turnClock, stones ...game.Point) (_ string, err error) {
	names := make([]string, len(stones))
	for i, p := range stones {
		if g, err = g.Play(p); err != nil {
			return "", err
		}
		names[i] = formatPoint(p, s.size)
	}
	s.position = positionOf(g)
	s.terms.spend(time.Since(clock.started), clock.planned)
	return strings.Join(names, " "), nil
}
