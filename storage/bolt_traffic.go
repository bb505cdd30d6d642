package storage

import "time"

const (
	// longestWait is how long a write waits for others to share its commit.
	longestWait = 25 * time.Millisecond
	// fullGroup is the number of urgent writes with which a group waits for no more.
	fullGroup = 4
)

// traffic decides whether a commit should wait for more writes, since several cost little more to commit than one.
type traffic struct {
	// recent is a ring of the times of the latest urgent writes.
	recent [16]time.Time
	oldest int
	// A writer that loops looks busy too, but cannot fill a group. So after a wait in vain, the next
	// prompt urgent commits do not wait, and each further such wait in a row doubles their number.
	prompt, nextPrompt int
}

func (t *traffic) noteWrite(mode commitMode) {
	if mode == urgent {
		t.recent[t.oldest], t.oldest = time.Now(), (t.oldest+1)%len(t.recent)
	}
}

// expects reports whether so many urgent writes are likely to come within longestWait.
func (t *traffic) expects(writes int) bool {
	return time.Since(t.recent[t.oldest]) < time.Duration(len(t.recent))*longestWait/time.Duration(writes)
}

// holdsBack reports whether a group for which nobody is queued should stay open.
func (t *traffic) holdsBack(g *group) bool {
	if g.urgent == 0 {
		return t.expects(1)
	}
	waits := g.changed && g.urgent < fullGroup && t.prompt == 0 && t.expects(fullGroup-1)
	g.waited = g.waited || waits
	return waits
}

func (t *traffic) noteEnd(g *group) {
	const mostPrompt = 1024
	switch {
	case g.urgent >= fullGroup:
		t.prompt, t.nextPrompt = 0, 0
	case g.waited:
		t.prompt, t.nextPrompt = t.nextPrompt, min(2*t.nextPrompt+1, mostPrompt)
	case g.urgent > 0:
		t.prompt = max(t.prompt-1, 0)
	}
}
