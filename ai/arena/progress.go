package arena

import (
	"fmt"
	"io"
	"strings"
	"time"
)

const (
	barWidth = 20
	// logInterval is the least time between lines of progress that do not go to a terminal.
	logInterval = 15 * time.Second
)

// Progress shows how far a match has come.
type Progress struct {
	out            io.Writer
	terminal       bool
	started, shown time.Time
	// width is that of the bar on the screen.
	width int
}

// NewProgress returns a bar that is redrawn in place on a terminal, and is otherwise an occasional line.
func NewProgress(out io.Writer, terminal bool) *Progress {
	now := time.Now()
	return &Progress{out: out, terminal: terminal, started: now, shown: now}
}

// Show takes the result after at least one game.
func (p *Progress) Show(r Result) {
	done, total := r.games(), 2*r.match.Pairs
	text := fmt.Sprintf("%d/%d  %s", done, total, r.summary())
	if r.match.SPRT == nil {
		left := time.Since(p.started) / time.Duration(done) * time.Duration(total-done)
		text += fmt.Sprintf(", %v left", left.Round(time.Second))
	}
	switch {
	case p.terminal:
		filled := barWidth * done / total
		p.draw(fmt.Sprintf("[%-*s] %s", barWidth, strings.Repeat("#", filled), text))
	case time.Since(p.shown) >= logInterval:
		p.shown = time.Now()
		fmt.Fprintln(p.out, text)
	}
}

// Clear wipes the bar.
func (p *Progress) Clear() {
	if p.width > 0 {
		p.draw("")
	}
}

// draw overwrites with spaces, since not every console knows escape codes.
func (p *Progress) draw(text string) {
	fmt.Fprintf(p.out, "\r%-*s\r", p.width, text)
	p.width = len(text)
}
