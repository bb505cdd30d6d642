package telegram

import (
	"context"
	"encoding/json"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/go-telegram/bot/models"
)

// courtesy is how long after its arrival an update lets the one before it finish speaking.
const courtesy = time.Second

// handler deals with an update.
type handler func(ctx context.Context, update *models.Update, turn turn)

// turn is how a handler tells the inbox of its progress.
type turn struct {
	arrived time.Time
	// stored is called as soon as a crash could no longer lose the update.
	stored func()
	// giveWay lets the chat's other members go on before that.
	giveWay func()
}

// inbox handles chats side by side and each chat's updates in order, and knows which
// updates may be confirmed. Only the polling goroutine calls its methods.
type inbox struct {
	log    *slog.Logger
	handle handler
	// open holds the updates that Telegram may offer again, in the order of arrival.
	open []*ticket
	// last holds each chat's latest update, and lastFrom each member's, until that is finished.
	last     map[int64]*ticket
	lastFrom map[membership]*ticket
	running  sync.WaitGroup
}

// ticket follows one update. Its channels are closed as it gets that far.
type ticket struct {
	id                        int64
	gaveWay, stored, finished chan struct{}
}

func newInbox(log *slog.Logger, handle handler) *inbox {
	return &inbox{log: log, handle: handle, last: map[int64]*ticket{}, lastFrom: map[membership]*ticket{}}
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
	maps.DeleteFunc(in.last, func(_ int64, t *ticket) bool { return isClosed(t.finished) })
	maps.DeleteFunc(in.lastFrom, func(_ membership, t *ticket) bool { return isClosed(t.finished) })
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
		t, from := &ticket{head.ID, make(chan struct{}), make(chan struct{}), make(chan struct{})}, senderOf(update)
		before, own := in.last[from.group], in.lastFrom[from]
		in.open, in.last[from.group], in.lastFrom[from] = append(in.open, t), t, t
		in.running.Go(func() { in.work(ctx, update, t, before, own) })
	}
}

// work handles an update after the chat's one before it, and after its sender's own.
func (in *inbox) work(ctx context.Context, update *models.Update, t, before, own *ticket) {
	arrived, giveWay := time.Now(), sync.OnceFunc(func() { close(t.gaveWay) })
	stored := sync.OnceFunc(func() {
		close(t.stored)
		giveWay()
	})
	defer func() {
		if cause := recover(); cause != nil {
			in.log.Error("a request panicked", "panic", cause, "stack", string(debug.Stack()))
		}
		stored()
		close(t.finished)
	}()
	if before != nil {
		impatient := time.After(courtesy)
		<-before.gaveWay
		select {
		case <-before.finished:
		case <-impatient:
		}
	}
	if own != nil && !isClosed(own.stored) {
		giveWay()
		<-own.stored
	}
	if ctx.Err() == nil {
		in.handle(ctx, update, turn{arrived, stored, giveWay})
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

func senderOf(update *models.Update) membership {
	switch m, press := update.Message, update.CallbackQuery; {
	case m != nil && m.From != nil:
		return membership{m.Chat.ID, m.From.ID}
	case m != nil:
		return membership{group: m.Chat.ID}
	case press != nil:
		return membership{pressedMessage(press).Chat.ID, press.From.ID}
	default:
		return membership{}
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
