package load

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"
)

// Report is what a run measured. CPU and memory are zero where the system does not tell them.
type Report struct {
	Games, Servers int
	// IdleMemory is the bot's, in bytes, before it has any game.
	IdleMemory int64
	// PictureCPU and CommitCPU are the yardstick for a turn.
	PictureCPU, CommitCPU time.Duration
	Members, WithAI       Phase
	Broken                BrokenRules
}

// Phase is a stretch of play.
type Phase struct {
	// Moves counts those between members.
	Moves   int
	Elapsed time.Duration
	// Responses and Boards hold, for each command, the time to its first response and to its board.
	Responses, Boards, AIReplies []time.Duration
	// Missed counts the commands without a response in 3 s, and Failed those without a board.
	Missed, Failed int
	FirstFailure   error
	// CPU is all that the bot used, and Memory the most bytes that it held.
	CPU    time.Duration
	Memory int64
}

func (p *Phase) note(o outcome) {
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

// add takes in the commands of a phase that ran alongside.
func (p *Phase) add(other Phase) {
	p.Responses, p.Boards, p.AIReplies = append(p.Responses, other.Responses...), append(p.Boards, other.Boards...), other.AIReplies
	p.Missed, p.Failed, p.FirstFailure = p.Missed+other.Missed, p.Failed+other.Failed, cmp.Or(p.FirstFailure, other.FirstFailure)
}

func (p Phase) cpuPerMove() time.Duration { return p.CPU / time.Duration(max(p.Moves, 1)) }

// Write prints the report as a table.
func (r Report) Write(out io.Writer) error {
	fmt.Fprintf(out, "%d live games in %d servers\n\n", r.Games, r.Servers)
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(name string, cell func(Phase) any) {
		fmt.Fprintf(table, "%s\t%v\t%v\n", name, cell(r.Members), cell(r.WithAI))
	}
	fmt.Fprintln(table, "\tmembers only\twith the AI busy")
	row("moves a second between members", func(p Phase) any { return fmt.Sprintf("%.1f", float64(p.Moves)/p.Elapsed.Seconds()) })
	row("first response, ms: p50 p90 p99 max", func(p Phase) any { return percentiles(p.Responses) })
	row("board shown, ms: p50 p90 p99 max", func(p Phase) any { return percentiles(p.Boards) })
	row("missed 3 s deadlines", func(p Phase) any { return p.Missed })
	row("commands without a board", func(p Phase) any { return p.Failed })
	row("moves by the AI", func(p Phase) any { return len(p.AIReplies) })
	row("the AI's reply, ms: p50 p90 p99 max", func(p Phase) any { return percentiles(p.AIReplies) })
	row("CPUs that the bot used", func(p Phase) any { return known(p.CPU, "%.2f", p.CPU.Seconds()/p.Elapsed.Seconds()) })
	row("most memory apart from files", func(p Phase) any { return megabytes(p.Memory) })
	if err := table.Flush(); err != nil {
		return err
	}

	fmt.Fprintf(out, "\nmemory when idle: %s\n", megabytes(r.IdleMemory))
	if turn, least := r.Members.cpuPerMove(), r.PictureCPU+r.CommitCPU; least > 0 {
		fmt.Fprintf(out, "CPU for a turn between members: %.2f ms, %.2f times a picture (%.2f ms) plus a commit (%.2f ms)\n",
			milliseconds(turn), float64(turn)/float64(least), milliseconds(r.PictureCPU), milliseconds(r.CommitCPU))
	}
	if failure := cmp.Or(r.Members.FirstFailure, r.WithAI.FirstFailure); failure != nil {
		fmt.Fprintf(out, "the first command without a board: %v\n", failure)
	}
	r.Broken.write(out)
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
