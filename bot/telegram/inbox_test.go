package telegram

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

func updateIn(chat, id int) json.RawMessage {
	return fmt.Appendf(nil, `{"update_id":%d,"message":{"chat":{"id":%d}}}`, id, chat)
}

func TestAChatWaitsOnlyForItsOwnUpdatesToBeStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		begun, store, finish := make(chan int64, 9), make(chan struct{}), make(chan struct{})
		in := newInbox(slog.New(slog.DiscardHandler), func(_ context.Context, u *models.Update, turn turn) {
			if begun <- u.ID; u.ID == 11 {
				<-store
				turn.stored()
				<-finish
			}
		})
		expect := func(offset int64, ids ...int64) {
			t.Helper()
			in.drain(time.Minute)
			var got []int64
			for len(begun) > 0 {
				got = append(got, <-begun)
			}
			if slices.Sort(got); !slices.Equal(got, ids) || in.offset() != offset {
				t.Fatalf("began %v with offset %d, want %v with %d", got, in.offset(), ids, offset)
			}
		}
		batch := []json.RawMessage{updateIn(2, 10), updateIn(1, 11), updateIn(1, 12), updateIn(2, 13)}
		in.accept(t.Context(), batch)
		expect(11, 10, 11, 13)
		in.forget(11)
		in.accept(t.Context(), batch[1:])
		expect(11)
		close(store)
		expect(14, 12)
		close(finish)
		in.forget(14)
		expect(0)
	})
}

// thinker is a core whose hints wait for the engine.
type thinker struct {
	noNotes
	begun  chan string
	engine chan struct{}
}

func (thinker) LanguageOf(chat.Request) string { return "" }

func (thinker) Commands(string, string) []chat.Command {
	return []chat.Command{{Name: "hint"}, {Name: "undo"}}
}

func (c thinker) Handle(_ context.Context, r chat.Request, _ chat.Reply) {
	if c.begun <- r.ID; r.Command == "hint" {
		<-c.engine
	}
}

func TestAMemberWhoWaitsForTheEngineHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		core := thinker{begun: make(chan string, 9), engine: make(chan struct{})}
		p := &Platform{core: core, places: &places{core: core}, people: newPeople(nil, nil)}
		in := newInbox(slog.New(slog.DiscardHandler), p.handle)
		says := func(id, user int, line string) json.RawMessage {
			return fmt.Appendf(nil, `{"update_id":%d,"message":{"chat":{"id":-1},"from":{"id":%d},"text":%q}}`, id, user, line)
		}
		expect := func(after time.Duration, offset int64, ids ...string) {
			t.Helper()
			time.Sleep(after)
			synctest.Wait()
			var got []string
			for len(core.begun) > 0 {
				got = append(got, <-core.begun)
			}
			if !slices.Equal(got, ids) || in.offset() != offset {
				t.Errorf("began %v with offset %d, want %v with %d", got, in.offset(), ids, offset)
			}
		}
		in.accept(t.Context(), []json.RawMessage{says(1, 7, "/hint"), says(2, 7, "/undo"), says(3, 8, "/undo"), says(4, 9, "/undo")})
		expect(holdLimit/2, 1, "1")
		expect(holdLimit, 1, "3", "4")
		close(core.engine)
		expect(0, 5, "2")
	})
}

func TestABadUpdateIsConfirmedAndTheNextHandled(t *testing.T) {
	var handled int64
	in := newInbox(slog.New(slog.DiscardHandler), func(_ context.Context, u *models.Update, _ turn) {
		if u.ID == 2 {
			panic("a bug")
		} else if u.Message != nil {
			handled = u.ID
		}
	})
	in.accept(t.Context(), []json.RawMessage{[]byte(`{"update_id":1,"message":7}`), updateIn(1, 2), updateIn(1, 3)})
	if in.running.Wait(); handled != 3 || in.offset() != 4 {
		t.Errorf("handled %d, offset %d", handled, in.offset())
	}
}
