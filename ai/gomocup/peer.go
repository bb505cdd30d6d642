package gomocup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"gomokubot/game"
)

const (
	// farewell is how long a peer has to obey END before it is killed.
	farewell = 200 * time.Millisecond
	// Settle asks this many times, this far apart.
	pings        = 20
	pingInterval = 20 * time.Millisecond
)

// Peer is an outside engine in a child process. It serves one goroutine at a
// time. After an error it is good only for Close.
type Peer struct {
	input io.Writer
	// replies is closed when the process's output ends.
	replies <-chan line
	kill    func()
	// known is how many moves of this game the peer has seen or made, or 0 before its first.
	known int
}

// Launch starts a program, given with its arguments. The caller must Close it.
func Launch(command []string) (*Peer, error) {
	process := exec.Command(command[0], command[1:]...)
	isolate(process)
	input, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}

	alive, abandon := context.WithCancel(context.Background())
	replies := make(chan line, backlog)
	go func() {
		defer close(replies)
		for reply := range readLines(output) {
			if reply.word != "MESSAGE" && reply.word != "DEBUG" && !forward(alive, replies, reply) {
				return
			}
		}
	}()
	kill := sync.OnceFunc(func() {
		abandon()
		killAll(process.Process)
		_ = process.Wait() // a killed process has no status worth reporting
	})
	return &Peer{input: input, replies: replies, kill: kill}, nil
}

// NewGame gets the peer ready for g's rule and size, with a time for each move.
func (p *Peer) NewGame(ctx context.Context, g game.Game, perMove time.Duration) error {
	bits, known := ruleBits[g.Rule()]
	if !known {
		return fmt.Errorf("engines have no agreed number for %v: play it between the built-in levels", g.Rule())
	}
	p.known = 0
	p.Settle(ctx)
	// RESTART would not do: it is optional, and some engines clear their board only on START.
	_, err := p.ask(ctx, fmt.Sprintf("START %d\n", g.Size()), func(reply line) bool { return reply.word == "OK" })
	if err != nil {
		return err
	}
	return p.send(fmt.Sprintf("INFO rule %d\nINFO timeout_match %d\nINFO timeout_turn %d\n", bits, unlimited, perMove.Milliseconds()))
}

// Settle waits, briefly, until the peer shows that it is listening. Call it
// before starting the clock for Move: an engine may still be acting on INFO,
// and some drop a command that comes right after their own move.
func (p *Peer) Settle(ctx context.Context) {
	defer context.AfterFunc(ctx, p.kill)()
	for range pings {
		if p.send("ABOUT\n") != nil {
			return
		}
		select {
		case <-p.replies:
			return
		case <-time.After(pingInterval):
		}
	}
}

// Move returns the peer's move in g, the game given to NewGame after any later
// moves. It checks only that the point is on the board (game.ErrOffBoard).
func (p *Peer) Move(ctx context.Context, g game.Game) (game.Point, error) {
	request := fmt.Sprintf("INFO time_left %d\n%s\n", unlimited, p.describe(g))
	reply, err := p.ask(ctx, request, func(reply line) bool {
		return isPoint(reply.text) || reply.word == "SUGGEST" && isPoint(reply.rest)
	})
	if err != nil {
		return game.Point{}, err
	}
	p.known = g.Len() + 1
	if reply.word == "SUGGEST" {
		return p.accept(ctx, reply.rest, g.Size())
	}
	return parsePoint(reply.text, g.Size())
}

// accept tells the peer to play the move that it suggested. It may still answer with another.
func (p *Peer) accept(ctx context.Context, suggestion string, size int) (game.Point, error) {
	suggested, err := parsePoint(suggestion, size)
	if err != nil {
		return game.Point{}, err
	}
	reply, err := p.ask(ctx, "PLAY "+formatPoint(suggested, size)+"\n", func(reply line) bool {
		return isPoint(reply.text) || reply.word == "UNKNOWN"
	})
	if err != nil {
		return game.Point{}, err
	}
	if reply.word == "UNKNOWN" { // PLAY is optional, so the next BOARD has to tell it of its move
		p.known = 0
		return suggested, nil
	}
	return parsePoint(reply.text, size)
}

func isPoint(text string) bool {
	_, ok := parseNumbers(text, 2)
	return ok
}

// describe returns the shortest command that asks for a move in g.
func (p *Peer) describe(g game.Game) string {
	last, started := g.Last()
	if !started {
		return "BEGIN"
	}
	if g.Len() == p.known+1 && last != game.Pass {
		return "TURN " + formatPoint(last, g.Size())
	}
	var board strings.Builder
	for _, stone := range g.Stones() {
		whose := opponentStone
		if g.At(stone) == g.Turn() {
			whose = ownStone
		}
		fmt.Fprintf(&board, "%s,%d\n", formatPoint(stone, g.Size()), whose)
	}
	return "BOARD\n" + board.String() + "DONE"
}

var errGone = errors.New("the program ended")

// ask sends commands and waits for the wanted reply, passing over any chatter.
// If ctx ends first, it kills the peer and returns ctx's error.
//
// UNKNOWN may be a late answer to ABOUT or INFO, so it is the peer's fault only if no wanted reply follows in time.
func (p *Peer) ask(ctx context.Context, commands string, wanted func(line) bool) (line, error) {
	defer context.AfterFunc(ctx, p.kill)() // which also frees a blocked write
	if err := p.send(commands); err != nil {
		return line{}, cmp.Or(ctx.Err(), err)
	}
	var unknown error
	for {
		select {
		case <-ctx.Done():
			return line{}, cmp.Or(unknown, ctx.Err())
		case reply, more := <-p.replies:
			switch {
			case !more:
				return line{}, cmp.Or(unknown, ctx.Err(), errGone)
			case reply.word == "ERROR":
				return line{}, refusal(reply)
			case wanted(reply):
				return reply, nil
			case reply.word == "UNKNOWN":
				unknown = refusal(reply)
			}
		}
	}
}

func refusal(reply line) error { return fmt.Errorf("the program answered %q", reply.text) }

func (p *Peer) send(commands string) error {
	if _, err := io.WriteString(p.input, commands); err != nil {
		return errGone
	}
	return nil
}

// Close asks the peer to end, then kills it and whatever it started.
func (p *Peer) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	_, _ = p.ask(ctx, "END\n", func(line) bool { return false }) // END has no reply: this waits for the exit
	p.kill()
}
