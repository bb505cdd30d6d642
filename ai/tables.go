package ai

import (
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"weak"

	"gomokubot/ai/internal/mcts"
	"gomokubot/ai/internal/search"
	"gomokubot/ai/internal/solver"
	"gomokubot/game"
)

// layout is what two levels must have in common to use the same memory.
type layout struct {
	bytes int
	mcts  bool
}

func layoutOf(level Level) layout {
	return layout{max(level.MemoryMB, 1) << 20, level.Algorithm == MCTS}
}

// tables is a search's memory: a quarter for the solver, and the rest for the algorithm.
type tables struct {
	layout   layout
	solver   *solver.Threats
	searcher *search.Searcher
	trees    *mcts.Searcher

	// used is set once they hold results, which are good for only this rule and size.
	used bool
	rule game.Rule
	size int
}

// prepare allocates the parts that a level needs, and forgets the results of another kind of game.
func (t *tables) prepare(g game.Game, level Level) {
	if t.rule != g.Rule() || t.size != g.Size() {
		t.clear()
		t.rule, t.size = g.Rule(), g.Size()
	}
	solverBytes := t.layout.bytes / 4
	if t.solver == nil && level.Solver {
		t.solver = solver.NewThreats(solverBytes)
	}
	if t.trees == nil && t.layout.mcts {
		t.trees = mcts.New(t.layout.bytes - solverBytes)
	}
	if t.searcher == nil && !t.layout.mcts {
		t.searcher = search.New(t.layout.bytes - solverBytes)
	}
}

func (t *tables) clear() {
	if t.used && t.solver != nil {
		t.solver.Clear()
	}
	if t.used && t.searcher != nil {
		t.searcher.Clear()
	}
	t.used = false
}

// tablePool passes tables from one search to the next, since clearing them costs far
// less than fresh pages do. It holds them weakly, so any collection may take them.
type tablePool struct {
	mu     sync.Mutex
	tables []weak.Pointer[tables]
	// large counts the large tables that came back in the last idleAfter.
	large atomic.Int64
}

const (
	// idleAfter is how long after its last large search the process counts as idle.
	idleAfter = 30 * time.Second
	// smallBytes is the size of tables that are not worth a collection of their own.
	smallBytes = 1 << 20
)

var sharedTables tablePool

func (p *tablePool) put(t *tables) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tables = slices.DeleteFunc(p.tables, func(held weak.Pointer[tables]) bool { return held.Value() == nil })
	p.tables = append(p.tables, weak.Make(t))
	if t.layout.bytes > smallBytes {
		p.large.Add(1)
		time.AfterFunc(idleAfter, p.expire)
	}
}

// expire gives an idle process's pages back to the system, which the runtime alone puts off for minutes.
func (p *tablePool) expire() {
	if p.large.Add(-1) == 0 {
		debug.FreeOSMemory()
	}
}

// take returns empty tables, so that no result depends on an earlier search.
func (p *tablePool) take(wanted layout) *tables {
	t := p.remove(wanted)
	if t == nil {
		return &tables{layout: wanted}
	}
	t.clear()
	return t
}

func (p *tablePool) remove(wanted layout) *tables {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, held := range slices.Backward(p.tables) {
		if t := held.Value(); t != nil && t.layout == wanted {
			p.tables = slices.Delete(p.tables, i, i+1)
			return t
		}
	}
	return nil
}
