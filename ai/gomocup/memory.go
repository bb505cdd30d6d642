package gomocup

import (
	"runtime/debug"
	"time"

	"gomokubot/ai"
)

// Managers send max_memory after START, when the first move's clock is as good as
// running. So the tables start modest, and grow when there is time for it.
const (
	// modestMB fits any likely limit, and is plenty for a short turn.
	modestMB = 4
	// longTurn is long enough not to miss the tens of milliseconds that large tables take to allocate.
	longTurn = 500 * time.Millisecond
)

// fitTablesToGame runs off the clock. A manager that has set no limit by the first turn has none.
func (s *server) fitTablesToGame() {
	mb := s.terms.apply(s.Level, 0).MemoryMB
	if s.terms.memory == 0 && !s.played {
		mb = min(mb, modestMB)
	}
	s.resizeTables(mb)
}

// fitTablesToTurn runs on the clock, so in a short turn it does only what the limit demands.
func (s *server) fitTablesToTurn(allowed ai.Level) {
	switch {
	case allowed.MemoryMB == s.tableMB:
	case allowed.Time >= longTurn:
		s.resizeTables(allowed.MemoryMB)
	case allowed.MemoryMB < s.tableMB:
		s.resizeTables(min(allowed.MemoryMB, modestMB))
	}
}

func (s *server) resizeTables(mb int) {
	level, shrinks := s.Level, mb < s.tableMB
	level.MemoryMB, s.tableMB = mb, mb
	// A rule that is not supported is reported when a move is asked for.
	if empty, err := s.arrange(position{}); err == nil {
		s.engine.Prepare(empty, level)
	}
	if shrinks {
		debug.FreeOSMemory() // the old tables count against the limit until then
	}
}
