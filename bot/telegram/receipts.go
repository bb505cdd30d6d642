package telegram

import (
	"encoding/json"
	"log/slog"
	"slices"
	"sync"

	"gomokubot/bot/internal/chat"
)

// noteAnswered is the key of the note that holds the receipts.
const noteAnswered = "answered"

// receipts are the ids of the updates that are answered but not confirmed, which Telegram offers
// again after a crash. The core recognises only those that changed something. Without a receipt
// a question would be answered twice, and a request that was told "busy" would be carried out.
type receipts struct {
	core chat.Core
	log  *slog.Logger

	mu      sync.Mutex
	ids     []int64
	unsaved bool
	// saving is held during a write. Those who wait for it share the next.
	saving sync.Mutex
}

func loadReceipts(core chat.Core, log *slog.Logger) *receipts {
	r := &receipts{core: core, log: log}
	note, err := core.Note(Name, noteAnswered)
	if err == nil && note != "" {
		err = json.Unmarshal([]byte(note), &r.ids)
	}
	if err != nil {
		log.Warn("some updates from Telegram may be answered again", "error", err)
	}
	return r
}

func (r *receipts) has(id int64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(r.ids, id)
}

// add returns once the receipt is stored. If that fails, the answer is still worth giving.
func (r *receipts) add(id int64) {
	r.mu.Lock()
	r.ids, r.unsaved = append(r.ids, id), true
	r.mu.Unlock()

	r.saving.Lock()
	defer r.saving.Unlock()
	r.mu.Lock()
	note, _ := json.Marshal(r.ids) // numbers cannot fail
	unsaved := r.unsaved
	r.unsaved = false
	r.mu.Unlock()
	if !unsaved {
		return
	}
	if err := r.core.PutNote(Name, noteAnswered, string(note)); err != nil {
		r.log.Warn("an update from Telegram may be answered again after a crash", "update", id, "error", err)
	}
}

// forget drops the receipts that a poll with this offset has made needless,
// and those from before Telegram went on from a lower id.
func (r *receipts) forget(offset int64) {
	const farAhead = 100_000 // as many updates as Telegram keeps
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ids = slices.DeleteFunc(r.ids, func(id int64) bool { return offset != 0 && (id < offset || id > offset+farAhead) })
}
