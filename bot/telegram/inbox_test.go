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
)

func updateIn(chat, id int) json.RawMessage {
	return fmt.Appendf(nil, `{"update_id":%d,"message":{"chat":{"id":%d}}}`, id, chat)
}

func TestAChatWaitsOnlyForItsOwnUpdatesToBeStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		begun, store, finish := make(chan int64, 9), make(chan struct{}), make(chan struct{})
		in := newInbox(slog.New(slog.DiscardHandler), func(_ context.Context, u *models.Update, _ time.Time, stored func()) {
			if begun <- u.ID; u.ID == 11 {
				<-store
				stored()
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

func TestABadUpdateIsConfirmedAndTheNextHandled(t *testing.T) {
	var handled int64
	in := newInbox(slog.New(slog.DiscardHandler), func(_ context.Context, u *models.Update, _ time.Time, _ func()) {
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
