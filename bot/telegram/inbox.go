package telegram

import (
	"context"
	"encoding/json"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/go-telegram/bot/models"
)

// courtesy is how long after its arrival an update lets the one before it finish speaking.
const courtesy = time.Second

// handler deals with an update. It calls stored as soon as a crash could no longer lose it.
type handler func(ctx context.Context, update *models.Update, arrived time.Time, stored func())

// inbox handles chats side by side and each chat's updates in order, and knows which
// updates may be confirmed. Only the polling goroutine calls its methods.
type inbox struct {
	log    *slog.Logger
	handle handler
	// open holds the updates that Telegram may offer again, in the order of arrival.
	open []*ticket
	// last holds each chat's latest update, until that is finished.
	last    map[int64]*ticket
	running sync.WaitGroup
}

// ticket follows one update. Its channels are closed as it gets that far.
type ticket struct {
	id               int64
	stored, finished chan struct{}
}

func newInbox(log *slog.Logger, handle handler) *inbox {
	return &inbox{log: log, handle: handle, last: map[int64]*ticket{}}
}

// offset returns the one that confirms all that may be. It is zero when nothing is
// open, because after a quiet week the ids go on from a random one, which may be lower.
func (in *inbox) offset() (offset int64) {
	for _, t := range in.open {
		if !isClosed(t.stored) {
			return t.id
		}
		offset = t.id + 1
	}
	return offset
}

// forget drops the updates that a poll with this offset has confirmed.
func (in *inbox) forget(offset int64) {
	in.open = slices.DeleteFunc(in.open, func(t *ticket) bool { return t.id < offset && isClosed(t.stored) })
	for chat, t := range in.last {
		if isClosed(t.finished) {
			delete(in.last, chat)
		}
	}
}

// accept starts on those of the updates that are new.
func (in *inbox) accept(ctx context.Context, updates []json.RawMessage) {
	for _, raw := range updates {
		var head struct {
			ID int64 `json:"update_id"`
		}
		if json.Unmarshal(raw, &head) != nil || slices.ContainsFunc(in.open, func(t *ticket) bool { return t.id == head.ID }) {
			continue
		}
		update := new(models.Update)
		if err := json.Unmarshal(raw, update); err != nil {
			in.log.Warn("an update from Telegram cannot be read", "update", head.ID, "error", err)
			update = new(models.Update) // which is confirmed like any other that asks for nothing
		}
		t, chat := &ticket{head.ID, make(chan struct{}), make(chan struct{})}, chatOf(update)
		before := in.last[chat]
		in.open, in.last[chat] = append(in.open, t), t
		in.running.Go(func() { in.work(ctx, update, t, before) })
	}
}

func (in *inbox) work(ctx context.Context, update *models.Update, t, before *ticket) {
	arrived, stored := time.Now(), sync.OnceFunc(func() { close(t.stored) })
	defer func() {
		if cause := recover(); cause != nil {
			in.log.Error("a request panicked", "panic", cause, "stack", string(debug.Stack()))
		}
		stored()
		close(t.finished)
	}()
	if before != nil {
		impatient := time.After(courtesy)
		<-before.stored
		select {
		case <-before.finished:
		case <-impatient:
		}
	}
	if ctx.Err() == nil {
		in.handle(ctx, update, arrived, stored)
	}
}

// awaitStored waits, up to a limit, until every update can be confirmed.
func (in *inbox) awaitStored(limit time.Duration) {
	deadline := time.After(limit)
	for _, t := range in.open {
		select {
		case <-t.stored:
		case <-deadline:
			return
		}
	}
}

// drain waits, up to a limit, until every update is answered.
func (in *inbox) drain(limit time.Duration) {
	done := make(chan struct{})
	go func() {
		in.running.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(limit):
	}
}

func chatOf(update *models.Update) int64 {
	switch {
	case update.Message != nil:
		return update.Message.Chat.ID
	case update.CallbackQuery != nil:
		return pressedMessage(update.CallbackQuery).Chat.ID
	default:
		return 0
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
