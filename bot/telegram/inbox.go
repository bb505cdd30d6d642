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

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/stack"
)

// The most updates that are handled at once, each with a goroutine. Past a member's or a chat's
// bound an update is refused. Past the last, it waits at Telegram. A chat's ballots are counted
// apart: a crowd sends them all at once, and each is done with one call.
const (
	maxOfMember = 10
	maxOfChat   = 100
	maxBallots  = 300
	maxActive   = 500
)

// These times are counted from an update's arrival.
const (
	// answerWait is how long later updates of its chat wait for it to be answered.
	answerWait = 500 * time.Millisecond
	// orderWait is how long other members wait for it to be stored. Its sender's own wait until it is.
	orderWait = time.Second
	// crowdedLimit is how long it may stay unstored while that keeps newer updates from being fetched.
	crowdedLimit = 2 * time.Second
	// requestLimit is how long it may take otherwise.
	requestLimit = 30 * time.Second
)

// floodPause is how long a member who has gone past their bound must stop sending.
// Without it, each stretch of a long flood would hold the polls up anew.
const floodPause = 2 * time.Second

// handler is what an inbox passes updates to.
type handler interface {
	// preprocess does what must not wait, and reports whether there is more to do.
	preprocess(update *models.Update) bool
	// handle carries an update out, or refuses it if ctx has ended.
	handle(ctx context.Context, update *models.Update, turn turn)
}

// turn is how a handler tells the inbox of its progress.
type turn struct {
	arrived time.Time
	// answering outlasts the request's context, so that a request that is cut short is still answered.
	answering context.Context
	// stored is called before the first word of an answer, once the update has had all its effect.
	stored func()
	// harmless is called in place of stored if answering twice does no harm. It writes no receipt.
	harmless func()
}

// inbox handles chats side by side and each chat's updates in order, and knows which
// updates may be confirmed. Only the polling goroutine calls its methods.
type inbox struct {
	log      *slog.Logger
	handler  handler
	receipts *receipts
	// open holds the updates that Telegram may offer again, and active those that
	// are not finished, both in the order of arrival.
	open, active []*ticket
	// flooding holds when each member who has gone past maxOfMember last sent an update.
	flooding map[int64]time.Time
	running  sync.WaitGroup
}

func newInbox(log *slog.Logger, handler handler, core chat.Core) *inbox {
	return &inbox{log: log, handler: handler, receipts: loadReceipts(core, log), flooding: map[int64]time.Time{}}
}

// ticket follows one update. Its channels are closed as it gets that far.
type ticket struct {
	id               int64
	from             membership
	arrived          time.Time
	refused, ballot  bool
	cancel           context.CancelFunc
	stored, finished chan struct{}
}

// offset returns the offset for the next poll, which confirms the updates before the first that is not stored.
// It is zero when nothing is open, because after a quiet week the ids go on from a random one, which may be lower.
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
	in.receipts.forget(offset)
}

// accept starts on those of the updates that are new, as far as there is room.
func (in *inbox) accept(ctx context.Context, updates []json.RawMessage) {
	in.active = slices.DeleteFunc(in.active, func(t *ticket) bool { return isClosed(t.finished) })
	maps.DeleteFunc(in.flooding, func(_ int64, last time.Time) bool { return time.Since(last) >= floodPause })
	for _, raw := range updates {
		if len(in.active) >= maxActive {
			return
		}
		var head struct {
			ID int64 `json:"update_id"`
		}
		if json.Unmarshal(raw, &head) != nil || slices.ContainsFunc(in.open, func(t *ticket) bool { return t.id == head.ID }) {
			continue
		}
		t := &ticket{id: head.ID, arrived: time.Now(), stored: make(chan struct{}), finished: make(chan struct{})}
		in.open = append(in.open, t)
		if update, ok := in.read(t.id, raw); ok {
			in.start(ctx, update, t)
		} else {
			close(t.stored)
		}
	}
}

// read returns an update if it needs handling.
func (in *inbox) read(id int64, raw json.RawMessage) (update *models.Update, ok bool) {
	defer in.logPanic()
	update = new(models.Update)
	if err := json.Unmarshal(raw, update); err != nil {
		in.log.Warn("an update from Telegram cannot be read", "update", id, "error", err)
		return nil, false
	}
	return update, in.handler.preprocess(update) && !in.receipts.has(id)
}

// admit returns the chat's earlier updates, and whether there is room for one more.
func (in *inbox) admit(next *ticket) (earlier []*ticket, ok bool) {
	from, ofMember, room := next.from, 0, maxOfChat
	if next.ballot {
		room = maxBallots
	}
	for _, t := range in.active {
		if t.refused {
			continue
		}
		if t.from.group == from.group {
			earlier = append(earlier, t)
			if t.ballot == next.ballot {
				room--
			}
		}
		if t.from.user == from.user {
			ofMember++
		}
	}
	if _, floods := in.flooding[from.user]; floods || ofMember >= maxOfMember {
		in.flooding[from.user] = time.Now()
		return nil, false
	}
	return earlier, room > 0
}

func (in *inbox) start(ctx context.Context, update *models.Update, t *ticket) {
	t.from, t.ballot = senderOf(update), isBallot(update.CallbackQuery)
	earlier, admitted := in.admit(t)
	request, cancel := context.WithTimeout(ctx, requestLimit)
	t.cancel, t.refused = cancel, !admitted
	if t.refused {
		cancel()
	}
	in.active = append(in.active, t)
	in.running.Go(func() {
		stack.Grow()
		markStored := sync.OnceFunc(func() { close(t.stored) })
		defer close(t.finished)
		defer markStored()
		defer cancel()
		defer in.logPanic()
		t.follow(request, earlier)
		if ctx.Err() != nil {
			return
		}
		storeWithReceipt := sync.OnceFunc(func() {
			markStored()
			if ctx.Err() == nil { // one that a shutdown cut short must come again
				in.receipts.add(t.id)
			}
		})
		in.handler.handle(request, update, turn{arrived: t.arrived, answering: ctx, stored: storeWithReceipt, harmless: markStored})
	})
}

// follow waits for a chat's earlier updates, or until ctx ends.
func (t *ticket) follow(ctx context.Context, earlier []*ticket) {
	for _, other := range earlier {
		if !other.ballot { // its answer is for the voter alone
			await(ctx, other.finished, other.arrived.Add(answerWait))
		}
		if other.from == t.from {
			await(ctx, other.stored, t.arrived.Add(requestLimit))
		} else {
			await(ctx, other.stored, other.arrived.Add(orderWait))
		}
	}
}

func (in *inbox) logPanic() {
	if cause := recover(); cause != nil {
		in.log.Error("a request panicked", "panic", cause, "stack", string(debug.Stack()))
	}
}

// awaitOldest waits, up to a limit, until the oldest open update is stored, and reports whether it is.
func (in *inbox) awaitOldest(ctx context.Context, limit time.Duration) bool {
	var stored chan struct{}
	if len(in.open) > 0 {
		stored = in.open[0].stored
	}
	await(ctx, stored, time.Now().Add(limit))
	return isClosed(stored)
}

// makeRoom cuts short the requests that keep a poll from reaching newer updates: those older than
// crowdedLimit, and all of a member who is flooding. A ballot is not cut short for its age: it is
// only waiting for the store, and the newer updates would wait for that too.
func (in *inbox) makeRoom() {
	for _, t := range slices.Backward(in.open) { // newest first, or a request might start as the one before it is cancelled
		_, floods := in.flooding[t.from.user]
		if !isClosed(t.stored) && (floods || !t.ballot && time.Since(t.arrived) >= crowdedLimit) {
			t.cancel()
		}
	}
}

// drain waits, up to a limit, until every update is answered.
func (in *inbox) drain(limit time.Duration) {
	deadline := time.Now().Add(limit)
	for _, t := range in.active {
		await(context.Background(), t.finished, deadline)
	}
}

func senderOf(update *models.Update) membership {
	if query := update.InlineQuery; query != nil {
		return membership{query.From.ID, query.From.ID}
	}
	if press := update.CallbackQuery; press != nil && press.InlineMessageID != "" {
		return membership{unknownChat(press.ChatInstance), press.From.ID}
	}
	if press := update.CallbackQuery; press != nil {
		return membership{pressedMessage(press).Chat.ID, press.From.ID}
	}
	if change := update.MyChatMember; change != nil {
		return membership{change.Chat.ID, change.From.ID}
	}
	return membership{update.Message.Chat.ID, update.Message.From.ID}
}

// await returns once done is closed, the deadline has come, or ctx has ended.
func await(ctx context.Context, done <-chan struct{}, deadline time.Time) {
	select {
	case <-done:
	case <-time.After(time.Until(deadline)):
	case <-ctx.Done():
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
