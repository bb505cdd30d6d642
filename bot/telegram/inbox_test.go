package telegram

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

// notebook is a core that only keeps notes.
type notebook struct {
	chat.Core
	notes sync.Map
}

func (n *notebook) Note(_, key string) (string, error) {
	value, _ := n.notes.Load(key)
	note, _ := value.(string)
	return note, nil
}

func (n *notebook) PutNote(_, key, note string) error {
	n.notes.Store(key, note)
	return nil
}

// bench is an inbox whose handler obeys each message's text. It needs a synctest bubble.
type bench struct {
	*testing.T
	*inbox
	core notebook
	// engine is what a "hint" waits for before it is stored, and network what a "board" waits for afterwards.
	engine, network chan struct{}

	mu          sync.Mutex
	begun, busy []int64
}

func newBench(t *testing.T) *bench {
	b := &bench{T: t, engine: make(chan struct{}), network: make(chan struct{})}
	b.restart()
	return b
}

func (b *bench) restart() {
	b.inbox = newInbox(slog.New(slog.DiscardHandler), b, &b.core)
}

func (*bench) preprocess(u *models.Update) bool { return u.Message.Text != "talk" }

func (b *bench) handle(ctx context.Context, u *models.Update, turn turn) {
	if ctx.Err() == nil {
		b.note(&b.begun, u.ID)
	}
	switch u.Message.Text {
	case "bug":
		panic("a bug")
	case "hint":
		await(ctx, b.engine, time.Now().Add(time.Hour))
	}
	if ctx.Err() != nil {
		b.note(&b.busy, u.ID)
	}
	turn.stored()
	if u.Message.Text == "board" && ctx.Err() == nil {
		await(turn.answering, b.network, time.Now().Add(time.Hour))
	}
}

func (b *bench) note(list *[]int64, id int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	*list = append(*list, id)
}

// expect lets time pass, and checks which updates began and which were refused meanwhile.
func (b *bench) expect(after time.Duration, offset int64, begun, busy []int64) {
	b.Helper()
	time.Sleep(after)
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	slices.Sort(b.begun)
	slices.Sort(b.busy)
	if !slices.Equal(b.begun, begun) || !slices.Equal(b.busy, busy) || b.offset() != offset {
		b.Errorf("began %v and refused %v with offset %d, want %v and %v with %d", b.begun, b.busy, b.offset(), begun, busy, offset)
	}
	b.begun, b.busy = nil, nil
}

func says(id, chat, user int64, text string) json.RawMessage {
	return fmt.Appendf(nil, `{"update_id":%d,"message":{"chat":{"id":%d},"from":{"id":%d},"text":%q}}`, id, chat, user, text)
}

func ids(first, last int64) (all []int64) {
	for id := first; id <= last; id++ {
		all = append(all, id)
	}
	return all
}

func batch(first, last int64, update func(id int64) json.RawMessage) (all []json.RawMessage) {
	for _, id := range ids(first, last) {
		all = append(all, update(id))
	}
	return all
}

func TestASlowRequestHoldsUpItsSenderAndBrieflyItsChat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		updates := []json.RawMessage{says(1, -2, 6, "move"), says(2, -1, 7, "hint"), says(3, -1, 7, "move"), says(4, -1, 8, "move"), says(5, -2, 6, "move")}
		b.accept(t.Context(), updates)
		b.expect(0, 2, []int64{1, 2, 5}, nil)
		b.forget(2)
		b.accept(t.Context(), updates[1:])
		b.expect(orderWait, 2, []int64{4}, nil)
		b.accept(t.Context(), []json.RawMessage{says(6, -1, 9, "move")})
		b.expect(0, 2, []int64{6}, nil)
		close(b.engine)
		b.expect(0, 7, []int64{3}, nil)
		b.forget(7)
		b.expect(0, 0, nil, nil)
	})
}

func TestAMemberHasTenUpdatesInHandAndTalkIsNotCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		b.accept(t.Context(), batch(1, 20, func(id int64) json.RawMessage { return says(id, -1, 7, "talk") }))
		b.accept(t.Context(), batch(21, 50, func(id int64) json.RawMessage { return says(id, -id, 7, "hint") }))
		b.expect(0, 21, ids(21, 30), ids(31, 50))
		b.expect(requestLimit, 51, nil, ids(21, 30))
	})
}

func TestAFlooderIsServedAgainOnceTheyPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		b.accept(t.Context(), batch(1, 11, func(id int64) json.RawMessage { return says(id, 7, 7, "hint") }))
		close(b.engine)
		b.expect(floodPause/2, 12, ids(1, 10), ids(11, 11))
		b.accept(t.Context(), []json.RawMessage{says(12, 7, 7, "move")})
		b.expect(floodPause, 13, nil, ids(12, 12))
		b.accept(t.Context(), []json.RawMessage{says(13, 7, 7, "move")})
		b.expect(0, 14, ids(13, 13), nil)
	})
}

func TestPastAChatsBoundUpdatesAreRefusedAndPastTheLastTheyWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		b.accept(t.Context(), batch(1, 101, func(id int64) json.RawMessage { return says(id, -1, id, "board") }))
		b.expect(orderWait, 102, ids(1, 100), ids(101, 101))
		rest := batch(102, 510, func(id int64) json.RawMessage { return says(id, id, id, "board") })
		b.accept(t.Context(), rest)
		b.expect(0, 502, ids(102, 501), nil)
		close(b.network)
		synctest.Wait()
		b.accept(t.Context(), rest)
		b.expect(0, 511, ids(502, 510), nil)
	})
}

func TestRoomIsMadeAtTheFloodersCostFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		b.accept(t.Context(), []json.RawMessage{says(1, 6, 6, "hint")})
		b.accept(t.Context(), batch(2, 100, func(id int64) json.RawMessage { return says(id, 7, 7, "hint") }))
		b.expect(repeatGap, 1, ids(1, 2), ids(12, 100))
		b.makeRoom()
		b.expect(0, 1, nil, ids(2, 11))
		b.expect(crowdedLimit, 1, nil, nil)
		b.makeRoom()
		b.expect(0, 101, nil, ids(1, 1))
	})
}

func TestWhatWasAnsweredIsNotHandledAfterARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		updates := []json.RawMessage{says(1, 6, 6, "hint"), says(2, 7, 7, "help")}
		for _, begun := range [][]int64{{1, 2}, {1}, {1}} {
			ctx, abandon := context.WithCancel(t.Context())
			b.accept(ctx, updates)
			b.expect(0, 1, begun, nil)
			abandon()
			b.expect(0, 3, nil, []int64{1})
			b.restart()
		}
	})
}

func TestABadUpdateIsConfirmedAndTheNextHandled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBench(t)
		b.accept(t.Context(), []json.RawMessage{[]byte(`{"update_id":1,"message":7}`), []byte(`{"update_id":2}`), says(3, 1, 1, "bug"), says(4, 1, 1, "move")})
		b.expect(0, 5, ids(3, 4), nil)
	})
}
