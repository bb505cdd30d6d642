package storage

import "time"

const (
	// longestWait is how long a write waits for others to share its commit.
	longestWait = 25 * time.Millisecond
	// fullGroup is the number of gathered writes with which a group waits for no more.
	fullGroup = 4
)

// traffic decides whether a commit should wait for more writes, since several cost little more to commit than one.
type traffic struct {
	// recent is a ring of the times of the latest writes that were not deferred.
	recent [16]time.Time
	oldest int
	// One writer in a loop looks busy too, but cannot fill a group. So after a wait in vain some
	// commits skip theirs, and each further such wait in a row doubles their number.
	skips, nextSkips int
}

func (t *traffic) noteWrite(mode commitMode) {
	if mode != deferred {
		t.recent[t.oldest], t.oldest = time.Now(), (t.oldest+1)%len(t.recent)
	}
}

// expects reports whether so many writes that are not deferred are likely to come within longestWait.
func (t *traffic) expects(writes int) bool {
	return time.Since(t.recent[t.oldest]) < time.Duration(len(t.recent))*longestWait/time.Duration(writes)
}

// holdsBack reports whether a group for which nobody is queued should stay open.
func (t *traffic) holdsBack(g *group) bool {
	switch {
	case g.writes[urgent] > 0:
		return false
	case g.writes[gathered] == 0:
		return t.expects(1)
	}
	waits := g.changed && g.writes[gathered] < fullGroup && t.skips == 0 && t.expects(fullGroup-1)
	g.waited = g.waited || waits
	return waits
}

func (t *traffic) noteEnd(g *group) {
	const mostSkips = 1024
	switch {
	case g.writes[gathered] >= fullGroup:
		t.skips, t.nextSkips = 0, 0
	case g.waited && g.writes[urgent] == 0:
		t.skips, t.nextSkips = t.nextSkips, min(2*t.nextSkips+1, mostSkips)
	case g.writes[gathered] > 0:
		t.skips = max(t.skips-1, 0)
	}
}
