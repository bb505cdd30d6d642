package page

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
)

// streams are the open pages. Those that look alike, such as a game's watchers in one language, share a feed.
type streams struct {
	pages                        chat.Pages
	byAddress, players, watchers *fair.Gate
	ctx                          context.Context
	cancel                       context.CancelFunc
	running                      sync.WaitGroup

	mu    sync.Mutex
	feeds map[chat.Viewer]*feed
	total int
}

// stream is one open page.
type stream struct {
	// updates holds only the latest, so that a slow reader costs nothing more and holds up nobody.
	updates chan update
	// ctx ends when the server closes.
	ctx   context.Context
	leave func()
}

// update is a page as an event, or why there is none.
type update struct {
	event []byte
	err   error
}

func newStreams(pages chat.Pages) *streams {
	ctx, cancel := context.WithCancel(context.Background())
	return &streams{
		pages: pages, ctx: ctx, cancel: cancel, feeds: map[chat.Viewer]*feed{},
		byAddress: newGate(addressStreams, allPlayers+allWatchers), players: newGate(memberStreams, allPlayers), watchers: newGate(gameWatchers, allWatchers),
	}
}

// open returns a stream whose first update is on its way. Its leave must be called, once.
func (all *streams) open(viewer chat.Viewer, address string) (*stream, error) {
	from, gate, whose := fair.Owner{Member: address}, all.players, fair.Owner{Member: memberOf(viewer)}
	if viewer.User == "" {
		gate, whose.Member = all.watchers, fmt.Sprint(viewer.Game)
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	switch {
	case all.ctx.Err() != nil:
		return nil, errBusy
	case !all.byAddress.Enter(from):
		return nil, errTooMany
	case !gate.Enter(whose):
		all.byAddress.Leave(from)
		return nil, errTooMany
	}
	f := all.feeds[viewer]
	if f == nil {
		f = &feed{all: all, viewer: viewer, owed: map[*stream]bool{}}
		f.unwatch = all.pages.Watch(viewer.Game, f.changed)
		all.feeds[viewer] = f
	}
	s := &stream{updates: make(chan update, 1), ctx: all.ctx}
	s.leave = func() {
		all.byAddress.Leave(from)
		gate.Leave(whose)
		all.remove(f, s)
	}
	all.total++
	all.running.Add(1)
	f.add(s)
	return s, nil
}

func (all *streams) remove(f *feed, s *stream) {
	defer all.running.Done()
	all.mu.Lock()
	defer all.mu.Unlock()
	all.total--
	if left := f.remove(s); left == 0 {
		f.unwatch()
		delete(all.feeds, f.viewer)
	}
}

func (all *streams) count() int {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.total
}

func (all *streams) close() {
	all.mu.Lock()
	all.cancel()
	all.mu.Unlock()
	all.running.Wait()
}

// feed composes one viewer's page for all their streams. It has a goroutine only while a page is owed.
type feed struct {
	all     *streams
	viewer  chat.Viewer
	unwatch func()

	mu sync.Mutex
	// owed has every stream of the feed. True means that it needs a newer page than any that is being composed.
	owed    map[*stream]bool
	working bool
}

func (f *feed) add(s *stream) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.owe(s)
}

func (f *feed) remove(s *stream) (left int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.owed, s)
	return len(f.owed)
}

func (f *feed) changed() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for s := range f.owed {
		f.owe(s)
	}
}

func (f *feed) owe(s *stream) {
	f.owed[s] = true
	if !f.working {
		f.working = true
		f.all.running.Go(f.work)
	}
}

// work makes one page at a time, so that no stream gets an older one after a newer.
func (f *feed) work() {
	for waiting := f.takeOwed(); len(waiting) > 0; waiting = f.takeOwed() {
		latest := f.compose()
		for _, s := range waiting {
			select {
			case <-s.updates:
			default:
			}
			s.updates <- latest
		}
	}
}

func (f *feed) takeOwed() (waiting []*stream) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for s, owed := range f.owed {
		if owed {
			waiting, f.owed[s] = append(waiting, s), false
		}
	}
	f.working = len(waiting) > 0
	return waiting
}

func (f *feed) compose() update {
	ctx, cancel := context.WithTimeout(f.all.ctx, workTime)
	defer cancel()
	page, err := f.all.pages.Page(ctx, f.viewer)
	if err != nil {
		return update{err: err}
	}
	data, err := json.Marshal(page)
	return update{fmt.Appendf(nil, "event: page\ndata: %s\n\n", data), err}
}
