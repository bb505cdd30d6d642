package gomocup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
)

// Options says how Serve plays.
type Options struct {
	// Level's time, nodes and memory give way to those that the manager sets.
	Level ai.Level
	// Seed settles slips and the choice among equal moves.
	Seed uint64
	// Version is for the answer to ABOUT.
	Version string
}

// backlog is how far reading may run ahead of obeying. It holds a whole BOARD,
// so that a command's clock starts when it arrives and END is seen during a search.
const backlog = 1024

// maxRows is the most rows that a BOARD may have: one for each point of the largest board.
const maxRows = game.MaxSize * game.MaxSize

// Serve answers a manager's commands until END, the end of the input or the
// end of ctx. It fails only if it cannot write. A read that is blocked outlasts it.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	commands := make(chan order, backlog)
	go readOrders(ctx, in, commands)

	s := server{Options: options, seeds: rand.New(rand.NewPCG(options.Seed, 0))}
	for {
		select {
		case <-ctx.Done():
			return nil
		case command, more := <-commands:
			if !more {
				return nil
			}
			reply, err := s.obey(command.thinking, command.line)
			if err != nil {
				reply = "ERROR " + err.Error()
			}
			if reply == "" {
				continue
			}
			s.answered = time.Now()
			if _, err := fmt.Fprintln(out, reply); err != nil {
				return err
			}
		}
	}
}

// order is a command, and the context that the next STOP or END cancels.
type order struct {
	line
	thinking context.Context
}

// readOrders passes on the commands, but acts on STOP and END itself, since a search may be running.
func readOrders(ctx context.Context, in io.Reader, orders chan<- order) {
	defer close(orders)
	thinking, hurry := newThinking(ctx)
	for command := range readLines(in) {
		switch command.word {
		case "END":
			hurry()
			return
		case "STOP", "YXSTOP":
			hurry()
			thinking, hurry = newThinking(ctx)
		default:
			if !forward(ctx, orders, order{command, thinking}) {
				return
			}
			// Obey on this thread, which is awake. On a busy machine, waking another takes milliseconds.
			runtime.Gosched()
		}
	}
}

// newThinking's context need not be cancelled: it ends with Serve's, and searches outlast the end of the input.
func newThinking(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithCancel(ctx)
}

var errNotStarted = errors.New("there is no board: send START first, such as START 15")
