package load

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sync"
	"text/tabwriter"
	"time"
)

// report is what a run measured. CPU and memory are zero where the system does not tell them.
type report struct {
	Games, Servers int
	// IdleMemory is the bot's, in bytes, before it has any game.
	IdleMemory int64
	// PictureCPU and CommitCPU are the yardstick for a turn.
	PictureCPU, CommitCPU time.Duration
	Members, WithAI       phase
}

// phase is a stretch of play.
type phase struct {
	// mu lets every table note its commands at once.
	mu sync.Mutex
	// Moves counts those between members, and Taps all the moves that were made on a pad.
	Moves, Taps int
	Elapsed     time.Duration
	// Responses and Boards hold, for each command, the time to its first response and to its board.
	Responses, Boards, AIReplies []time.Duration
	// Missed counts the commands without a response in 3 s, and Failed those without a board.
	Missed, Failed int
	FirstFailure   error
	// CPU is all that the bot used, and Memory the most bytes that it held.
	CPU    time.Duration
	Memory int64
}

func (p *phase) note(o outcome) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if o.tapped {
		p.Taps++
	}
	if o.missed {
		p.Missed++
	} else {
		p.Responses = append(p.Responses, o.response)
	}
	if o.err != nil {
		p.Failed++
		p.FirstFailure = cmp.Or(p.FirstFailure, o.err)
	} else {
		p.Boards = append(p.Boards, o.board)
	}
}

func (p *phase) noteAIReply(took time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.AIReplies = append(p.AIReplies, took)
}

func (r *report) turnCPU() time.Duration {
	return r.Members.CPU / time.Duration(max(r.Members.Moves, 1))
}

func (r *report) write(out io.Writer, broken string) error {
	fmt.Fprintf(out, "%d live games in %d servers\n\n", r.Games, r.Servers)
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(name string, cell func(*phase) any) {
		fmt.Fprintf(table, "%s\t%v\t%v\n", name, cell(&r.Members), cell(&r.WithAI))
	}
	fmt.Fprintln(table, "\tmembers only\twith the AI busy")
	row("moves a second between members", func(p *phase) any { return fmt.Sprintf("%.1f", float64(p.Moves)/p.Elapsed.Seconds()) })
	row("moves made on the pad", func(p *phase) any { return p.Taps })
	row("first response, ms: p50 p90 p99 max", func(p *phase) any { return percentiles(p.Responses) })
	row("board shown, ms: p50 p90 p99 max", func(p *phase) any { return percentiles(p.Boards) })
	row("missed 3 s deadlines", func(p *phase) any { return p.Missed })
	row("commands without a board", func(p *phase) any { return p.Failed })
	row("moves by the AI", func(p *phase) any { return len(p.AIReplies) })
	row("the AI's reply, ms: p50 p90 p99 max", func(p *phase) any { return percentiles(p.AIReplies) })
	row("CPUs that the bot used", func(p *phase) any { return known(p.CPU, "%.2f", p.CPU.Seconds()/p.Elapsed.Seconds()) })
	row("most memory apart from files", func(p *phase) any { return megabytes(p.Memory) })
	if err := table.Flush(); err != nil {
		return err
	}

	fmt.Fprintf(out, "\nmemory when idle: %s\n", megabytes(r.IdleMemory))
	if turn, least := r.turnCPU(), r.PictureCPU+r.CommitCPU; least > 0 {
		fmt.Fprintf(out, "CPU for a turn between members: %.2f ms, %.2f times a picture (%.2f ms) plus a commit (%.2f ms)\n",
			milliseconds(turn), float64(turn)/float64(least), milliseconds(r.PictureCPU), milliseconds(r.CommitCPU))
	}
	if failure := cmp.Or(r.Members.FirstFailure, r.WithAI.FirstFailure); failure != nil {
		fmt.Fprintf(out, "the first command without a board: %v\n", failure)
	}
	fmt.Fprint(out, broken)
	return nil
}

func percentiles(times []time.Duration) string {
	if len(times) == 0 {
		return "-"
	}
	sorted := slices.Sorted(slices.Values(times))
	at := func(percent int) float64 { return milliseconds(sorted[(len(sorted)*percent+99)/100-1]) }
	return fmt.Sprintf("%.0f %.0f %.0f %.0f", at(50), at(90), at(99), at(100))
}

func milliseconds(d time.Duration) float64 { return 1000 * d.Seconds() }

func megabytes(bytes int64) string { return known(bytes, "%.0f MB", float64(bytes)/1e6) }

// known formats a value, unless the reading behind it is missing.
func known[T ~int64](reading T, format string, value float64) string {
	if reading == 0 {
		return "unknown"
	}
	return fmt.Sprintf(format, value)
}
