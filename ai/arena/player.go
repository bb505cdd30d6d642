package arena

import (
	"context"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/gomocup"
	"gomokubot/game"
)

// Player is one side of a match. Make one with Level, Greedy or Program.
type Player struct {
	// Name is for reports.
	Name string
	// Time is the limit for a move.
	Time time.Duration

	newSeat func() seat
}

// seat is a player at one board, for one game after another.
type seat interface {
	begin(ctx context.Context, opening game.Game, seed uint64) error
	// settle comes before each move, off the clock.
	settle(ctx context.Context)
	move(ctx context.Context, g game.Game) (game.Point, error)
	// reset frees what the seat holds. It can begin again afterwards.
	reset()
}

// Level returns a player that searches in this process. It keeps the same
// margin on its time as it would over the protocol.
func Level(name string, level ai.Level) Player {
	limit := level.Time
	level.Time = gomocup.ThinkingTime(limit)
	return Player{Name: name, Time: limit, newSeat: func() seat { return &levelSeat{level: level} }}
}

type levelSeat struct {
	level  ai.Level
	engine *ai.Engine
}

func (s *levelSeat) begin(_ context.Context, opening game.Game, seed uint64) error {
	s.engine = ai.NewEngine(seed)
	s.engine.Prepare(opening, s.level)
	return nil
}

func (s *levelSeat) settle(context.Context) {}

func (s *levelSeat) move(ctx context.Context, g game.Game) (game.Point, error) {
	return s.engine.Choose(ctx, g, s.level)
}

func (s *levelSeat) reset() { s.engine = nil }

// Program returns a player that is an outside Gomocup engine, given with its arguments.
func Program(name string, command []string, perMove time.Duration) Player {
	return Player{Name: name, Time: perMove, newSeat: func() seat { return &programSeat{command: command, perMove: perMove} }}
}

type programSeat struct {
	command []string
	perMove time.Duration
	peer    *gomocup.Peer
}

func (s *programSeat) begin(ctx context.Context, opening game.Game, _ uint64) error {
	if s.peer != nil {
		// Some engines end with their game, which is no fault in the next one.
		if err := s.peer.NewGame(ctx, opening, s.perMove); err == nil || ctx.Err() != nil {
			return err
		}
		s.reset()
	}
	peer, err := gomocup.Launch(s.command)
	if err != nil {
		return err
	}
	s.peer = peer
	return peer.NewGame(ctx, opening, s.perMove)
}

func (s *programSeat) settle(ctx context.Context) { s.peer.Settle(ctx) }

func (s *programSeat) move(ctx context.Context, g game.Game) (game.Point, error) {
	return s.peer.Move(ctx, g)
}

func (s *programSeat) reset() {
	if s.peer != nil {
		s.peer.Close()
		s.peer = nil
	}
}
