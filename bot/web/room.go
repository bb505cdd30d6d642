package web

import (
	"crypto/rand"
	"slices"
	"strconv"
	"sync"
	"time"

	"gomokubot/bot/internal/chat"
)

// The oldest messages are dropped once there are more than this many, or their files are larger than this.
const (
	maxEntries   = 200
	maxFileBytes = 32 << 20
)

// entry is a message in the room.
type entry struct {
	chat.Message
	id string
	// revision rises with every change in the room.
	revision uint64
	sent     time.Time
	edited   bool
	// owner is the one member who sees it, if it is a whisper.
	owner string
	// said is what a member typed: the line that the message answers, or one that is not for the bot.
	said *line
}

// line is what a member typed.
type line struct {
	Member string `json:"member"`
	Text   string `json:"text"`
}

// room holds the channel's messages. They last as long as the process.
type room struct {
	// run starts every id, because the store remembers the ids of earlier runs.
	run string

	mu       sync.Mutex
	entries  []entry
	look     look
	revision uint64
	// puzzles holds, by member, the id of a puzzle that has asked them for a move since any game last did.
	puzzles map[string]string
	// changed is closed and replaced at each change, so a slow page has no queue to grow.
	changed chan struct{}
}

func newRoom(l look) *room {
	return &room{run: rand.Text()[:10], look: l, puzzles: map[string]string{}, changed: make(chan struct{})}
}

func (r *room) add(e entry) (id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e.revision, e.sent = r.advance(), time.Now()
	e.id = r.run + "-" + strconv.FormatUint(e.revision, 10) + e.idSuffix()
	r.entries = append(r.entries, e)
	r.trackPuzzles(e)
	r.trim()
	return e.id
}

func (r *room) replace(id string, message chat.Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.entries, func(e entry) bool { return e.id == id })
	if i < 0 {
		return chat.ErrGone
	}
	e := &r.entries[i]
	// An edit notifies nobody. The ping that came with the message stands until its member has moved.
	message.Ping, message.PingToo = "", ""
	if e.Ping == message.Turn {
		message.Ping = e.Ping
	}
	e.Message, e.revision, e.edited = message, r.advance(), true
	r.trackPuzzles(*e)
	r.trim()
	return nil
}

func (r *room) remove(id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.entries = slices.DeleteFunc(r.entries, func(e entry) bool { return e.id == id })
	r.advance()
}

// find returns the zero entry for a message that is gone.
func (r *room) find(id string) entry {
	return r.newest(func(e entry) bool { return e.id == id })
}

// newest returns the last entry that matches, or else the zero entry.
func (r *room) newest(matches func(entry) bool) entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, e := range slices.Backward(r.entries) {
		if matches(e) {
			return e
		}
	}
	return entry{}
}

func (r *room) currentLook() look {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.look
}

// setLook returns the entries that the change affects: all of them, or none if the room had that look.
func (r *room) setLook(l look) []entry {
	r.mu.Lock()
	defer r.mu.Unlock()
	if l == r.look {
		return nil
	}
	r.look = l
	revision := r.advance()
	for i := range r.entries {
		r.entries[i].revision = revision
	}
	return slices.Clone(r.entries)
}

// seenBy returns what a member sees, oldest first, in which look, and a channel that closes when that may have changed.
func (r *room) seenBy(member string) ([]entry, look, <-chan struct{}) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(r.entries), func(e entry) bool { return e.hiddenFrom(member) }), r.look, r.changed
}

func (e entry) hiddenFrom(member string) bool { return e.owner != "" && e.owner != member }

// advance wakes the streams, and returns the next revision.
func (r *room) advance() uint64 {
	close(r.changed)
	r.changed = make(chan struct{})
	r.revision++
	return r.revision
}

func (r *room) trim() {
	bytes := 0
	for i, e := range slices.Backward(r.entries) {
		if e.File != nil {
			bytes += len(e.File.Data)
		}
		if bytes > maxFileBytes || len(r.entries)-i > maxEntries {
			r.entries = slices.Delete(r.entries, 0, i+1)
			return
		}
	}
}
